#include "brink/cli/program.hpp"

#include <iostream>

#include "brink/comm/machine.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/profile/region.hpp"
#include "cli/command_line.hpp"
#include "cli/kokkos_session.hpp"
#include "cli/launcher.hpp"
#include "cli/profiling.hpp"
#include "cli/summary.hpp"

namespace brink {
namespace {

void print(const Comm& comm, const std::string& text, std::ostream& stream = std::cout) {
  comm.run_and_share_errors([&] {
    if (comm.is_root() && !(stream << text << std::flush) && &stream == &std::cout) {
      throw Error("cannot write to standard output");
    }
  });
}

int complain(const Comm& comm, const std::string& program, const Error& error) {
  if (comm.is_root()) std::cerr << program + ": " + detail::printable_lines(error.what()) + "\n";
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

RunFiles files_named_in(const Comm& comm, const Settings& settings) {
  RunFiles files(comm);
  const std::vector<std::string> inputs = settings.inputs();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const bool is_graph = i < settings.paths.size();
    files.add(inputs[i], is_graph ? RunFiles::Use::graph : RunFiles::Use::id_list,
              is_graph ? "the graph" : "the list of ids");
  }
  for (const auto& [option, path] :
       {std::pair("--output", settings.output),
        std::pair("--profile", settings.profile.value_or("")), std::pair("--trace", settings.trace),
        std::pair("--report", settings.report)}) {
    if (!path.empty()) files.add(path, RunFiles::Use::output, option);
  }
  return files;
}

void run_command(const Comm& comm, const Command& command, const Settings& settings,
                 const Record& machine, std::chrono::steady_clock::time_point program_start) {
  RunFiles files = files_named_in(comm, settings);
  detail::Profiling profiling(comm, settings, program_start);
  detail::Summary summary{{}, machine, {}};
  std::optional<Job> job(std::in_place, comm, settings, summary, files);
  command.run(*job);
  job->commit();
  const RunDescription description{command.usage.name, summary.settings(), job->depth_histogram};
  // Standard output carries one thing, so that another program can read it.
  std::ostream& stream = files.takes_standard_output() ? std::cerr : std::cout;
  {
    const Region region("finish");
    print(comm, settings.json ? summary.json() : summary.text(), stream);
    job.reset();
  }
  print(comm, profiling.finish(description), settings.json ? std::cerr : stream);
}

}  // namespace

int run_program(int argc, char** argv, const std::string& name,
                const std::vector<Command>& commands) {
  const auto start = std::chrono::steady_clock::now();
  const detail::LaunchedTasks launched;
  const MpiSession mpi;
  const Comm world = mpi.world();
  std::optional<detail::KokkosSession> kokkos;
  const auto fail_alone = [&](const std::string& cause) {
    std::cerr << name + ": rank " + std::to_string(world.rank()) + " " + detail::printable(cause) +
                     "\n";
    mpi.abort(1);
  };
  try {
    std::vector<Usage> usages(commands.size());
    std::ranges::transform(commands, usages.begin(), &Command::usage);
    const detail::CommandLine line = detail::parse_command_line(argc, argv, name, usages);
    if (!line.text.empty()) {
      print(world, line.text);
      return 0;
    }
    launched.require_joined(world.size());
    kokkos.emplace(world);
    run_command(world, commands[line.command], line.settings, kokkos->description(), start);
    return 0;
  } catch (const Error& error) {
    if (mpi.all_ranks_stop()) return complain(world, name, error);
    fail_alone(std::string("failed: ") + error.what());
  } catch (const std::bad_alloc&) {
    fail_alone("ran out of memory");
  } catch (const std::exception& error) {
    fail_alone(std::string("failed: ") + error.what());
  }
  return 1;
}

int run_search_program(int argc, char** argv, const Usage& usage,
                       const std::function<ResultColumns(const Graph&, GlobalVertex)>& search) {
  const auto run = [&](Job& job) {
    const Graph& graph = job.load();
    const std::vector<GlobalVertex> sources = job.sources().vertices;
    for (const GlobalVertex source : sources) {
      ResultColumns columns;
      const double seconds = job.timed("search", [&] { columns = search(graph, source); });
      job.results().append("searches",
                           Record().set("source", id_of(graph, source)).set("seconds", seconds));
      job.write(columns, sources.size() > 1 ? source : no_vertex);
    }
  };
  return run_program(argc, argv, usage.name, {{usage, run}});
}

}  // namespace brink
