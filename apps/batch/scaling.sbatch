#!/usr/bin/env bash
# Runs one command on all the job's ranks, then on half as many, and so on down to BRINK_FEWEST:
#
#   sbatch --ntasks=256 apps/batch/scaling.sbatch bfs kronecker:26 --random-sources 16
#
# Each run leaves its summary and its profile in scaling-JOB/.
#SBATCH --job-name=brink-scaling
#SBATCH --time=02:00:00
#SBATCH --exclusive
set -euo pipefail

export OMP_NUM_THREADS=1
results=scaling-$SLURM_JOB_ID
mkdir -p "$results"
for ((ranks = SLURM_NTASKS; ranks >= ${BRINK_FEWEST:-1}; ranks /= 2)); do
  nodes=$(((ranks * SLURM_JOB_NUM_NODES + SLURM_NTASKS - 1) / SLURM_NTASKS))
  run=(srun --mpi=pmix --kill-on-bad-exit --nodes="$nodes" --ntasks="$ranks"
    "${BRINK:-build/bin/brink}" "$@")
  # Profiling adds barriers, so the timings come from a run without it.
  "${run[@]}" --json >"$results/summary-$ranks.json"
  "${run[@]}" --profile "$results/profile-$ranks.json" >/dev/null
done
