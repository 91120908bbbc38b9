#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/ids/edge_sink.hpp"
#include "io/text/layout.hpp"
#include "io/text/plain_rows.hpp"

namespace brink::io {

/// Turns the body of a text file into edges, a run of whole records at a time.
class Parser {
 public:
  Parser(const Layout& layout, const ReadOptions& options, EdgeSink& sink)
      : layout_(layout), options_(options), sink_(sink) {}
  virtual ~Parser() = default;

  /// Throws BadLine, which is about the line after those that `lines` counts.
  virtual void parse(std::string_view text) = 0;

  std::uint64_t lines = 0;

 protected:
  /// The vertex number for an index that counts from 1.
  VertexNumber parse_index(std::string_view word) const;

  const Layout& layout_;
  const ReadOptions& options_;
  EdgeSink& sink_;
};

/// For every format with one edge a row.
class RowParser final : public Parser {
 public:
  RowParser(const Layout& layout, const ReadOptions& options, EdgeSink& sink);
  void parse(std::string_view text) override;

  Note note;                    ///< From comments among the rows.
  bool skipped_header = false;  ///< Files that were joined repeat their header.
  bool saw_weight = false;      ///< In a Python dictionary.

  struct Name {
    std::string text;
    std::uint64_t lines_before;
  };
  std::optional<Name> first_name;  ///< The first id that was no plain integer.

 private:
  void parse_record(const Record& record);
  void add_entry();
  void add_list_row();
  bool repeats_header(std::string_view source, std::string_view target) const;
  void check_names(std::string_view source, std::string_view target) const;
  bool name_seems_split() const;
  void check_thousands() const;
  double list_weight();

  PlainRows plain_rows_;
  std::uint64_t misses_ = 0;  // Rows since the last plain one.
  Fields fields_;
};

/// For METIS, where the place of a line tells its vertex.
class MetisParser final : public Parser {
 public:
  using Parser::Parser;
  void parse(std::string_view text) override;

  /// The lines of `text` that stand for a vertex.
  static std::uint64_t count_vertices(std::string_view text);

  VertexNumber next_vertex = 0;
  /// Sums to zero over all ranks if both ends list each edge.
  std::uint64_t imbalance = 0;

 private:
  void parse_vertex(std::string_view line);
};

}  // namespace brink::io
