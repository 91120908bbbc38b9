# shellcheck shell=bash
# Sourced by a step that needs Kokkos 5 with OpenMP. It starts that step again in a Debian sid root,
# and installs the packages there.
if [[ ${1:-} != --inside ]]; then
  need debootstrap
  exec .ci/debian-root sid ".ci/${0##*/}" --inside "$@"
fi
shift

need g++ make git libkokkos-dev libopenmpi-dev openmpi-bin libcli11-dev libfmt-dev \
  nlohmann-json3-dev libfast-float-dev libarchive-dev libisal-dev pkgconf libxxhash-dev \
  libcatch2-dev python3-networkx

if ! command -v cmake >/dev/null; then
  apt-get -qq install -y --no-install-recommends --target-release experimental cmake
fi

# libkokkos-dev 5.2 names two archives that it does not ship. Both libraries are all headers.
for library in algorithms simd; do
  ar qc "/usr/lib/$(g++ -print-multiarch)/libkokkos$library.a"
done

# Only experimental has a Kokkos Kernels for Kokkos 5. It is unpacked and not installed, since it
# depends on a second Kokkos.
kernels=/opt/kokkos-kernels
if [[ ! -d $kernels/usr/include ]]; then
  mkdir -p $kernels
  env --chdir=$kernels apt-get -qq download libtrilinos-kokkos-kernels-dev/experimental
  dpkg-deb --extract $kernels/*.deb $kernels
fi

# shellcheck disable=SC2034
kernels_option=-DKokkosKernels_INCLUDE_DIR=$kernels/usr/include/trilinos
