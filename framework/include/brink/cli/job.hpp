#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "brink/algorithms/choose.hpp"
#include "brink/cli/record.hpp"
#include "brink/cli/result_column.hpp"
#include "brink/cli/settings.hpp"

namespace brink {

namespace detail {
struct Summary;
}

/// One run of a command: its graph, sources, output and summary. All ranks make the same calls.
class Job {
 public:
  Job(Comm comm, Settings settings, detail::Summary& summary);

  const Comm& comm() const { return comm_; }
  const Settings& settings() const { return settings_; }

  /// Opens the table for `write`, so that a bad path is refused before the work starts. Then reads
  /// the input, shows it to `inspect`, and builds the graph.
  const Graph& load(const std::function<void(const GraphInput&)>& inspect = {});

  /// The parts of `load`, for a command that needs them apart.
  GraphInput read();
  GraphInput read(const std::function<GraphInput()>& make_input);
  const Graph& build(GraphInput input);

  /// Those that the options name or draw, or else the vertex of highest out-degree. The population
  /// of named sources is their number.
  Sample sources() const;
  /// Refuses an id that is not in the graph, calling it `role`.
  std::vector<GlobalVertex> vertices(const std::vector<std::string>& ids,
                                     const std::string& role) const;

  /// The slowest rank's time for `work`, which all ranks start together.
  double timed(const char* region, const std::function<void()>& work) const;

  /// Adds a row for each vertex to the output, if there is one, after `source` if that is given.
  void write(const ResultColumns& columns, GlobalVertex source = no_vertex);
  /// Adds this rank's rows as they are.
  void write_rows(const std::vector<Column>& columns);
  const Export& exported();

  /// What the summary says of the results.
  Record& results();
  /// Lists the ten highest of the ranks' `values`, which belong to the vertices `numbers`.
  void report_top(const std::string& name, std::span<const VertexNumber> numbers,
                  std::span<const double> values);
  /// Prints a line on standard error, once.
  void note(const std::string& text) const;

  /// Puts the output in place. The program does so after the command, if that has not.
  void commit();

  /// Vertices at each depth, for the HTML report.
  std::vector<std::uint64_t> depth_histogram;

 private:
  Comm comm_;
  Settings settings_;
  detail::Summary& summary_;
  BuildOptions building_;
  std::optional<Graph> graph_;
  std::optional<Export> export_;
  std::unique_ptr<TableWriter> table_;
  double export_seconds_ = 0;
  double write_seconds_ = 0;
};

}  // namespace brink
