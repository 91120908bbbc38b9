#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/dictionary.hpp"

namespace brink {

/// Whole numbers. The largest value is an empty cell.
struct Integers {
  std::vector<std::uint64_t> values;
};
/// Whole numbers, none of which is an empty cell.
struct SignedIntegers {
  std::vector<std::int64_t> values;
};
/// Written in the shortest form that reads back exactly. Infinity or NaN is an empty cell.
struct Reals {
  std::vector<double> values;
};
/// Written as the user's ids. `no_vertex_number` is an empty cell.
struct Vertices {
  std::vector<VertexNumber> values;
};

struct Column {
  std::string name;
  std::variant<Integers, Reals, Vertices, SignedIntegers> cells;
};

/// In CSV and TSV, a guard is an apostrophe before a name that a spreadsheet would run as a
/// formula.
enum class IdSpelling { guarded, exact };

/// The name for which `cell` stands, if it was written with IdSpelling::guarded.
std::string_view without_guard(std::string_view cell);

/// Writes results as CSV, TSV or JSON Lines, by the suffix of the path. Collective, as OutputFile.
class TableWriter {
 public:
  TableWriter(const Comm& comm, const std::string& path, IdSpelling spelling = IdSpelling::guarded,
              const std::string& permissions_of = {});
  ~TableWriter();
  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;

  /// Adds all ranks' rows, in the order of the ranks. Every call gives the same columns.
  void append(const Dictionary& ids, std::span<const Column> columns);
  void commit();
  /// How many different ids have been given a guard.
  std::uint64_t guarded_ids() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
