#include "brink/algorithms/nearest.hpp"

#include "brink/algorithms/least.hpp"
#include "brink/profile/region.hpp"
#include "commands.hpp"
#include "depths.hpp"

namespace brink::app {
namespace {

void run_nearest(Job& job) {
  const Graph& graph = job.load();
  const VertexSet sources(graph, job.sources().vertices);
  NearestSources nearest;
  const double seconds = job.timed("search", [&] { nearest = nearest_sources(graph, sources); });
  in_region("summarise", [&] { describe_depths(job, graph, nearest.depth, job.results()); });
  job.results().set("seconds", seconds);
  if (!job.has_output()) return;
  VertexArray<VertexNumber> least;
  job.exporting([&] { least = least_nearest_sources(graph, sources); });
  job.write({{"depth", nearest.depth}, ResultColumn::of_numbers("nearest", least)});
}

}  // namespace

Command nearest_command() {
  return {{.name = "nearest",
           .description = "The nearest of the sources to each vertex, and its depth",
           .example = "graph.mtx --source 1 --source 42 --output nearest.csv"},
          run_nearest};
}

}  // namespace brink::app
