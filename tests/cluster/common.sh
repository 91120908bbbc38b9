# shellcheck shell=bash
# Sourced by the launcher tests, whose arguments are the brink program and mpiexec.
set -euo pipefail

export BRINK=$1
mpiexec=$2
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034
search=(bfs "$project/inputs/knight-moves.csv" --source a1 --validate --json)
PATH=$PATH:/usr/sbin:/sbin

skip() {
  echo "Skipped: $*."
  exit 77
}

# Starts the test again with a network, mounts and processes of its own, so that it reaches nothing
# outside and all that it starts ends with it. The arguments are the programs that it needs.
isolate() {
  if (($$ == 1)); then
    ip link set lo up
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
    export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_hwloc_base_binding_policy=none TMPDIR=$work
    return
  fi
  local program unshare=(unshare --net --uts --pid --mount-proc --kill-child)
  ((EUID == 0)) || skip "this test needs root"
  for program in ip "$@"; do
    command -v "$program" >/dev/null || skip "$program is not installed"
  done
  [[ $("$mpiexec" --version) == *open-mpi* ]] || skip "this test needs Open MPI"
  "${unshare[@]}" true || skip "this machine does not allow namespaces"
  exec "${unshare[@]}" bash "$0" "$BRINK" "$mpiexec"
}

# expect_summary FILE RANKS HOSTS, for the output of "${search[@]}"
expect_summary() {
  python3 - "$@" <<'PYTHON'
import json, sys
summary = json.load(open(sys.argv[1]))
search = summary["searches"][0]
found = (summary["ranks"], summary["hosts"], search["reached"], search["max_depth"])
assert found == (int(sys.argv[2]), int(sys.argv[3]), 64, 6), summary
PYTHON
}
