#!/bin/bash
# Run the smoke preset through a real one-node SLURM, and compare its verdicts with a local run's.
# The daemons live in private mount and network namespaces, so they touch no real cluster.
# Arguments are targets. Exit status 77 means that this machine does not allow the test.
set -euo pipefail

if [ -z "${LOCALREGRET_IN_NAMESPACE:-}" ]; then
    if ! { [ "$(id -u)" = 0 ] && hash slurmctld slurmd munged ip && unshare -mn true; } 2>/dev/null; then
        echo "Skipped: the SLURM test needs root, unshare, slurm-wlm, munge and iproute2." >&2
        exit 77
    fi
    LOCALREGRET_IN_NAMESPACE=1 exec unshare -mn "$0" "$@"
fi

work=$(mktemp -d)
stop() {
    cat "$work"/*.pid 2>/dev/null | xargs -r kill
    sleep 2
    umount --lazy /etc/slurm
    rm -rf "$work"
}
trap stop EXIT
chmod 755 "$work"
mkdir "$work"/{etc,state,spool}
host=$(hostname -s)

# SLURM cannot resolve 127.0.0.1 unless the machine has a second address.
ip link set lo up
ip address add 127.0.0.2/8 dev lo

cat >"$work/etc/slurm.conf" <<CONF
ClusterName=loopback
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=3600
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=2500
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
# The executor plug-in drops SLURM_CONF, so the file must be in its usual place.
mount --bind "$work/etc" /etc/slurm

(umask 077 && head -c 128 /dev/urandom >"$work/munge.key")
munged --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munged.pid" \
    --log-file="$work/munged.log" --seed-file="$work/munged.seed"
slurmctld
slurmd
timeout 60 sh -c 'until sinfo --noheader --format=%T | grep -q idle; do sleep 1; done'

# This sacct says that an earlier job billed an account, which the plug-in would take as its guess.
mkdir "$work/bin"
printf '#!/bin/sh\ncase "$*" in *Account*) echo guessed ;; *) exec %s "$@" ;; esac\n' "$(command -v sacct)" >"$work/bin/sacct"
printf '#!/bin/sh\necho guessed\n' >"$work/bin/sacctmgr"
chmod +x "$work"/bin/*
PATH=$work/bin:$PATH

localregret reproduce "$@" --preset smoke --directory "$work/local" --until verdicts | tail -1
# Smaller shards too, since the numbers must not depend on the split.
in_cluster_folder() { localregret reproduce "$@" --preset smoke --directory "$work/cluster" --config shard_seconds=1 | tail -1; }
slurm=(--slurm --slurm-init-seconds-before-status-checks 1)
# A job takes seconds to start, so after the simulations only the first target goes on through SLURM.
in_cluster_folder "$@" "${slurm[@]}" --until simulate
in_cluster_folder "$1" "${slurm[@]}"
test -s "$work/cluster/results/report.html"
in_cluster_folder "$@" --until verdicts
shards() { find "$work/$1/results/data/runs" -type f | wc -l; }
[ "$(shards cluster)" -gt "$(shards local)" ]

finished=$(squeue --noheader --states=COMPLETED | wc -l)
[ "$finished" -gt "$(shards cluster)" ]
[ "$(squeue --noheader --states=all --format=%a | sort -u)" = "(null)" ]
cmp "$work/local/results/verdicts.csv" "$work/cluster/results/verdicts.csv"
echo "SLURM ran $finished jobs, and its verdicts equal the local run's byte for byte."

# Ctrl-C comes while the node's cores are busy with long jobs, and others are still being submitted.
set -m
localregret reproduce corollary_5 --preset deep --directory "$work/interrupted" --slurm &
launcher=$!
timeout 120 sh -c 'until squeue --noheader --states=RUNNING | grep -q .; do sleep 0.1; done'
kill -INT -- "-$launcher"
wait "$launcher" || [ $? = 130 ]
[ -z "$(squeue --noheader --states=PENDING,RUNNING)" ]
echo "Ctrl-C cancelled all $(squeue --noheader --states=CANCELLED,COMPLETING | wc -l) jobs of a run."
