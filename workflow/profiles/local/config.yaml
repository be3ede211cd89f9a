scheduler: greedy
show-failed-logs: true
# The launcher holds a lock that dies with it, so that the same command resumes after a kill.
nolock: true
rerun-incomplete: true
