#pragma once

#include <optional>
#include <string>

namespace brink {

struct GridShape {
  int rows = 1;
  int columns = 1;

  /// Reads "RxC".
  static GridShape parse(const std::string& text);
  /// The most columns that leave 16 times as many rows, and so one column below 64 ranks.
  static GridShape automatic(int ranks);
  /// `wanted` if it is given, which must then fit `ranks`, or else the automatic one.
  static GridShape chosen(const std::optional<GridShape>& wanted, int ranks);

  std::string text() const;
};

struct BuildOptions {
  std::optional<GridShape> grid;
  /// Whether MPI takes device memory. Unset asks MPI, and stages through the host if it cannot say.
  std::optional<bool> gpu_aware;
};

}  // namespace brink
