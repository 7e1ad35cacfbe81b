#!/bin/bash
# One search in as many parts as the array has tasks. Submit it from a folder that all nodes share:
#   sbatch search.sbatch ROOT SOUPS [more flags of life search]
#SBATCH --job-name=life-search
#SBATCH --array=0-63
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=128M
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
root=$1 soups=$2
shift 2

# With exec, life hears Slurm's SIGTERM and saves. A task that is queued again goes on from its file.
exec life search --seed "$root" --soups "$soups" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$root-$SLURM_ARRAY_TASK_ID.json" "$@"
