#include "profile/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "brink/comm/detail/rank_buckets.hpp"

namespace brink::detail {
namespace {

using Id = PhaseTree::Id;

constexpr int max_traffic_cells = 256;

/// Adds every rank's phases to `merged`, and returns for each rank the ids that they got there.
std::vector<std::vector<Id>> merge_trees(const Comm& comm, const PhaseTree& mine,
                                         PhaseTree& merged) {
  std::vector<Id> my_parents;
  std::string my_names;
  for (Id phase = 1; phase < mine.size(); ++phase) {
    my_parents.push_back(mine.parent(phase));
    my_names += mine.name(phase) + '\0';
  }
  const auto parents = gather_on_root<Id>(comm, my_parents);
  const auto names = gather_on_root<char>(comm, my_names);

  std::vector<std::vector<Id>> ids(comm.size(), {PhaseTree::root});
  for (int rank = 0; rank < comm.size(); ++rank) {
    const char* next_name = names.of(rank).data();
    for (const Id parent : parents.of(rank)) {
      const std::string_view name = next_name;
      ids[rank].push_back(merged.find_or_add(ids[rank][parent], name));
      next_name += name.size() + 1;
    }
  }
  return ids;
}

PhaseSummary across_ranks(std::vector<PhaseTotals> by_rank) {
  PhaseSummary phase;
  const auto ranks = static_cast<double>(by_rank.size());
  phase.min_seconds = by_rank.front().seconds;
  for (const PhaseTotals& rank : by_rank) {
    phase.calls = std::max(phase.calls, rank.calls);
    phase.peak_bytes = std::max(phase.peak_bytes, rank.peak_bytes);
    phase.peak_device_bytes = std::max(phase.peak_device_bytes, rank.peak_device_bytes);
    phase.bytes_sent += rank.bytes_sent;
    phase.min_seconds = std::min(phase.min_seconds, rank.seconds);
    phase.max_seconds = std::max(phase.max_seconds, rank.seconds);
    phase.mean_seconds += rank.seconds / ranks;
    phase.mean_wait_seconds += rank.wait_seconds / ranks;
    phase.mean_move_seconds += rank.move_seconds / ranks;
  }
  // Collectives make all ranks take equally long, so the culprit is the one that did not wait.
  const auto blame = [](const PhaseTotals& rank) {
    return std::tuple(rank.calls > 0, rank.seconds - rank.wait_seconds, -rank.wait_seconds);
  };
  phase.slowest_rank =
      static_cast<int>(std::ranges::max_element(by_rank, {}, blame) - by_rank.begin());
  phase.by_rank = std::move(by_rank);
  return phase;
}

void list_phases(Id parent, int depth, std::vector<std::vector<PhaseTotals>>& totals,
                 ProfileSummary& summary) {
  for (const Id id : summary.tree.children(parent)) {
    PhaseSummary& phase = summary.phases.emplace_back(across_ranks(std::move(totals[id])));
    phase.path = summary.tree.path(id);
    phase.name = summary.tree.name(id);
    phase.depth = depth;
    if (depth == 0) summary.covered_share += phase.mean_seconds / summary.wall_seconds;
    list_phases(id, depth + 1, totals, summary);
  }
}

TrafficMatrix gather_traffic(const Comm& comm, const std::vector<std::uint64_t>& bytes_to) {
  const int group = (comm.size() + max_traffic_cells - 1) / max_traffic_cells;
  std::vector<std::uint64_t> my_row((comm.size() + group - 1) / group);
  for (int peer = 0; peer < comm.size(); ++peer) my_row[peer / group] += bytes_to[peer];
  const auto rows = gather_on_root<std::uint64_t>(comm, my_row);

  TrafficMatrix traffic{group, {my_row.size(), std::vector<std::uint64_t>(my_row.size())}};
  for (int rank = 0; rank < comm.size(); ++rank) {
    std::vector<std::uint64_t>& sums = traffic.bytes[rank / group];
    std::ranges::transform(rows.of(rank), sums, sums.begin(), std::plus());
  }
  return traffic;
}

}  // namespace

ProfileSummary summarize(const Comm& comm, const RankProfile& mine) {
  ProfileSummary summary;
  summary.ranks = comm.size();
  summary.traffic = gather_traffic(comm, mine.bytes_to);
  summary.spans_cut = comm.any(mine.spans_cut);
  if (summary.spans_cut) {
    summary.notes.emplace_back(
        "The trace was cut: its later part has top-level phases at most. The tables are whole.");
  }
  if (comm.any(mine.phases_cut)) {
    summary.notes.push_back(
        fmt::format("A rank had over {} phases. The later ones count as part of their parents.",
                    PhaseRecorder::max_phases));
  }
  const auto ids = merge_trees(comm, mine.tree, summary.tree);
  const auto sums = gather_on_root<PhaseTotals>(comm, mine.totals);
  auto spans = gather_on_root<Span>(comm, mine.spans);
  const double between_phases = comm.sum(mine.seconds_between_phases) / comm.size();
  if (!comm.is_root()) return summary;

  std::vector totals(summary.tree.size(), std::vector<PhaseTotals>(comm.size()));
  for (int rank = 0; rank < comm.size(); ++rank) {
    for (std::size_t phase = 0; phase < ids[rank].size(); ++phase) {
      totals[ids[rank][phase]][rank] = sums.of(rank)[phase];
    }
    for (Span& span : spans.of(rank)) {
      span.rank = rank;
      if (span.is_phase()) span.phase = ids[rank][span.phase];
    }
  }
  summary.spans = std::move(spans.items);
  summary.wall_seconds = across_ranks(totals[PhaseTree::root]).mean_seconds;
  summary.covered_share = between_phases / summary.wall_seconds;
  list_phases(PhaseTree::root, 0, totals, summary);
  return summary;
}

}  // namespace brink::detail
