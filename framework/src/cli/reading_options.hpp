#pragma once

#include <CLI/CLI.hpp>

#include "brink/cli/settings.hpp"

namespace brink::detail {

/// Declares GRAPH, and the options that say how to read it.
void add_reading_options(CLI::App& app, Settings& settings);

}  // namespace brink::detail
