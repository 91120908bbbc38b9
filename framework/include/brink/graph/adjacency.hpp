#pragma once

#include <cstdint>

#include "brink/primitives/probe.hpp"

namespace brink {

/// This many valid columns can be read from any arc on, so a short row needs no loop.
inline constexpr unsigned column_slack = 4;

/// Arc weights, in single precision where that loses nothing. Without any, every weight is 1.
struct ArcWeights {
  float* narrow = nullptr;
  double* wide = nullptr;

  KOKKOS_FUNCTION double operator[](std::uint64_t arc) const {
    return narrow != nullptr ? narrow[arc] : wide != nullptr ? wide[arc] : 1.0;
  }
  KOKKOS_FUNCTION void prefetch(std::uint64_t arc) const {
    if (narrow != nullptr) brink::prefetch(narrow + arc);
    if (wide != nullptr) brink::prefetch(wide + arc);
  }
  KOKKOS_FUNCTION void set(std::uint64_t arc, double weight) const {
    if (narrow != nullptr) narrow[arc] = static_cast<float>(weight);
    if (wide != nullptr) wide[arc] = weight;
  }
};

/// An Adjacency as plain pointers, which cost nothing to copy into a kernel.
struct Rows {
  const std::uint64_t* offsets;
  const std::uint32_t* columns;
  ArcWeights weights;
  LaneLists heads;

  KOKKOS_FUNCTION std::uint64_t length(std::uint32_t row) const {
    return offsets[row + 1] - offsets[row];
  }
};

/// One rank's block of the adjacency matrix, in compressed rows with the hubs first in each.
struct Adjacency {
  Array<std::uint64_t> offsets;
  Array<std::uint32_t> columns;
  Array<float> narrow_weights;
  Array<double> wide_weights;
  /// The first `head_depth` columns of the rows again, each in an array of its own. Most pulls end
  /// there, after one sequential read.
  Array<std::uint32_t> heads;
  unsigned head_depth = 0;
  std::uint64_t arcs = 0;         ///< On this rank.
  std::uint64_t longest_row = 0;  ///< On any rank.

  bool weighted() const { return narrow_weights.size() + wide_weights.size() != 0; }
  ArcWeights weights() const {
    return {narrow_weights.size() != 0 ? narrow_weights.data() : nullptr,
            wide_weights.size() != 0 ? wide_weights.data() : nullptr};
  }
  Rows rows() const {
    return {
        offsets.data(), columns.data(), weights(), {heads.data(), offsets.size() - 1, head_depth}};
  }
};

}  // namespace brink
