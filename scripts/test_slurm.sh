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
MinJobAge=2
JobCompType=jobcomp/filetxt
JobCompLoc=$work/ended.txt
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
# The cluster's shards are smaller, to show that the numbers do not depend on the split.
in_cluster_folder() { localregret reproduce "$@" --preset smoke --directory "$work/cluster" --config shard_seconds=1 | tail -1; }
slurm=(--slurm --slurm-init-seconds-before-status-checks 1)
# A job takes seconds to start, so after the simulations only the first target goes on through SLURM.
in_cluster_folder "$@" "${slurm[@]}" --until simulate
in_cluster_folder "$1" "${slurm[@]}"
test -s "$work/cluster/results/report.html"
in_cluster_folder "$@" --until verdicts
shards() { find "$work/$1/results/data/runs" -type f | wc -l; }
if [ "$(shards cluster)" -le "$(shards local)" ]; then
    echo "No sweep was split into smaller shards. Name a larger target, such as theorem_3." >&2
    exit 1
fi

finished=$(grep -c JobState=COMPLETED "$work/ended.txt")
[ "$finished" -gt "$(shards cluster)" ]
[ "$(grep -o ' Account=[^ ]*' "$work/ended.txt" | sort -u)" = " Account=" ]
cmp "$work/local/results/verdicts.csv" "$work/cluster/results/verdicts.csv"
echo "SLURM ran $finished jobs, and its verdicts equal the local run's byte for byte."

# This claim's two jobs wait while a file exists, so that each signal below finds them running.
mkdir "$work/waiting"
cat >"$work/claim.py" <<PYTHON
import multiprocessing, pathlib, time

while multiprocessing.parent_process() and pathlib.Path("wait").exists():
    pathlib.Path("is waiting").touch()
    time.sleep(0.1)
$(cat "$(dirname "$0")/../tests/pipeline/tiny_claim.py")
PYTHON
until_true() { timeout 180 sh -c "until $1; do sleep 0.1; done"; }
start_waiting() {
    rm -f "$work/waiting/is waiting"
    touch "$work/waiting/wait"
    localregret reproduce --claim "$work/claim.py" --directory "$work/waiting" "${slurm[@]}" --until simulate "$@" &
    launcher=$!
    until_true "[ -e '$work/waiting/is waiting' ]"
}
checksums() { find "$work/waiting/results/data/runs" -type f -exec cksum {} + | sort; }

start_waiting
until_true '[ "$(squeue --noheader | wc -l)" = 2 ]'
kill -STOP "$launcher"
rm "$work/waiting/wait"
until_true '[ -z "$(squeue --noheader --states=all)" ]'
kill -CONT "$launcher"
timeout 120 tail --pid="$launcher" --follow /dev/null
wait "$launcher"
echo "Jobs that left the queue between two polls were noticed."

before=$(checksums)
start_waiting --forceall
kill -KILL "$launcher"
scancel --user=root
until_true '[ -z "$(squeue --noheader)" ]'
[ -n "$before" ]
[ "$before" = "$(checksums)" ]
echo "A killed --forceall kept the old shards."

# Ctrl-C comes while the node's cores are busy with long jobs, and others are still being submitted.
set -m
localregret reproduce corollary_5 --preset deep --directory "$work/interrupted" --slurm &
launcher=$!
timeout 120 sh -c 'until squeue --noheader --states=RUNNING | grep -q .; do sleep 0.1; done'
kill -INT -- "-$launcher"
wait "$launcher" || [ $? = 130 ]
[ -z "$(squeue --noheader --states=PENDING,RUNNING)" ]
echo "Ctrl-C left no job in the queue."
