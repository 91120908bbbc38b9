#pragma once

// What bfs and sssp share: a tree for each source, its check, and the path to a target.

#include <optional>
#include <string>

#include "brink/check/claim.hpp"
#include "brink/cli/job.hpp"
#include "brink/engine/combine.hpp"
#include "brink/profile/region.hpp"

namespace brink::app {

struct TreeOptions {
  std::optional<std::string> target;
  bool validate = false;

  std::vector<Option> declared_before(Option own) {
    return {{"--target", &target, "Print a shortest path to this vertex"},
            {"--validate", &validate, "Check each tree against the input edges"},
            std::move(own)};
  }
};

class TreeSearches {
 public:
  TreeSearches(Job& job, const TreeOptions& options)
      : job_(job), graph_(job.load([&](const GraphInput& input) {
          if (options.validate) validator_.emplace(job.comm(), input);
        })) {
    if (options.target) target_ = job.vertices({*options.target}, "target").front();
    sources_ = job.sources().vertices;
  }

  const Graph& graph() const { return graph_; }
  const std::vector<GlobalVertex>& sources() const { return sources_; }

  /// Checks, reports and writes one search. `describe` adds its figures to the record.
  template <class Distance, class Describe>
  void finish(GlobalVertex source, double seconds, const std::string& distance_name,
              const VertexArray<Distance>& distance, const VertexArray<GlobalVertex>& parent,
              Describe describe, double horizon = infinity) {
    Record record;
    {
      const Region region("summarise");
      record.set("source", id_of(graph_, source));
      describe(record);
      record.set("seconds", seconds);
      if (target_ != no_vertex)
        record.set("path", ids_of(graph_, path_to(graph_, parent, target_)));
    }
    if (validator_) {
      const Export& exported = job_.exported();
      ClaimedTree tree = in_region("export", [&] {
        return claim_tree(graph_, exported, source, distance, exported.vertex_numbers(parent));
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
    job_.write({{distance_name, distance}, {"parent", parent}},
               sources_.size() > 1 ? source : no_vertex);
  }

 private:
  Job& job_;
  std::optional<TreeValidator> validator_;
  const Graph& graph_;
  GlobalVertex target_ = no_vertex;
  std::vector<GlobalVertex> sources_;
};

}  // namespace brink::app
