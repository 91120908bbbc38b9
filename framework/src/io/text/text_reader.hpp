#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brink/io/read.hpp"
#include "io/bytes/input.hpp"
#include "io/ids/edge_sink.hpp"
#include "io/text/layout.hpp"
#include "io/text/parser.hpp"

namespace brink::io {

/// Reads the text files that make up one graph. Every member is collective.
class TextReader {
 public:
  TextReader(const Comm& comm, const ReadOptions& options) : comm_(comm), options_(options) {}

  void read(Input& input);
  /// `name` stands for all the files.
  GraphInput finish(const std::string& name);

 private:
  /// The entries of one file.
  struct Count {
    std::string file;
    std::optional<std::uint64_t> declared;
    std::uint64_t found;
  };

  void join(const Input& input, const Layout& layout);
  void read_rows(Input& input, const Layout& layout);
  void note_first_name(const Input& input, const RowParser& parser, std::uint64_t lines_before);
  void read_metis(Input& input, const Layout& layout);
  void check_counts() const;
  Dictionary number_vertices(const std::string& name);

  const Comm& comm_;
  const ReadOptions& options_;
  EdgeSink sink_;
  std::optional<Layout> layout_;  // Of the first file that has any rows.
  Note note_;
  IdOrigin id_origin_;
  bool saw_weight_ = false;
  std::vector<std::string> repeated_header_;  // Its names for the two ends.
  std::vector<Count> counts_;
};

}  // namespace brink::io
