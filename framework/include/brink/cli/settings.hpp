#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "brink/graph/build_options.hpp"
#include "brink/io/read.hpp"
#include "brink/io/table_writer.hpp"

namespace brink {

/// One of a command's own options. A name without dashes is a positional argument, and a `bool` is
/// a flag. The target must outlive the run.
struct Option {
  std::string name;
  std::variant<bool*, std::uint64_t*, double*, std::string*, std::optional<std::uint64_t>*,
               std::optional<double>*, std::optional<std::string>*>
      target;
  std::string help;
  bool required = false;
};

/// Commands with `--output` or sources have it already.
inline Option exact_ids_option(bool& target) {
  return {"--exact-ids", &target, "No apostrophe before an id that looks like a formula"};
}

/// What a command takes on the command line.
struct Usage {
  std::string name;
  std::string description;
  bool takes_graph = true;
  bool takes_sources = true;
  bool takes_output = true;
  Weights weights = Weights::ignore;
  std::vector<Option> options = {};
  std::string example = {};  ///< Arguments that follow the name, for the help.
};

/// The options that commands share.
struct Settings {
  std::vector<std::string> paths;
  ReadOptions reading;
  std::string grid;
  std::optional<bool> gpu_aware;
  std::optional<bool> cells;

  std::vector<std::string> sources;
  std::string sources_file;
  std::uint64_t random_sources = 0;
  std::uint64_t seed = 1;

  std::string output;
  bool exact_ids = false;
  bool json = false;

  std::optional<std::string> profile;  ///< Empty for the table alone.
  std::string profile_pattern;
  std::string trace;
  std::string report;

  bool names_sources() const { return !sources.empty() || !sources_file.empty(); }
  bool chooses_sources() const { return names_sources() || random_sources != 0; }
  IdSpelling id_spelling() const { return exact_ids ? IdSpelling::exact : IdSpelling::guarded; }
  /// The files that a run reads: `paths`, and then the lists of ids.
  std::vector<std::string> inputs() const;
};

}  // namespace brink
