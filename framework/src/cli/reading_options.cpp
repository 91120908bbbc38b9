#include "cli/reading_options.hpp"

namespace brink {
namespace {

void add_either(CLI::App& app, std::optional<bool>& target, const std::string& group,
                const std::string& yes, const std::string& yes_help, const std::string& no,
                const std::string& no_help) {
  CLI::Option* const first = app.add_flag_callback(yes, [&] { target = true; }, yes_help);
  app.add_flag_callback(no, [&] { target = false; }, no_help)->excludes(first)->group(group);
  first->group(group);
}

}  // namespace

std::vector<std::string> Settings::inputs() const {
  std::vector<std::string> all = input_files(paths);
  if (!reading.vertices.empty()) all.push_back(reading.vertices);
  if (!sources_file.empty()) all.push_back(sources_file);
  return all;
}

void detail::add_reading_options(CLI::App& app, Settings& settings) {
  const std::string group = "Reading";
  ReadOptions& reading = settings.reading;
  app.add_option("GRAPH", settings.paths,
                 "A file, its shards or their folder, - for standard input, or a generator such as "
                 "kronecker:20")
      ->required();
  add_either(app, reading.directed, group, "--directed",
             "Take each line of an edge list as one arc", "--undirected",
             "Follow every arc both ways");
  app.add_flag("--reverse", reading.reverse, "Follow arcs backwards")->group(group);
  app.add_option("--vertices", reading.vertices,
                 "A table whose first column lists vertices, also those with no edge")
      ->type_name("FILE")
      ->group(group);
  app.add_option("--format", reading.format, "The format, if the file does not show it")
      ->transform(CLI::IsMember(input_formats(), CLI::ignore_case))
      ->group(group);
  add_either(app, reading.header, group, "--header", "The first row names the columns",
             "--no-header", "The first row is an edge");
  app.add_option("--source-column", reading.source_column, "By name, or by number from 1")
      ->group(group);
  app.add_option("--target-column", reading.target_column, "Likewise")->group(group);
  app.add_option("--weight-column", reading.weight_column, "Likewise")->group(group);
  app.add_flag("--literal-ids", reading.literal_ids, "Take ids such as NA, NULL or 2.0 as names")
      ->group(group);
}

}  // namespace brink
