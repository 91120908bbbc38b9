#include "algorithms/frontiers.hpp"

#include "brink/primitives/detail/counting_sort.hpp"

namespace brink::detail {
namespace {

/// Counts the levels from `first`. A vertex of none of them comes last.
struct LevelOf {
  const Depth* depth;
  Depth first;
  Depth count;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t v) const {
    return min(depth[v] - first, count);
  }
};

struct ListVertex {
  std::uint32_t* list;

  KOKKOS_FUNCTION void operator()(std::uint64_t v, std::uint64_t position) const {
    list[position] = v;
  }
};

}  // namespace

void Frontiers::add_rest(const Graph& graph, const VertexArray<Depth>& depth, std::size_t levels) {
  const LevelOf level_of{depth.view().data(), static_cast<Depth>(size()),
                         static_cast<Depth>(levels - size())};
  const auto sorted = allocate<std::uint32_t>("brink::kept_frontiers", depth.view().size());
  CountingSort sort;
  const std::span starts = sort(EvenSlices(sorted.size(), level_of.count + 1), level_of.count + 1,
                                level_of, ListVertex{sorted.data()});
  for (Depth i = 0; i < level_of.count; ++i) {
    sets_.emplace_back(Kokkos::subview(sorted, std::pair(starts[i], starts[i + 1])),
                       graph.storage().space->tag);
    sizes_.push_back(starts[i + 1] - starts[i]);
  }
  graph.comm().reduce(std::span(sizes_).last(level_of.count), Reduction::sum);
}

}  // namespace brink::detail
