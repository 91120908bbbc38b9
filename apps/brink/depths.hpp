#pragma once

#include "brink/algorithms/bfs.hpp"
#include "brink/cli/job.hpp"

namespace brink::app {

/// Adds a search's figures to `record`, and its depths to the report's histogram.
inline void describe_depths(Job& job, const Graph& graph, const VertexArray<Depth>& depth,
                            Record& record) {
  const DepthSummary summary = summarise(graph, depth);
  record.set("reached", summary.reached)
      .set("max_depth", summary.max_depth)
      .set("sum_of_depths", summary.sum_of_depths);
  if (job.settings().report.empty()) return;

  std::vector<std::uint64_t> counts(summary.max_depth + 1);
  for (const Depth value : detail::to_host(depth.view())) {
    if (value != unreached_depth) ++counts[value];
  }
  job.comm().reduce(counts, Reduction::sum);
  job.depth_histogram.resize(detail::max(job.depth_histogram.size(), counts.size()));
  for (std::size_t i = 0; i < counts.size(); ++i) job.depth_histogram[i] += counts[i];
}

}  // namespace brink::app
