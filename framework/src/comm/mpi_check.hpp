#pragma once

#include <mpi.h>

#include <stdexcept>
#include <string>

namespace brink::detail {

/// A duplicate inherits its parent's error handler, which may return codes instead of aborting.
/// The exception is no `Error`, since the other ranks do not throw it too.
inline void check_mpi(int code) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length = 0;
  MPI_Error_string(code, text, &length);
  throw std::runtime_error("MPI failed: " + std::string(text, length));
}

}  // namespace brink::detail
