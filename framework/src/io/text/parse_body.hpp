#pragma once

// Runs the parsers over one file, on all ranks and threads.

#include <span>

#include "io/bytes/input.hpp"
#include "io/ids/id_validation.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {

/// The same on all ranks.
struct ParsedBody {
  Findings findings;
  std::uint64_t items = 0;  ///< As `Parser::count_items` counts them.
  std::uint64_t edges = 0;
};

/// Collective, with one output a thread and as many on all ranks. Refuses the earliest bad line.
/// Notes the first name in `origin`, unless that has one.
ParsedBody parse_body(Input& input, const TextFormat& format, const ReadOptions& options,
                      std::span<ParserOutput> outputs, IdOrigin& origin);

}  // namespace brink::io
