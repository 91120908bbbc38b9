#pragma once

#include <numeric>
#include <vector>

#include "brink/engine/detail/host_launcher.hpp"
#include "brink/engine/detail/level_loop.hpp"

namespace brink::detail {

/// The Ranks of a traversal on a grid of any size. All calls are collective.
class GridRanks {
 public:
  static constexpr bool is_single_rank = false;

  GridRanks(const Graph& graph, const FrontierBuffers& frontier, UpdateExchange& updates,
            const TraverseOptions& options);

  /// Along the grid row. Sets `state.listed`, and makes `state.has_long_rows` true of the whole
  /// row.
  void count_row_frontier(LevelState& state);
  FrontierSummary sum(const FrontierSummary& own);
  std::uint64_t least(std::uint64_t own) const;
  bool can_piggyback() const { return can_piggyback_; }
  /// False if the hook ends the traversal on any rank.
  bool run_hook(const LevelState& state, const FrontierSummary& frontier) const;

  /// An allgather along the grid row of its counted frontier lists, with their messages.
  template <class K>
  void gather_row_frontier(HostLauncher& launcher, const BuffersOf<K>& buffers,
                           const LevelState& state, const K& kernel) const {
    if (grid_.row.size() == 1) return;
    const Region region("exchange");
    const std::uint32_t first =
        std::reduce(list_sizes_.begin(), list_sizes_.begin() + grid_.row.comm().rank());
    launcher.run<PackFrontier>(buffers, state, kernel, first);
    grid_.row.gather_parts(buffers.frontier.row_list.data, list_sizes_);
    grid_.row.gather_parts(buffers.messages.row_list_sent, list_sizes_);
  }

  /// Allgathers: of the frontier's bits and messages along the grid column, and of the rows to skip
  /// along the grid row.
  template <class K>
  void gather_for_pull(const BuffersOf<K>& buffers, const LevelState& state) const {
    const Region region("exchange");
    if (!state.all_vertices) gather_bits(grid_.column, frontier_.bits[state.side].words());
    if (needs_skip_set<K>(buffers.graph)) gather_bits(grid_.row, frontier_.skip.words());
    if constexpr (Sends<K>) {
      // No rank writes them again before the next level's allreduce.
      if (buffers.messages.sent_is_shared) return grid_.column.comm().barrier();
      grid_.column.gather_segments(buffers.messages.sent, indexing_.stride, indexing_.connected);
    }
  }

  /// Runs a phase that writes updates, in as many rounds as the pool needs, and applies those that
  /// come. Returns the size of the line's frontier, and whether it has long rows.
  template <class Phase, class K>
  FrontierSummary run_and_exchange(Along along, HostLauncher& launcher, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel) {
    const bool in_row = along == Along::row;
    const std::uint32_t first_own = in_row ? +indexing_.first_own_row : +indexing_.first_own_column;
    UpdatePool& pool = updates_.pool();
    pool.open = (in_row ? grid_.row : grid_.column).size() > 1;
    for (pool.resuming = false;; pool.resuming = true) {
      launcher.run<Phase>(buffers, state, kernel, pool);
      if (!pool.open) return {};
      const auto arrivals = in_region("exchange", [&] {
        return updates_.run_round<MessageOf<K>>(along, state.size, state.has_long_rows);
      });
      if (!arrivals.updates.empty()) {
        launcher.run<ApplyRemote>(buffers, state, kernel,
                                  ArrivedUpdates<MessageOf<K>>{arrivals.updates.data(),
                                                               arrivals.updates.size(), first_own});
      }
      if (!arrivals.unfinished) return {arrivals.frontier_size, 0, arrivals.frontier_has_long_rows};
    }
  }

  /// Runs a combining push, and takes its messages for other ranks to their owners.
  template <class Phase, class K>
  FrontierSummary push_combined(HostLauncher& launcher, const BuffersOf<K>& buffers,
                                const LevelState& state, const K& kernel) {
    if (grid_.column.size() == 1 || !combines_at_sender<K>(buffers.graph)) {
      return run_and_exchange<Phase>(Along::column, launcher, buffers, state, kernel);
    }
    UpdatePool& pool = updates_.pool();
    pool.open = pool.resuming = false;
    launcher.run<Phase>(buffers, state, kernel, pool);
    return run_and_exchange<PackRemote>(Along::column, launcher, buffers, state, kernel);
  }

 private:
  void gather_bits(const GridComm& line, std::uint32_t* words) const;

  const ProcessGrid& grid_;
  const LocalIndexing& indexing_;
  GraphTag graph_;
  const FrontierBuffers& frontier_;
  UpdateExchange& updates_;
  const TraverseOptions& options_;
  std::uint64_t options_checksum_;
  bool can_piggyback_;
  std::vector<std::uint64_t> list_sizes_;  // Of the grid row's ranks.
};

}  // namespace brink::detail
