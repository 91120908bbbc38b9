#!/usr/bin/env bash
# One rank a core. The arguments are brink's:
#
#   sbatch --nodes=4 --ntasks-per-node=64 apps/batch/cpu.sbatch bfs graph.mtx --output depths.csv
#
# BRINK is the program, and BRINK_LAUNCHER may be "mpirun".
#SBATCH --job-name=brink
#SBATCH --time=00:30:00
set -euo pipefail

export OMP_NUM_THREADS=1
read -ra launcher <<<"${BRINK_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
exec "${launcher[@]}" "${BRINK:-build/bin/brink}" "$@"
