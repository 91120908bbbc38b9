#!/usr/bin/env bash
# A few ranks a node, each with OpenMP threads. One rank a socket is a good start:
#
#   sbatch --nodes=4 --ntasks-per-node=2 --cpus-per-task=32 apps/batch/threads.sbatch bfs graph.mtx
#
# BRINK is the program, and BRINK_LAUNCHER may be "mpirun".
#SBATCH --job-name=brink-threads
#SBATCH --time=00:30:00
#SBATCH --cpus-per-task=8
set -euo pipefail

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK
read -ra launcher <<<"${BRINK_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
# Only srun gives each rank cores of its own to pin threads to. Some Slurm releases do not pass
# --cpus-per-task from the job to its steps.
if [[ ${launcher[0]##*/} == srun ]]; then
  export OMP_PLACES=threads OMP_PROC_BIND=spread
  launcher+=(--cpus-per-task="$SLURM_CPUS_PER_TASK" --cpu-bind=cores)
fi
exec "${launcher[@]}" "${BRINK:-build-threads/bin/brink}" "$@"
