#!/bin/sh
# One task of the job array that `judge grade --slurm N` submits. Paths come as arguments, so that
# none is ever read as code.
# usage: slurm_task.sh TASKS_FOLDER WORKING_FOLDER SHARDS JUDGE ARGUMENT...
set -eu
export JUDGE_SLURM_TASK="$1/$SLURM_ARRAY_TASK_ID"
exec >"$JUDGE_SLURM_TASK.log" 2>&1
cd "$2"
shard=$SLURM_ARRAY_TASK_ID/$3
judge=$4
shift 4
exec "$judge" --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
