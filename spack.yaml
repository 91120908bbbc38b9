# Brink's dependencies, for a machine on which you are not root. See docs/clusters.md.
spack:
  specs:
    - 'cmake@4.4:'
    - mpi
    - kokkos@5 +openmp +serial cxxstd=20
    - kokkos-kernels@5
    - cli11
    - fmt
    - nlohmann-json
    - fast-float
    - isa-l
    - pkgconfig
    - libarchive compression=bz2lib,lzma,zlib,zstd
    - xxhash
    # For the tests only.
    - catch2
    - py-networkx
  concretizer:
    unify: true
  view: true
