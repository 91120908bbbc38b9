#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "brink/comm/error.hpp"
#include "cli/reading_options.hpp"

namespace brink::detail {
namespace {

/// CLI11 alone would wrap a negative count round, and read 010 as octal.
const CLI::Validator whole_number(
    [](std::string& text) {
      std::uint64_t value = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      if (error != std::errc() || end != text.data() + text.size()) {
        return text + " is not a whole number from 0 up";
      }
      text = std::to_string(value);
      return std::string();
    },
    "");

void add_sources(CLI::App& app, Settings& settings) {
  const std::string group = "Sources";
  CLI::Option* const named =
      app.add_option("--source", settings.sources, "A vertex id; may be repeated")
          ->allow_extra_args(false);
  CLI::Option* const listed =
      app.add_option("--sources", settings.sources_file, "A table whose first column holds ids");
  app.add_option("--random-sources", settings.random_sources, "This many vertices with an out-arc")
      ->transform(whole_number)
      ->check([](const std::string& text) { return text == "0" ? "must be at least 1" : ""; })
      ->excludes(named, listed)
      ->group(group);
  app.add_option("--seed", settings.seed, "For --random-sources")
      ->transform(whole_number)
      ->group(group);
  named->group(group);
  listed->group(group);
}

/// `auto` leaves the target unset.
void add_switch(CLI::App& app, const std::string& name, std::optional<bool>& target,
                const std::string& help) {
  const auto set = [&target](const std::string& choice) {
    if (choice != "auto") target = choice == "on";
  };
  app.add_option_function<std::string>(name, set, help)
      ->check(CLI::IsMember({"auto", "on", "off"}))
      ->group("Running");
}

void add_running(CLI::App& app, Settings& settings) {
  app.add_flag("--json", settings.json, "Print the summary as JSON");
  app.add_option("--grid", settings.grid, "The ranks as rows x columns, such as 4x2")
      ->group("Running");
  add_switch(app, "--gpu-aware", settings.gpu_aware, "Whether MPI takes device memory");

  const std::string group = "Profiling";
  app.add_option_function<std::vector<std::string>>(
         "--profile",
         [&](const std::vector<std::string>& file) {
           settings.profile = file.empty() ? "" : file.front();
         },
         "Print where the time went; with FILE.json, write it there too")
      ->expected(0, 1)
      ->allow_extra_args(false)
      ->type_name("[FILE.json]")
      ->group(group);
  app.add_option("--profile-only", settings.profile_pattern,
                 "Profile inside the regions that match this")
      ->group(group);
  app.add_option("--trace", settings.trace, "Write a Chrome trace")->group(group);
  app.add_option("--report", settings.report, "Write an HTML report")->group(group);
}

void add_own(CLI::App& app, const Option& option) {
  const auto add = [&]<class T>(T* target) {
    if constexpr (std::is_same_v<T, bool>) {
      return app.add_flag(option.name, *target, option.help);
    } else {
      CLI::Option* const added = app.add_option(option.name, *target, option.help);
      if constexpr (std::is_same_v<T, std::uint64_t> ||
                    std::is_same_v<T, std::optional<std::uint64_t>>) {
        added->transform(whole_number);
      }
      if (std::is_arithmetic_v<T> && !option.required) added->capture_default_str();
      return added;
    }
  };
  std::visit(add, option.target)->required(option.required);
}

/// `invocation` is what the user types before the command's arguments.
void declare(CLI::App& app, const std::string& invocation, const Usage& usage, Settings& settings) {
  app.description(usage.description);
  if (!usage.example.empty()) app.footer("Example:\n  " + invocation + " " + usage.example);
  if (usage.takes_graph) add_reading_options(app, settings);
  for (const Option& option : usage.options) add_own(app, option);
  if (usage.takes_output)
    app.add_option("--output", settings.output, "Write the result to this file")
        ->check([](const std::string& path) { return path.empty() ? "the name is empty" : ""; });
  if (usage.takes_output || usage.takes_sources) add_own(app, exact_ids_option(settings.exact_ids));
  if (usage.takes_sources) add_sources(app, settings);
  if (usage.takes_graph)
    add_switch(app, "--cells", settings.cells,
               "Store neighbours together; by default if that pays");
  add_running(app, settings);
}

/// In `--profile graph.mtx` the file is the graph: only a name in .json can be the profile's.
std::vector<std::string> reversed_arguments(int argc, char** argv) {
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    const bool file_follows =
        !arguments.empty() && CLI::detail::to_lower(arguments.back()).ends_with(".json");
    if (argv[i] == std::string_view("--profile") && !file_follows) arguments.emplace_back("");
    arguments.emplace_back(argv[i]);
  }
  return arguments;
}

/// Turns the reversed `help` and `help COMMAND` into `--help` and `COMMAND --help`.
void spell_out_help(std::vector<std::string>& arguments, const std::vector<Usage>& usages) {
  const auto is_command = [&](const std::string& name) {
    return std::ranges::find(usages, name, &Usage::name) != usages.end();
  };
  if (arguments.empty() || arguments.back() != "help" || is_command("help")) return;
  arguments.pop_back();
  if (arguments.empty() || arguments.back() == "help" || arguments.back().starts_with('-')) {
    arguments = {"--help"};
  } else if (is_command(arguments.back())) {
    arguments = {"--help", std::string(arguments.back())};
  } else {
    throw InputError(arguments.back() + " is not a command (see --help)");
  }
}

}  // namespace

CommandLine parse_command_line(int argc, char** argv, const std::string& program,
                               const std::vector<Usage>& usages) {
  CommandLine line;
  CLI::App app("Graph-frontier algorithms on MPI and Kokkos", program);
  app.set_version_flag("--version", "Brink " BRINK_VERSION);
  for (std::size_t i = 0; i < usages.size(); ++i) {
    CLI::App* const command = usages.size() == 1 ? &app : app.add_subcommand(usages[i].name);
    declare(*command, usages.size() == 1 ? program : program + " " + usages[i].name, usages[i],
            line.settings);
    command->callback([&line, i] { line.command = i; });
  }
  std::vector<std::string> arguments = reversed_arguments(argc, argv);
  if (usages.size() > 1) {
    app.require_subcommand(1);
    app.footer("`" + program + " help COMMAND` shows a command's options and an example.");
    spell_out_help(arguments, usages);
  }
  try {
    app.parse(std::move(arguments));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    line.text = text.str();
  } catch (const CLI::ParseError& error) {
    const bool unknown = usages.size() > 1 && app.get_subcommands().empty() && argc > 1;
    const std::string cause = unknown ? std::string(argv[1]) + " is not a command" : error.what();
    throw InputError(cause + " (see --help)");
  }
  line.settings.reading.weights = usages[line.command].weights;
  line.settings.reading.show_progress = true;
  return line;
}

}  // namespace brink::detail
