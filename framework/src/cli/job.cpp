#include "brink/cli/job.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <unordered_set>
#include <utility>

#include "brink/algorithms/edge_counts.hpp"
#include "brink/engine/cells.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/graph/build.hpp"
#include "brink/graph/generators.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/profile/region.hpp"
#include "cli/given_ids.hpp"
#include "cli/summary.hpp"

namespace brink {
namespace {

double slowest_time(const Comm& comm, const char* region_name, const std::function<void()>& work) {
  std::optional<Region> region;
  if (region_name != nullptr) region.emplace(region_name);
  Kokkos::fence();
  comm.barrier();
  const auto start = std::chrono::steady_clock::now();
  work();
  Kokkos::fence();  // A command may have launched work in any execution space.
  return comm.max(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

/// Refuses the first of `given` whose place in `found` holds `missing`.
template <class T>
void require_found(const detail::GivenIds& given, const std::vector<T>& found, T missing,
                   const Reading& reading) {
  const auto unknown = std::ranges::find(found, missing);
  if (unknown != found.end()) throw not_a_vertex(given.describe(unknown - found.begin()), reading);
}

std::vector<GlobalVertex> vertices_given(const Graph& graph, const detail::GivenIds& given,
                                         const Settings& settings) {
  std::vector<GlobalVertex> found =
      vertices_numbered(graph, given.numbers(graph.ids(), settings.id_spelling()));
  require_found(given, found, no_vertex, graph.reading());
  return found;
}

}  // namespace

Job::Job(Comm comm, Settings settings, detail::Summary& summary, RunFiles& files)
    : comm_(std::move(comm)), settings_(std::move(settings)), summary_(summary), files_(files) {
  given_sources_.push_back({{settings_.sources, {}}, "", "source"});
  building_.gpu_aware = settings_.gpu_aware;
  if (!settings_.grid.empty()) building_.grid = GridShape::parse(settings_.grid);
  summary_.run.set("grid", GridShape::chosen(building_.grid, comm_.size()).text());
}

Job::~Job() = default;

const Graph& Job::load(const std::function<void(const GraphInput&)>& inspect) {
  if (!settings_.output.empty()) {
    table_ = std::make_unique<TableWriter>(comm_, settings_.output, settings_.id_spelling());
  }
  if (!settings_.sources_file.empty()) {
    given_sources_.push_back(
        {read_id_list(comm_, settings_.sources_file), settings_.sources_file, "source"});
  }
  GraphInput input = read();
  // A mistyped source should not have to wait for the build.
  for (const detail::GivenIds& given : given_sources_) {
    require_found(given, given.numbers(input.ids, settings_.id_spelling()), no_vertex_number,
                  input.reading);
  }
  if (inspect) inspect(input);
  const Graph& graph = build(std::move(input));
  if (settings_.cells == true) make_cells();
  return graph;
}

void Job::expect_searches(double searches) {
  if (!settings_.cells && cells_pay(*graph_, searches)) make_cells();
}

void Job::make_cells() {
  const double seconds = slowest_time(comm_, nullptr, [&] {
    store_in_cells(*graph_);
    in_region("allocate", [&] { reserve_traversal(*graph_); });
  });
  if (graph_->numbering().has_cells) summary_.run.set("cells_seconds", seconds);
}

std::uint64_t Job::source_count() const {
  std::uint64_t named = 0;
  for (const detail::GivenIds& given : given_sources_) named += given.list.ids.size();
  return named != 0 ? named : std::max<std::uint64_t>(settings_.random_sources, 1);
}

GraphInput Job::read() {
  return read([&] { return read_or_generate(comm_, settings_.paths, settings_.reading); });
}

GraphInput Job::read(const std::function<GraphInput()>& make_input) {
  std::optional<GraphInput> input;
  summary_.run.set("read_seconds", slowest_time(comm_, nullptr, [&] { input = make_input(); }));
  const Reading& reading = input->reading;
  summary_.graph.set("name", reading.name)
      .set("format", reading.format)
      .set("directed", reading.directed)
      .set("because", reading.direction_reason)
      .set("weighted", reading.weighted || reading.has_weights);
  if (reading.weighted) {
    const bool as_lengths = settings_.reading.weights == Weights::non_negative;
    summary_.graph.set("weights", std::string(as_lengths ? "used" : "read"));
  } else if (reading.has_weights) {
    summary_.graph.set("weights", std::string("present and unused"));
  }
  summary_.graph.set("edges", reading.edges);
  return std::move(*input);
}

const Graph& Job::build(GraphInput input) {
  summary_.run.set("build_seconds", slowest_time(comm_, nullptr, [&] {
                     graph_ = build_graph(comm_, std::move(input), building_);
                     in_region("allocate", [&] { reserve_traversal(*graph_); });
                   }));
  return *graph_;
}

Sample Job::sources() const {
  const Region region("sources");
  if (settings_.names_sources()) {
    std::vector<GlobalVertex> named;
    for (const detail::GivenIds& given : given_sources_) {
      const std::vector<GlobalVertex> found = vertices_given(*graph_, given, settings_);
      named.insert(named.end(), found.begin(), found.end());
    }
    std::unordered_set<GlobalVertex> distinct;
    const std::size_t repeats =
        std::erase_if(named, [&](GlobalVertex v) { return !distinct.insert(v).second; });
    if (repeats != 0) note("each source counts once; repeats left out: " + std::to_string(repeats));
    return {std::move(named), distinct.size()};
  }
  if (settings_.random_sources != 0) {
    Sample sample = random_vertices(*graph_, settings_.random_sources, settings_.seed);
    if (sample.vertices.empty()) throw InputError("no vertex has an arc to draw as a source");
    if (sample.population < settings_.random_sources) {
      note("only " + std::to_string(sample.population) +
           " vertices have an out-arc, so all are sources");
    }
    return sample;
  }
  const GlobalVertex hub = highest_degree_vertex(*graph_);
  if (hub == no_vertex) throw InputError(graph_->reading().name + " has no vertices");
  note("no source given: starting at " + id_of(*graph_, hub) +
       ", the vertex of highest out-degree");
  return {{hub}, 1};
}

std::vector<GlobalVertex> Job::vertices(const std::vector<std::string>& ids,
                                        const std::string& role) const {
  return vertices_given(*graph_, {{ids, {}}, "", role}, settings_);
}

double Job::timed(const char* region, const std::function<void()>& work) const {
  return slowest_time(comm_, region, work);
}

void Job::exporting(const std::function<void()>& work) {
  const double seconds = timed("export", work);
  export_seconds_ = export_seconds_.value_or(0) + seconds;
}

const Export& Job::exported() {
  if (!export_) exporting([&] { export_.emplace(*graph_); });
  return *export_;
}

void Job::write(const ResultColumns& columns, GlobalVertex source) {
  if (!table_) return;
  const Export& order = exported();
  std::vector<Column> table;
  exporting([&] {
    if (source != no_vertex) {
      const VertexNumber number = numbers_of(*graph_, std::span(&source, 1)).front();
      table.push_back({"source", Vertices{std::vector(order.numbers().size(), number)}});
    }
    table.push_back({"vertex", Vertices{order.numbers()}});
    for (const ResultColumn& column : columns) table.push_back(column.make(order));
  });
  write_rows(table);
}

void Job::write_rows(const std::vector<Column>& columns) {
  if (table_)
    write_seconds_ += slowest_time(comm_, nullptr, [&] { table_->append(graph_->ids(), columns); });
}

Record& Job::results() { return summary_.results; }

void Job::report_top(const std::string& name, std::span<const VertexNumber> numbers,
                     std::span<const double> values) {
  const Region region("summarise");
  constexpr std::size_t most = 10;
  struct Entry {
    double negated_value;
    VertexNumber number;
    auto operator<=>(const Entry&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  std::vector<Entry> best;
  const auto offer = [&](const Entry& entry) {
    if (best.size() == most && !(entry < best.back())) return;
    best.insert(std::upper_bound(best.begin(), best.end(), entry), entry);
    if (best.size() > most) best.pop_back();
  };
  for (std::size_t i = 0; i < numbers.size(); ++i) offer({-values[i], numbers[i]});
  const std::vector<Entry> all = detail::gather_on_root<Entry>(comm_, best).items;
  best.clear();
  for (const Entry& entry : all) offer(entry);

  std::vector<VertexNumber> winners(best.size());
  std::ranges::transform(best, winners.begin(), &Entry::number);
  const std::vector<std::string> ids = graph_->ids().ids(winners);
  for (std::size_t i = 0; i < best.size(); ++i) {
    results().append("top", Record().set("vertex", ids[i]).set(name, 0 - best[i].negated_value));
  }
}

void Job::note(const std::string& text) const {
  if (comm_.is_root()) std::cerr << detail::printable(text) + "\n";
}

void Job::report_guarded_ids(std::uint64_t count) {
  if (count == 0) return;
  summary_.run.set("guarded_ids", count);
  note(std::to_string(count) + (count == 1 ? " id was" : " ids were") +
       " written after an apostrophe, so that no spreadsheet runs it as a formula; --exact-ids "
       "leaves the apostrophe out");
}

void Job::commit() {
  if (table_) {
    summary_.run.set("write_seconds",
                     write_seconds_ + slowest_time(comm_, nullptr, [&] { table_->commit(); }));
    report_guarded_ids(table_->guarded_ids());
    table_.reset();
  }
  if (export_seconds_) summary_.run.set("export_seconds", *export_seconds_);
  if (graph_ && !std::exchange(counted_graph_, true)) {
    const Region region("summarise");
    summary_.graph.set("distinct_edges", count_distinct_edges(*graph_))
        .set("vertices", graph_->vertex_count());
  }
}

}  // namespace brink
