#pragma once

#include "brink/cli/job.hpp"
#include "brink/io/write_graph.hpp"

namespace brink::app {

/// Where convert and generate write.
struct GraphOutput {
  std::string path;
  std::string format;

  std::vector<Option> declared() {
    return {{"--output", &path, "The file to write; .brink is a snapshot", true},
            {"--output-format", &format, "The format, if the suffix does not give it"}};
  }

  void write(Job& job, const std::function<GraphInput()>& read) const {
    const GraphFormat chosen = output_format(path, format);
    OutputFile file(job.comm(), path, job.settings().inputs());
    GraphInput input = read();
    if (chosen == GraphFormat::snapshot) {
      const Graph& graph = job.build(std::move(input));
      input = {graph.reading(), graph.ids(), {}, prepared_rows(graph)};
    }
    std::string renumbering;
    const double seconds = job.timed("save", [&] {
      renumbering = write_graph(job.comm(), std::move(input), chosen, std::move(file));
    });
    if (!renumbering.empty()) job.note(renumbering);
    job.results().set("output", path).set("write_seconds", seconds);
  }
};

}  // namespace brink::app
