#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brink/io/read.hpp"
#include "io/bytes/input.hpp"
#include "io/text/declared_counts.hpp"
#include "io/text/parse_body.hpp"

namespace brink::io {

/// Collective. Enough whole lines from the start to get past the comments and fill a sample.
std::string read_head(Input& input);

/// Reads the text files that make up one graph. Every member is collective.
class TextReader {
 public:
  TextReader(const Comm& comm, const ReadOptions& options);

  void read_edges(Input& input);
  /// After all the edges, whose ids help to tell what the file means.
  void read_vertices(Input& input);
  /// `name` stands for all the files.
  GraphInput finish(const std::string& name);

 private:
  /// The first file, if its format `needs_totals`.
  struct Unsettled {
    std::string head;
    std::string name;
    std::string suffix;
    std::uint64_t rows;
  };

  int threads() const { return static_cast<int>(outputs_.size()); }
  bool stores_weights() const { return outputs_[0].edges.weighted; }

  void join(const Input& input, const TextFormat& format);
  void check_body(const Input& input, const TextFormat& format, const ParsedBody& body);
  void detect_again(const Unsettled& file);
  template <class Test>
  bool any_edge_name(Test test);
  void number_vertices(const std::string& name, GraphInput& graph);
  Reading reading(const std::string& name) const;

  const Comm& comm_;
  const ReadOptions& options_;
  std::vector<ParserOutput> outputs_;  // One a thread.
  std::optional<TextFormat> first_;    // Of the first file that has any rows.
  std::optional<Unsettled> unsettled_;
  FileMetadata metadata_;
  IdOrigin id_origin_;
  std::vector<DeclaredCount> counts_;
  std::vector<std::string> repeated_header_;  // Its names for the two ends.
  std::string vertex_list_;                   // Its description.
  bool has_weights_ = false;
  bool all_are_streams_ = true;
};

}  // namespace brink::io
