#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/ids/edge_sink.hpp"
#include "io/text/parse/fast_row_parser.hpp"
#include "io/text/text_format.hpp"

namespace brink::io {

/// Consecutive numbers of a file that is one long array.
struct NumberRun {
  std::uint64_t first;  ///< The place of the first in the file.
  std::vector<std::uint64_t> numbers;
};

/// What one thread has parsed, from all the files. Threads share no cache line of it.
struct alignas(64) ParserOutput {
  EdgeSink edges;
  EdgeSink vertices;  ///< Those that are listed apart from the edges, each as a loop.
  std::vector<NumberRun> runs;
};

/// What a parser notices beside the edges.
struct Findings {
  FileMetadata metadata;         ///< From comments among the rows.
  bool repeated_header = false;  ///< Files that were joined repeat their header.
  bool saw_weight_key = false;   ///< In a Python dictionary.
  std::uint64_t imbalance = 0;   ///< Sums to zero if both ends list each edge of a METIS file.

  void merge(const Findings& other);
};

struct ParserSetup {
  const TextFormat& format;
  const ReadOptions& options;
  ParserOutput& output;
};

/// Turns the body of a text file into edges, a run of whole records at a time. A subclass for each
/// format says what a row means.
class alignas(64) Parser {
 public:
  explicit Parser(const ParserSetup& setup)
      : format_(setup.format), options_(setup.options), output_(setup.output) {}
  virtual ~Parser() = default;

  /// Throws BadLine, which is about the line after those that `lines` counts.
  void parse(std::string_view text);

  /// Where a row means something by its place in the file: the items, lines or numbers, in `text`.
  virtual std::optional<std::uint64_t> count_items(std::string_view /*text*/) const { return {}; }

  std::uint64_t lines = 0;
  std::uint64_t next_item = 0;  ///< The items in the file before the text to parse.
  Findings findings;

  struct Name {
    std::string text;
    std::uint64_t lines_before;
  };
  std::optional<Name> first_name;  ///< The first id that was no plain integer.

 protected:
  /// For a record that is neither empty nor a comment.
  virtual void parse_row(std::string_view row) = 0;
  virtual void parse_empty_row() {}

  /// The record without outer blanks, or nothing if it is a comment.
  std::optional<std::string_view> content_of(const Record& record) const;
  /// The vertex number for an index that counts from 1.
  VertexNumber parse_index(std::string_view word) const;
  /// Stores ids as integers while all are, and else as names.
  void add_ids(EdgeSink& sink, std::string_view source, std::string_view target, double weight);
  /// Refuses a field that stands for a missing value.
  void check_present(std::size_t field) const;

  const TextFormat& format_;
  const ReadOptions& options_;
  ParserOutput& output_;
  Fields fields_;
  std::optional<FastRowParser> fast_rows_;  ///< Tried before `parse_row`, if set.

 private:
  void parse_record(const Record& record);

  std::uint64_t slow_rows_ = 0;  // Since the last that `fast_rows_` took.
};

std::unique_ptr<Parser> make_parser(const EdgeTable& table, const ParserSetup& setup);
std::unique_ptr<Parser> make_parser(const CoordinateList& list, const ParserSetup& setup);
std::unique_ptr<Parser> make_parser(const MetisRows& rows, const ParserSetup& setup);
std::unique_ptr<Parser> make_parser(const AdjacencyRows& rows, const ParserSetup& setup);
std::unique_ptr<Parser> make_parser(const CsrArrays& arrays, const ParserSetup& setup);
std::unique_ptr<Parser> make_parser(const IdColumn& ids, const ParserSetup& setup);

/// The id in a row of a file of ids. Empty if the row has none, or is the header again.
std::string listed_id(const IdColumn& ids, std::string_view row, char separator, Fields& fields);

/// Collective. Turns the runs of numbers from a file of `CsrArrays` into edges.
void assemble_csr(const Comm& comm, const std::string& file, const TextFormat& format,
                  std::span<ParserOutput> outputs);

}  // namespace brink::io
