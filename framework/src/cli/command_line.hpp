#pragma once

#include <string>
#include <vector>

#include "brink/cli/settings.hpp"

namespace brink::detail {

struct CommandLine {
  std::size_t command = 0;
  Settings settings;
  std::string text;  ///< If not empty, all that was asked for is to print this.
};

/// With one usage, it is the whole program; with several, each is a subcommand.
CommandLine parse_command_line(int argc, char** argv, const std::string& program,
                               const std::vector<Usage>& usages);

}  // namespace brink::detail
