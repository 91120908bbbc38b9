#!/usr/bin/env bash
# A few ranks a node, each with OpenMP threads. One rank a socket is a good start:
#
#   sbatch --nodes=4 --ntasks-per-node=2 --cpus-per-task=32 apps/batch/threads.sbatch bfs graph.mtx
#
#SBATCH --job-name=brink-threads
#SBATCH --time=00:30:00
#SBATCH --cpus-per-task=8
set -euo pipefail

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK OMP_PLACES=threads OMP_PROC_BIND=spread
# Some Slurm releases do not pass --cpus-per-task from the job to its steps.
exec srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" --cpu-bind=cores \
  "${BRINK:-build-threads/bin/brink}" "$@"
