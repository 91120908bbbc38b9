#pragma once

#include <optional>
#include <string>

namespace brink {

struct GridShape {
  int rows = 1;
  int columns = 1;

  /// Reads "RxC".
  static GridShape parse(const std::string& text);
  /// One column on few ranks, where it saves an exchange a step, and else the squarest shape.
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
