#!/usr/bin/env bash
# Checks how ./run launches the program, in a copy whose build step does nothing.
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p "a copy/build/bin" tools
cp "$project/run" "a copy"
ln -s "$BRINK" "a copy/build/bin/brink"
echo "MPIEXEC_EXECUTABLE:FILEPATH=$mpiexec" >"a copy/build/CMakeCache.txt"
touch "a copy/build/configured"
ln -s /bin/true tools/cmake
PATH=$work/tools:$PATH
unset BRINK_RANKS BRINK_CMAKE_OPTIONS SLURM_JOB_CPUS_PER_NODE
run="a copy/run"

expect_ranks() {
  echo "expecting $1 ranks from: ${*:2}"
  "${@:2}" --json >summary.json
  grep -Eq "\"ranks\": *$1\b" summary.json
}

first_core=$(taskset -cp $$ | sed -E 's/.*: ([0-9]+).*/\1/')
expect_ranks 1 "$run" "${search[@]:0:4}"
expect_ranks 3 "$run" "${search[@]:0:4}" --grid 3x1
expect_ranks 3 env BRINK_RANKS=3 "$run" "${search[@]:0:4}"
expect_ranks 1 taskset -c "$first_core" "$run" bfs kronecker:13
expect_ranks 3 env SLURM_JOB_CPUS_PER_NODE='1(x2),1' "$run" bfs kronecker:13

BRINK_RANKS=2 "$run" bfs - --source a1 --json <"${search[1]}" >summary.json
expect_summary summary.json 2 1

status=0
BRINK_RANKS=2 "$run" bfs absent.csv 2>errors || status=$?
cat errors
((status == 2))
[[ $(grep -c . errors) == 1 ]]
grep -q absent.csv errors
