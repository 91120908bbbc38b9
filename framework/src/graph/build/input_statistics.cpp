#include "graph/build/input_statistics.hpp"

#include <array>
#include <cfloat>
#include <cmath>

namespace brink::detail {

/// A prime, so that the sample falls in step with no pattern of the input.
constexpr std::size_t sample_gap = 61;

BlockCyclicPartition choose_partition(const Comm& comm, const GraphInput& input) {
  // With fewer blocks, a wavefront would leave ranks idle.
  constexpr std::uint64_t blocks_per_rank = 8;
  const unsigned shift = highest_one(input.ids.size() / (blocks_per_rank * comm.size()) | 1);

  std::array<std::uint64_t, 2> together_and_apart{};
  const auto sample = [&](VertexNumber u, VertexNumber v) {
    ++together_and_apart[(u ^ v) >> shift == 0 ? 0 : 1];
  };
  for (const EdgeBlock& block : input.edges) {
    for (std::size_t i = 0; i < block.size(); i += sample_gap) {
      sample(block.source(i), block.target(i));
    }
  }
  if (input.prepared) {
    for (const RowBlock& block : input.prepared->out) {
      std::size_t row_end = 0;
      for (std::size_t row = 0, i = 0; row < block.lengths.size(); ++row) {
        row_end += block.lengths[row];
        for (; i < row_end; i += sample_gap) sample(block.vertices[row], block.neighbours[i]);
      }
    }
  }
  comm.reduce(together_and_apart, Reduction::sum);
  const bool local = together_and_apart[0] > together_and_apart[1];
  return {static_cast<std::uint32_t>(comm.size()), local ? shift : 0};
}

WeightSummary summarise_weights(const Comm& comm, const GraphInput& input) {
  WeightSummary summary;
  if (!input.reading.weighted) return summary;
  double sum = 0;
  double count = 0;
  const auto add = [&](const std::vector<double>& weights) {
    for (std::size_t i = 0; i < weights.size(); i += sample_gap) {
      if (!(weights[i] > 0)) continue;
      sum += std::log(weights[i]);
      ++count;
    }
    for (const double weight : weights) {
      summary.non_negative &= weight >= 0 && weight <= DBL_MAX;
      summary.whole = summary.whole && weight == std::trunc(weight);
      summary.single_precision &=
          std::abs(weight) <= FLT_MAX && weight == static_cast<float>(weight);
    }
  };
  for (const EdgeBlock& block : input.edges) add(block.weights);
  if (input.prepared) {
    for (const RowBlock& block : input.prepared->out) add(block.weights);
  }
  return {.non_negative = !comm.any(!summary.non_negative),
          .whole = !comm.any(!summary.whole),
          .single_precision = !comm.any(!summary.single_precision),
          .typical = std::exp(comm.sum(sum) / max(comm.sum(count), 1.0))};
}

}  // namespace brink::detail
