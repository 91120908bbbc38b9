#include "brink/engine/detail/grid_ranks.hpp"

#include <array>
#include <exception>

#include "engine/same_options.hpp"

namespace brink::detail {

GridRanks::GridRanks(const Graph& graph, const FrontierBuffers& frontier, UpdateExchange& updates,
                     const TraverseOptions& options)
    : grid_(graph.storage().grid()),
      indexing_(graph.storage().indexing()),
      graph_(graph.storage().space->tag),
      frontier_(frontier),
      updates_(updates),
      options_(options),
      options_checksum_(options_checksum(options)),
      can_piggyback_(grid_.shape.columns == 1 && grid_.shape.rows > 1 && !options.before_step) {}

void GridRanks::count_row_frontier(LevelState& state) {
  state.listed = state.size;
  if (grid_.row.size() == 1) return;
  struct Part {
    std::uint32_t size;
    std::uint32_t has_long_rows;
  };
  const Region region("exchange");
  state.listed = 0;
  list_sizes_.clear();
  for (const Part part : grid_.row.comm().gather_all(Part{state.size, state.has_long_rows})) {
    list_sizes_.push_back(part.size);
    state.listed += part.size;
    state.has_long_rows |= part.has_long_rows != 0;
  }
}

FrontierSummary GridRanks::sum(const FrontierSummary& own) {
  if (grid_.all.size() == 1) return own;
  const Region region("exchange");
  // Four words, which fit one cache line's message.
  std::array<std::uint64_t, 4> sums{own.vertices, static_cast<std::uint64_t>(own.arcs),
                                    FlagPair{own.has_long_rows, own.has_earlier_work}.word(),
                                    options_checksum_};
  grid_.reduce(sums, Reduction::sum);
  require_same_options(sums[3], options_checksum_, grid_.all.size());
  const auto [has_long_rows, has_earlier_work] = FlagPair::of_sum(sums[2]);
  return {sums[0], static_cast<float>(sums[1]), has_long_rows, own.as_bits, has_earlier_work};
}

std::uint64_t GridRanks::least(std::uint64_t own) const {
  const Region region("exchange");
  grid_.reduce({&own, 1}, Reduction::min);
  return own;
}

bool GridRanks::run_hook(const LevelState& state, const FrontierSummary& frontier) const {
  if (!options_.before_step) return true;
  const Region region("hook");
  enum Verdict : std::uint64_t { threw, stop, go_on };
  std::uint64_t verdict = threw;
  std::exception_ptr failure;
  try {
    const VertexSet::Members own{frontier_.lists[state.side].data, 0, state.size};
    verdict = options_.before_step({state.steps, frontier.vertices, own, graph_}) ? go_on : stop;
  } catch (...) {
    failure = std::current_exception();
  }
  grid_.reduce({&verdict, 1}, Reduction::min);
  if (verdict == threw) {
    grid_.all.comm().run_and_share_errors([&] {
      if (failure) std::rethrow_exception(failure);
    });
  }
  return verdict == go_on;
}

void GridRanks::gather_bits(const GridComm& line, std::uint32_t* words) const {
  line.gather_segments(words, indexing_.stride / word_bits, indexing_.connected_words());
}

}  // namespace brink::detail
