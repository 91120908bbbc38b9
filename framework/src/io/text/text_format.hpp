#pragma once

// What the start of a text file says about the rest: the result of detection, and all that a
// parser needs.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "io/text/file_metadata.hpp"
#include "io/text/lines.hpp"
#include "io/text/weights.hpp"

namespace brink::io {

/// A column that says what a row means.
struct MarkerColumn {
  enum class Kind {
    direction,  ///< Gephi's "Directed" or "Undirected".
    removal     ///< KONECT's +1 for an edge that is added, and -1 for one that is removed.
  };
  Kind kind;
  std::size_t column;
  std::string usual;  ///< The text of a row that is simply one edge.
};

/// A table with one edge a row, whose ids stand for themselves. Columns count from 0.
struct EdgeTable {
  std::vector<std::string> header;  ///< Empty if the file has no header row.
  std::size_t width = 0;            ///< The fields of a regular row.
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  DecimalMark decimal_mark = DecimalMark::point;
  /// If the third field is a Python dictionary, the key of the weight in it.
  std::optional<std::string> weight_key;
  std::optional<MarkerColumn> marker;

  bool bipartite = false;    ///< The two columns count their vertices separately.
  bool like_ids = false;     ///< In the first rows, both ends are numbers or both are names.
  bool literal_ids = false;  ///< NA and NULL are names, not missing values.
  /// Below a header, a column of numbers that a separator inside a name would shift.
  std::optional<std::size_t> number_column;
  bool thousands_possible = false;  ///< A row wider than the header may hold an id like 1,003.
};

/// Matrix Market, DIMACS and PACE: two indices from 1 a row, and perhaps a weight.
struct CoordinateList {
  std::string tag;          ///< The word before each entry, if any.
  std::size_t numbers = 2;  ///< The least that an entry has.
  bool skew = false;        ///< The mirrored arc has the opposite weight.
};

/// METIS: line i lists the neighbours of vertex i.
struct MetisRows {
  std::size_t vertex_fields = 0;  ///< Size and weights, before the neighbours.
};

/// A vertex and its neighbours a row.
struct AdjacencyRows {
  std::size_t first_neighbour = 1;  ///< SIF has the kind of relation before it.
  bool any_punctuation = false;     ///< Commas, brackets and the like all separate, as blanks do.
  bool colon = false;               ///< A colon follows the vertex.
};

/// Ligra's AdjacencyGraph: the offsets of a CSR matrix, its columns, and perhaps its weights.
struct CsrArrays {};

/// A table that lists vertices.
struct IdColumn {
  std::size_t column = 0;
  std::optional<std::string> json_key;  ///< In place of the column, in JSON Lines.
  std::string heading;                  ///< Empty if there is no header.
  std::string header_row;               ///< To skip where it repeats. Empty if it could be an id.
  /// The first id, if nothing shows that its row is not a header.
  std::optional<std::string> possible_heading;
  bool guarded = false;  ///< An apostrophe before a formula is not part of the id.
};

struct Direction {
  bool directed;
  std::string reason;  ///< Follows "because".
};

struct ValueRange {
  double least;
  double greatest;

  double width() const { return greatest - least; }
};

/// What the first rows of a table cannot show.
struct BodyTotals {
  std::uint64_t rows = 0;  ///< In the first shard.
  /// Of the sources and of the targets in all shards, if those are integers.
  std::optional<std::pair<ValueRange, ValueRange>> ends;
};

struct TextFormat {
  std::variant<EdgeTable, CoordinateList, MetisRows, AdjacencyRows, CsrArrays, IdColumn> rows;
  std::string description;
  Dialect dialect;
  TextPosition body;      ///< Where the first entry begins.
  bool is_empty = false;  ///< The start of the file has no row at all.
  bool has_weights = false;

  std::optional<Direction> direction;  ///< If the file says.
  bool mirrored = false;               ///< The format itself makes an entry stand for both arcs.

  std::optional<std::uint64_t> vertices;  ///< Declared, so that ids are indices.
  std::optional<std::uint64_t> entries;   ///< Declared.
  bool needs_totals = false;  ///< Detection must run again, with the BodyTotals of this reading.
  FileMetadata metadata;
};

}  // namespace brink::io
