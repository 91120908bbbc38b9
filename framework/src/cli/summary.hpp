#pragma once

#include <string>

#include "brink/cli/record.hpp"

namespace brink::detail {

/// What a run prints at its end.
struct Summary {
  Record graph;
  Record run;
  Record results;

  std::string json() const;
  /// The results come first.
  std::string text() const;
  /// The facts of the graph and the run, each as two strings.
  std::vector<std::pair<std::string, std::string>> settings() const;
};

/// With control characters written out, so that a name cannot drive a terminal.
std::string printable(const std::string& text);
/// The same for a message that may go on in indented lines, as one that shows a table's rows does.
std::string printable_lines(const std::string& text);

}  // namespace brink::detail
