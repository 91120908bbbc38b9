#pragma once

#include "brink/cli/job.hpp"
#include "brink/io/write_graph.hpp"

namespace brink::app {

/// Where convert and generate write.
struct GraphOutput {
  std::string path;
  std::string format;
  bool exact_ids = false;

  std::vector<Option> declared() {
    return {{"--output", &path, "The file to write; .brink is a snapshot", true},
            {"--output-format", &format, "The format, if the suffix does not give it"},
            exact_ids_option(exact_ids)};
  }

  void write(Job& job, const std::function<GraphInput()>& read) const {
    const GraphFormat chosen = output_format(path, format);
    job.files().add(path, RunFiles::Use::output, "--output");
    if (const std::string table = id_table_path(path, chosen); !table.empty()) {
      job.files().add(table, RunFiles::Use::output, "the table of ids");
    }
    OutputFile file(job.comm(), path);
    GraphInput input = read();
    if (chosen == GraphFormat::snapshot) {
      const Graph& graph = job.build(std::move(input));
      input = {graph.reading(), graph.ids(), {}, prepared_rows(graph)};
    }
    WrittenGraph written;
    const double seconds = job.timed("save", [&] {
      written = write_graph(job.comm(), std::move(input), chosen, std::move(file),
                            exact_ids ? IdSpelling::exact : IdSpelling::guarded);
    });
    if (!written.renumbering.empty()) job.note(written.renumbering);
    job.report_guarded_ids(written.guarded_ids);
    job.results().set("output", path).set("write_seconds", seconds);
  }
};

}  // namespace brink::app
