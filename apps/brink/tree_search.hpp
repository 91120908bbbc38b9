#pragma once

// What bfs and sssp share: a tree for each source, its check, and the path to a target.

#include <functional>
#include <optional>
#include <string>

#include "brink/algorithms/least.hpp"
#include "brink/check/claim.hpp"
#include "brink/cli/job.hpp"
#include "brink/engine/combine.hpp"
#include "brink/profile/region.hpp"

namespace brink::app {

struct TreeOptions {
  std::optional<std::string> target;
  bool validate = false;

  std::vector<Option> declared_before(Option own) {
    return {{"--target", &target, "Print the distance and a shortest path to this vertex"},
            {"--validate", &validate, "Check each tree against the input edges"},
            std::move(own)};
  }
};

class TreeSearches {
 public:
  /// `cost` says how many searches each source counts as, for `Job::expect_searches`.
  TreeSearches(Job& job, const TreeOptions& options,
               const std::function<double(const Graph&)>& cost)
      : job_(job), graph_(job.load([&](const GraphInput& input) {
          if (options.validate) validator_.emplace(job.comm(), input);
        })) {
    job.expect_searches(cost(graph_) * static_cast<double>(job.source_count()));
    if (options.target) target_ = job.vertices({*options.target}, "target").front();
    sources_ = job.sources().vertices;
  }

  const Graph& graph() const { return graph_; }
  const std::vector<GlobalVertex>& sources() const { return sources_; }

  /// Checks, reports and writes one search. `found_parent` is null if it found only distances.
  /// `describe` adds its figures to the record.
  template <class Distance, class Describe>
  void finish(GlobalVertex source, double seconds, const std::string& distance_name,
              const VertexArray<Distance>& distance, const VertexArray<GlobalVertex>* found_parent,
              Describe describe, double horizon = infinity) {
    // The search's own parents depend on the grid, so the user never sees them.
    std::optional<VertexArray<VertexNumber>> parent;
    if (job_.has_output() || target_ != no_vertex || (validator_ && found_parent == nullptr)) {
      job_.exporting([&] { parent = parents_to_show(source, distance); });
    }
    Record record;
    {
      const Region region("summarise");
      record.set("source", id_of(graph_, source));
      if (target_ != no_vertex) describe_target("target_" + distance_name, distance, record);
      describe(record);
      record.set("seconds", seconds);
      if (target_ != no_vertex) {
        const VertexArray<GlobalVertex> tree = vertices_numbered(graph_, *parent);
        record.set("path", ids_of(graph_, path_to(graph_, tree, target_)));
      }
    }
    if (validator_) {
      const Export& exported = job_.exported();
      ClaimedTree tree = in_region("export", [&] {
        return claim_tree(
            graph_, exported, source, distance,
            parent ? exported.values(*parent) : exported.vertex_numbers(*found_parent));
      });
      tree.horizon = horizon;
      const Verdict verdict = validator_->check(tree, std::is_floating_point_v<Distance>);
      if (verdict.fault) {
        throw Error("the tree from " + id_of(graph_, source) +
                    " failed validation: " + *verdict.fault);
      }
      record.set("validated", true);
    }
    job_.results().append("searches", std::move(record));
    if (!job_.has_output()) return;
    job_.write({{distance_name, distance}, ResultColumn::of_numbers("parent", *parent)},
               sources_.size() > 1 ? source : no_vertex);
  }

 private:
  VertexArray<VertexNumber> parents_to_show(GlobalVertex, const VertexArray<Depth>& depth) const {
    return least_parents(graph_, depth);
  }
  VertexArray<VertexNumber> parents_to_show(GlobalVertex source,
                                            const VertexArray<double>& distance) const {
    return least_parents(graph_, VertexSet(graph_, source), distance);
  }

  template <class Distance>
  void describe_target(const std::string& key, const VertexArray<Distance>& distance,
                       Record& record) const {
    const Distance value = value_at(graph_, distance, target_);
    const bool reached =
        std::is_floating_point_v<Distance> ? value != infinity : value != unreached_depth;
    record.set("target", id_of(graph_, target_));
    if (reached) {
      record.set(key, value);
    } else {
      record.set(key, nullptr);
    }
  }

  Job& job_;
  std::optional<TreeValidator> validator_;
  const Graph& graph_;
  GlobalVertex target_ = no_vertex;
  std::vector<GlobalVertex> sources_;
};

}  // namespace brink::app
