#pragma once

#include <functional>
#include <string>
#include <vector>

#include "brink/cli/job.hpp"

namespace brink {

struct Command {
  Usage usage;
  std::function<void(Job&)> run;
};

/// A whole `main`: starts MPI and Kokkos, reads the command line, runs the command that it names
/// (or the only one), prints the summary, and returns the exit status.
int run_program(int argc, char** argv, const std::string& name,
                const std::vector<Command>& commands);

/// A whole `main` for a search from one source, which it runs and times for each source given.
int run_search_program(int argc, char** argv, const Usage& usage,
                       const std::function<ResultColumns(const Graph&, GlobalVertex)>& search);

}  // namespace brink
