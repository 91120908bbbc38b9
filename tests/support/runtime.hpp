#pragma once

#include <functional>

namespace brink::test {

/// Runs `tests` between the start and the end of MPI and Kokkos.
int with_runtime(int argc, char** argv, const std::function<int()>& tests);

}  // namespace brink::test
