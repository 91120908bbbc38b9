#pragma once

#include <string>
#include <vector>

#include "brink/io/graph_input.hpp"
#include "brink/io/read.hpp"
#include "brink/io/table_writer.hpp"

namespace brink::detail {

/// Ids that the user gave, which may have been copied from a table with their guards still on.
struct GivenIds {
  IdList list;
  std::string file;  ///< Empty for the command line.
  std::string role;  ///< "source"

  /// Where id `i` was given, and as what: "ids.txt: line 3: source z9".
  std::string describe(std::size_t i) const;

  /// Collective, with the same ids on all ranks. The vertices that they stand for, or
  /// `no_vertex_number`. An id that could stand for either of two is taken as it is on the command
  /// line or with IdSpelling::exact, and else refused.
  std::vector<VertexNumber> numbers(const Dictionary& ids, IdSpelling spelling) const;
};

}  // namespace brink::detail
