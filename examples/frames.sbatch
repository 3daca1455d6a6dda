#!/bin/sh
# A Slurm job array in which each task makes one shard of a sequence or a data set:
#
#     sbatch examples/frames.sbatch render reef --duration 60 -o frames/%04d.png
#
# Submit it again to make whatever a killed task left. `sbatch --array=0-31` changes the number of tasks,
# which must count up in ones. $UNDERSEA names the command, if it is not on the PATH.
#SBATCH --job-name=undersea
#SBATCH --array=0-3
#SBATCH --cpus-per-task=4
#SBATCH --mem=2G
#SBATCH --time=1:00:00
#SBATCH --output=undersea-%A_%a.log
set -eu

# With gaps, some frames would belong to two tasks and others to none.
if [ $((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1)) -ne "$SLURM_ARRAY_TASK_COUNT" ]; then
    echo "frames.sbatch: --array must be one range with no step, such as 0-31" >&2
    exit 2
fi

exec "${UNDERSEA:-undersea}" "$@" \
    --shard "$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))/$SLURM_ARRAY_TASK_COUNT" \
    --skip-existing --threads "$SLURM_CPUS_PER_TASK"
