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
#include "brink/io/run_files.hpp"

namespace brink {

namespace detail {
struct GivenIds;
struct Summary;
}  // namespace detail

/// One run of a command: its graph, sources, output and summary. All ranks make the same calls.
class Job {
 public:
  Job(Comm comm, Settings settings, detail::Summary& summary, RunFiles& files);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  const Comm& comm() const { return comm_; }
  const Settings& settings() const { return settings_; }
  /// A command adds its own files here before it starts work, so that none is used twice.
  RunFiles& files() const { return files_; }

  /// Opens the table for `write`, so that a bad path is refused before the work starts. Then reads
  /// the input, shows it to `inspect`, and builds the graph.
  const Graph& load(const std::function<void(const GraphInput&)>& inspect = {});

  /// The parts of `load`, for a command that needs them apart.
  GraphInput read();
  GraphInput read(const std::function<GraphInput()>& make_input);
  const Graph& build(GraphInput input);

  /// Says what the command will cost, in breadth-first searches, and stores the graph in cells if
  /// that pays. Call it right after `load`, before anything has used the graph's vertices.
  void expect_searches(double searches);
  /// How many sources the options give, or 1.
  std::uint64_t source_count() const;

  /// Those that the options name or draw, or else the vertex of highest out-degree. Each comes
  /// once. The population of named sources is their number.
  Sample sources() const;
  /// Refuses an id that is not in the graph, calling it `role`.
  std::vector<GlobalVertex> vertices(const std::vector<std::string>& ids,
                                     const std::string& role) const;

  /// The slowest rank's time for `work`, which all ranks start together.
  double timed(const char* region, const std::function<void()>& work) const;

  /// Runs `work`, which prepares results for writing, and adds its time to `export_seconds`.
  void exporting(const std::function<void()>& work);

  bool has_output() const { return table_ != nullptr; }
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

  /// Tells the user that this many ids were written with a guard, if any were.
  void report_guarded_ids(std::uint64_t count);

  /// Puts the output in place. The program does so after the command, if that has not.
  void commit();

  /// Vertices at each depth, for the HTML report.
  std::vector<std::uint64_t> depth_histogram;

 private:
  void make_cells();

  Comm comm_;
  Settings settings_;
  detail::Summary& summary_;
  RunFiles& files_;
  BuildOptions building_;
  std::optional<Graph> graph_;
  std::optional<Export> export_;
  std::unique_ptr<TableWriter> table_;
  std::vector<detail::GivenIds> given_sources_;
  std::optional<double> export_seconds_;
  double write_seconds_ = 0;
  bool counted_graph_ = false;
};

}  // namespace brink
