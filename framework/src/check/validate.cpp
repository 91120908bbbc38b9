// A tree is right if it starts at the source, no arc offers a shorter way to any vertex, every
// parent arc is in the input and exactly as long as the distances say, and there is no cycle.

#include "brink/check/validate.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/profile/region.hpp"

namespace brink {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

enum ParentArc : std::uint8_t { missing, descends, level };

struct Claim {
  double distance = unreached;
  VertexNumber parent = no_vertex_number;
};

struct Fault {
  VertexNumber vertex = no_vertex_number;
  const char* what = "";
};

}  // namespace

class TreeValidator::Inspection {
 public:
  Inspection(const TreeValidator& validator, const ClaimedTree& tree)
      : validator_(validator),
        comm_(validator.comm_),
        tree_(tree),
        first_(validator.shares_.begin(comm_.rank())),
        claims_(validator.shares_.size(comm_.rank())),
        parent_arcs_(claims_.size()) {
    for (std::size_t i = 0; i < tree.vertices.size(); ++i) {
      claims_[tree.vertices[i] - first_] = {tree.distances[i], tree.parents[i]};
    }
  }

  /// Returns how many of the arcs begin at a reached vertex.
  std::uint64_t check_arcs(bool use_weights) {
    std::atomic<std::uint64_t> reached = 0;
    for (int home = 0; home < comm_.size(); ++home) {
      std::vector<double> distances;
      if (home == comm_.rank()) {
        distances.reserve(claims_.size());
        for (const Claim& claim : claims_) distances.push_back(claim.distance);
      }
      comm_.broadcast(distances, home);
      const std::vector<Batch>& batches = validator_.arcs_from_[home];
      const VertexNumber first_source = validator_.shares_.begin(home);
      Kokkos::parallel_for(
          "brink::check_arcs",
          Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, batches.size()),
          [&](std::size_t i) {
            reached += check_batch(batches[i], first_source, distances, use_weights);
          });
      Kokkos::fence();
    }
    return reached;
  }

  void check_vertices() {
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      const VertexNumber v = first_ + i;
      const Claim& claim = claims_[i];
      if (v == tree_.source) {
        if (claim.distance != 0 || claim.parent != v) blame(v, "is the source but not the root");
      } else if (claim.distance == unreached) {
        if (claim.parent != no_vertex_number) blame(v, "is unreached but has a parent");
      } else if (!(claim.distance <= tree_.horizon)) {
        blame(v, "lies beyond the limit of the search");
      } else if (parent_arcs_[i] == missing) {
        blame(v, "has no input edge from its parent that explains its distance");
      }
    }
  }

  /// Distances fall along every parent arc but those of length 0, so only they can form a cycle.
  /// Each round doubles how far up them a vertex has looked.
  void check_cycles() {
    std::vector<VertexNumber> ancestors(claims_.size(), no_vertex_number);
    std::vector<std::size_t> climbing;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      if (parent_arcs_[i] != level || first_ + i == tree_.source) continue;
      ancestors[i] = claims_[i].parent;
      climbing.push_back(i);
    }
    for (std::uint64_t height = 1; comm_.any(!climbing.empty()); height *= 2) {
      if (height > 2 * validator_.ids_.size()) break;
      std::vector<VertexNumber> asked(climbing.size());
      std::ranges::transform(climbing, asked.begin(), [&](std::size_t i) { return ancestors[i]; });
      const std::vector<VertexNumber> above = detail::ask<VertexNumber>(
          comm_, asked, [&](VertexNumber v) { return validator_.shares_.home(v); },
          [&](VertexNumber v) { return ancestors[v - first_]; });
      for (std::size_t k = 0; k < climbing.size(); ++k) ancestors[climbing[k]] = above[k];
      std::erase_if(climbing, [&](std::size_t i) { return ancestors[i] == no_vertex_number; });
    }
    for (const std::size_t i : climbing) blame(first_ + i, "has parents that lead round a cycle");
  }

  /// The fault at the lowest vertex of all ranks.
  std::optional<std::string> first_fault() const {
    const VertexNumber vertex = comm_.min(fault_.vertex);
    if (vertex == no_vertex_number) return std::nullopt;
    std::string what = fault_.what;
    comm_.broadcast(what, validator_.shares_.home(vertex));
    return "vertex " + validator_.ids_.ids(std::span(&vertex, 1)).front() + " " + what;
  }

 private:
  std::uint64_t check_batch(const Batch& batch, VertexNumber first_source,
                            const std::vector<double>& distances, bool use_weights) {
    std::uint64_t reached = 0;
    for (std::size_t i = 0; i < batch.arcs.size(); ++i) {
      const Arc arc = batch.arcs[i];
      const double start = distances[arc.source];
      if (start == unreached) continue;
      ++reached;
      const double offer = start + (use_weights && !batch.weights.empty() ? batch.weights[i] : 1);
      const Claim& claim = claims_[arc.target];
      if (offer < claim.distance && offer <= tree_.horizon) {
        blame(first_ + arc.target, claim.distance == unreached ? "is reachable but unreached"
                                                               : "has a shorter path than its own");
      }
      if (claim.parent == first_source + arc.source && offer == claim.distance) {
        parent_arcs_[arc.target].store(start == offer ? level : descends,
                                       std::memory_order_relaxed);
      }
    }
    return reached;
  }

  void blame(VertexNumber vertex, const char* what) {
    const std::lock_guard lock(fault_mutex_);
    if (vertex < fault_.vertex) fault_ = {vertex, what};
  }

  const TreeValidator& validator_;
  const Comm& comm_;
  const ClaimedTree& tree_;
  VertexNumber first_;
  std::vector<Claim> claims_;
  std::vector<std::atomic<ParentArc>> parent_arcs_;
  std::mutex fault_mutex_;
  Fault fault_;
};

TreeValidator::TreeValidator(const Comm& comm, const GraphInput& input)
    : comm_(comm),
      ids_(input.ids),
      shares_(input.ids.size(), comm.size()),
      directed_(input.reading.directed),
      arcs_from_(comm.size()) {
  const Region region("validate");
  const std::vector<detail::EdgeBlock> expanded =
      input.prepared ? copy_edges(input) : std::vector<detail::EdgeBlock>();
  const std::vector<detail::EdgeBlock>& blocks = input.prepared ? expanded : input.edges;
  const detail::EdgeBlock none;
  const std::uint64_t rounds = comm.max<std::uint64_t>(blocks.size());
  for (std::size_t i = 0; i < rounds; ++i) {
    const detail::EdgeBlock& block = i < blocks.size() ? blocks[i] : none;
    keep(block, false, input.reading.weighted);
    if (!directed_) keep(block, true, input.reading.weighted);
  }
}

void TreeValidator::keep(const detail::EdgeBlock& block, bool reverse, bool weighted) {
  struct InputArc {
    VertexNumber source;
    VertexNumber target;
    double weight;
  };
  const auto arc = [&](std::size_t i) {
    return InputArc{block.ends[2 * i + (reverse ? 1 : 0)], block.ends[2 * i + (reverse ? 0 : 1)],
                    weighted ? block.weights[i] : 1};
  };
  const auto target_home = [&](std::size_t i) { return shares_.home(arc(i).target); };
  const std::vector<InputArc> arrived =
      detail::all_to_all(comm_,
                         detail::bucket_by_rank(comm_.size(), block.size(), target_home, arc))
          .items;
  const detail::RankBuckets<InputArc> by_source = detail::bucket_by_rank(
      comm_.size(), arrived.size(), [&](std::size_t i) { return shares_.home(arrived[i].source); },
      [&](std::size_t i) { return arrived[i]; });

  const VertexNumber first_target = shares_.begin(comm_.rank());
  for (int home = 0; home < comm_.size(); ++home) {
    if (by_source.count(home) == 0) continue;
    Batch& batch = arcs_from_[home].emplace_back();
    batch.arcs.reserve(by_source.count(home));
    batch.weights.reserve(weighted ? by_source.count(home) : 0);
    for (const InputArc& input : by_source.of(home)) {
      batch.arcs.push_back({static_cast<std::uint32_t>(input.source - shares_.begin(home)),
                            static_cast<std::uint32_t>(input.target - first_target)});
      if (weighted) batch.weights.push_back(input.weight);
    }
  }
}

Verdict TreeValidator::check(const ClaimedTree& tree, bool use_weights) const {
  const Region region("validate");
  Inspection inspection(*this, tree);
  const std::uint64_t arcs = comm_.sum(inspection.check_arcs(use_weights));
  inspection.check_vertices();
  inspection.check_cycles();
  return {inspection.first_fault(), directed_ ? arcs : arcs / 2};
}

}  // namespace brink
