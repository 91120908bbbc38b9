# shellcheck shell=bash
# Sourced by the steps of CI, which run as root on Debian. Each step also runs on its own.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

export DEBIAN_FRONTEND=noninteractive
export BRINK_ROOTS=${BRINK_ROOTS:-/var/cache/brink}
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL
# Much of a test's time is MPI starting up, which leaves the cores idle.
export CTEST_PARALLEL_LEVEL=2
# Open MPI 4 removes this folder when it is empty, even while another mpirun is starting in it.
mkdir -p "/tmp/ompi.${HOSTNAME%%.*}.$UID/keep"

# Larger batches of files than the usual ones compile faster still.
# shellcheck disable=SC2034
batched=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 -DCMAKE_OPTIMIZE_DEPENDENCIES=ON)

# Installs those of the named packages that are missing.
need() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  apt-get -qq update || true
  apt-get -qq install -y --no-install-recommends "${missing[@]}"
}

# Lists the project's files that match the given patterns, each ended by a null byte.
project_files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

copy_project_to() {
  mkdir -p "$1"
  project_files . | tar --null --files-from=- --create | tar --extract --directory="$1"
}
