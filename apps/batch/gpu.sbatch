#!/usr/bin/env bash
# One GPU a rank. Ask for as many ranks a node as GPUs:
#
#   sbatch --nodes=2 --ntasks-per-node=4 --gpus-per-node=4 apps/batch/gpu.sbatch bfs graph.mtx
#
# Every rank sees all the GPUs of its node, and takes one by its rank within the node.
#SBATCH --job-name=brink-gpu
#SBATCH --time=00:30:00
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
set -euo pipefail

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK OMP_PLACES=threads OMP_PROC_BIND=spread
exec srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  "${BRINK:-build-cuda/bin/brink}" "$@"
