# Brink's dependencies, for a machine on which you are not root. See docs/clusters.md.
spack:
  specs:
    - cmake@3.22:4
    - mpi
    - kokkos@4.6 +openmp +serial cxxstd=20
    - kokkos-kernels@4.6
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
