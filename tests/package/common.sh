# shellcheck shell=bash
# Sourced by the package tests, whose arguments are the build folder and mpiexec.
set -euo pipefail

build=$1
mpiexec=$2
# shellcheck disable=SC2034
source_dir=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Configures and builds the project in $1 with this build's compiler and packages.
build_project() {
  local same
  mapfile -t same < <(grep -E '^(CMAKE_CXX_COMPILER|CMAKE_PREFIX_PATH|Kokkos(Kernels)?_(INCLUDE_)?DIR):' \
    "$build/CMakeCache.txt" | sed 's/^/-D/')
  cmake -S "$1" -B "$work/build" "${same[@]}" "${@:2}"
  cmake --build "$work/build" --parallel 2
}

run_example() { "$mpiexec" -n 4 "$work/build/$1" "${@:2}"; }
