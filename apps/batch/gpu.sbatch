#!/usr/bin/env bash
# One GPU a rank. Ask for as many ranks a node as GPUs:
#
#   sbatch --nodes=2 --ntasks-per-node=4 --gpus-per-node=4 apps/batch/gpu.sbatch bfs graph.mtx
#
# Every rank sees all the GPUs of its node, and takes one by its rank within the node.
# BRINK is the program, and BRINK_LAUNCHER may be "mpirun".
#SBATCH --job-name=brink-gpu
#SBATCH --time=00:30:00
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
set -euo pipefail

export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK
read -ra launcher <<<"${BRINK_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
# Only srun gives each rank cores of its own to pin threads to.
if [[ ${launcher[0]##*/} == srun ]]; then
  export OMP_PLACES=threads OMP_PROC_BIND=spread
  launcher+=(--cpus-per-task="$SLURM_CPUS_PER_TASK")
fi
exec "${launcher[@]}" "${BRINK:-build-cuda/bin/brink}" "$@"
