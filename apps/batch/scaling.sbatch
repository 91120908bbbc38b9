#!/usr/bin/env bash
# Runs one command on all the job's ranks, then on half as many, and so on down to BRINK_FEWEST:
#
#   sbatch --ntasks=256 apps/batch/scaling.sbatch bfs kronecker:26 --random-sources 16
#
# Each run leaves its summary and its profile in scaling-JOB/.
# BRINK is the program, and BRINK_LAUNCHER may be "mpirun".
#SBATCH --job-name=brink-scaling
#SBATCH --time=02:00:00
#SBATCH --exclusive
set -euo pipefail

export OMP_NUM_THREADS=1
read -ra launcher <<<"${BRINK_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
# Slurm sets SLURM_NTASKS only if the job asked for a number of tasks. The other is like 64(x3),32.
tasks=${SLURM_NTASKS:-$(tr , '\n' <<<"$SLURM_TASKS_PER_NODE" |
  awk -F '[(x)]+' '{ sum += $1 * ($2 ? $2 : 1) } END { print sum }')}
results=scaling-$SLURM_JOB_ID
mkdir -p "$results"
for ((ranks = tasks; ranks >= ${BRINK_FEWEST:-1}; ranks /= 2)); do
  run=("${launcher[@]}" -n "$ranks")
  # mpirun fills one node after another by itself.
  if [[ ${launcher[0]##*/} == srun ]]; then
    run+=(--nodes=$(((ranks * SLURM_JOB_NUM_NODES + tasks - 1) / tasks)))
  fi
  run+=("${BRINK:-build/bin/brink}" "$@")
  # Profiling takes time, so the timings come from a run without it.
  "${run[@]}" --json >"$results/summary-$ranks.json"
  "${run[@]}" --profile "$results/profile-$ranks.json" >/dev/null
done
