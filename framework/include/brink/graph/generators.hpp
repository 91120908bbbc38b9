#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brink/io/read.hpp"

namespace brink {

enum class GeneratedWeights {
  none,
  whole,     ///< Uniform from 1 to 255.
  fractions  ///< Uniform in [0, 1), in single precision, as in Graph500.
};

/// An undirected graph of 2^scale vertices, which is the same at any rank count.
struct Generator {
  static constexpr unsigned most_scale = 42;

  /// "kronecker" follows Graph500, with 16 edges a vertex. "uniform" has as many, with uniform
  /// ends. "road" is a square lattice that keeps each edge with probability 0.7.
  std::string kind;
  std::uint64_t scale = 0;
  std::uint64_t seed = 1;
  GeneratedWeights weights = GeneratedWeights::none;
  bool wide_ends = false;  ///< Stores each end in 64 bits, even where 32 would do.
};

/// Collective.
GraphInput generate(const Comm& comm, const Generator& generator);

/// Collective. As `read_graph`, but a lone "KIND:SCALE" or "KIND:SCALE:SEED" names a generator.
GraphInput read_or_generate(const Comm& comm, const std::vector<std::string>& paths,
                            const ReadOptions& options = {});

}  // namespace brink
