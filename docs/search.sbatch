#!/bin/bash
# One search in SHARDS parts, one for each task of the array. Submit it from a folder that all nodes share:
#   sbatch --array=0-63 search.sbatch ROOT SOUPS 64 [more flags of life search]
# To run some tasks again, change only the array: --array=1,5
#SBATCH --job-name=life-search
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=128M
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
usage='give sbatch --array=TASKS search.sbatch ROOT SOUPS SHARDS'
root=${1?$usage} soups=${2?$usage} shards=${3?$usage} task=${SLURM_ARRAY_TASK_ID?$usage}
shift 3

# With exec, life hears Slurm's SIGTERM and saves. A task that is queued again goes on from its file.
exec life search --seed "$root" --soups "$soups" --shard "$task/$shards" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$root-$task.json" "$@"
