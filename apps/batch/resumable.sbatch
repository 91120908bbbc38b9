#!/usr/bin/env bash
# A closeness or betweenness job that may outlast its allocation. The first argument is the
# checkpoint file. Submit the same line again to continue, at any size:
#
#   sbatch --ntasks=256 apps/batch/resumable.sbatch b.checkpoint betweenness graph.mtx --output b.csv
#
# Two minutes before the time limit Slurm signals this script, which by then has become the
# launcher, and that passes the signal to the ranks.
# BRINK is the program, and BRINK_LAUNCHER may be "mpirun".
#SBATCH --job-name=brink-resumable
#SBATCH --time=12:00:00
#SBATCH --signal=B:USR1@120
set -euo pipefail

options=(--checkpoint "$1")
[[ ! -e $1 ]] || options+=(--resume)
export OMP_NUM_THREADS=1
read -ra launcher <<<"${BRINK_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
exec "${launcher[@]}" "${BRINK:-build/bin/brink}" "${@:2}" "${options[@]}"
