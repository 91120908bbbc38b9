#include "io/text/declared_counts.hpp"

#include <algorithm>
#include <array>

#include "brink/comm/detail/rank_buckets.hpp"
#include "io/edges.hpp"
#include "io/refuse.hpp"

namespace brink::io {
namespace {

struct Listing {
  std::uint64_t loops;
  bool both_ways;  // Whether many edges are listed in each direction.
};

/// Samples the edges by a hash of their two ends, so that an edge comes with its reverse.
Listing listing_of(const Comm& comm, std::span<const EdgeBlock> blocks, std::uint64_t total) {
  using Pair = std::array<VertexNumber, 2>;
  const std::uint64_t classes = total / 1024 + 1;
  std::vector<Pair> sample;
  std::uint64_t loops = 0;
  for (const EdgeBlock& block : blocks) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      const Pair edge{block.source(i), block.target(i)};
      const std::uint64_t hash =
          (edge[0] * edge[1] + (edge[0] ^ edge[1])) * 0x9E3779B97F4A7C15 >> 16;
      loops += edge[0] == edge[1] ? 1 : 0;
      if (edge[0] != edge[1] && hash % classes == 0) sample.push_back(edge);
    }
  }
  sample = detail::share_with_all<Pair>(comm, sample).items;
  std::ranges::sort(sample);
  const auto reversed = std::ranges::count_if(sample, [&](const Pair& edge) {
    return std::ranges::binary_search(sample, Pair{edge[1], edge[0]});
  });
  // A list of both directions that has lost less than half of its rows shows half of its edges so.
  return {comm.sum(loops), 3 * reversed > std::ssize(sample)};
}

}  // namespace

void check_declared_counts(const Comm& comm, std::span<const DeclaredCount> counts,
                           std::span<const EdgeBlock> edges) {
  if (counts.empty()) return;
  const std::uint64_t total = count_edges(comm, edges);
  for (const auto& [file, declared, in_file, counts_arcs] : counts) {
    if (declared == in_file || declared == total) continue;
    // The count of the only shard that has one is that of all shards.
    const std::uint64_t found = counts.size() == 1 ? total : in_file;
    if (found < declared) {
      refuse(file, "{} edges declared at the top, {} found, so the file is truncated", declared,
             found);
    }
    if (counts_arcs || found != total || found / 2 >= declared) continue;
    const auto [loops, both_ways] = listing_of(comm, edges, total);
    if (both_ways && found + loops < 2 * declared) {
      refuse(file,
             "{} edges declared at the top and listed both ways, but {} rows found, so the "
             "file is truncated",
             declared, found);
    }
  }
}

}  // namespace brink::io
