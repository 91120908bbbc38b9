#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/dictionary.hpp"

namespace brink {

/// Whole numbers. The largest value is an empty cell.
struct Integers {
  std::vector<std::uint64_t> values;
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
  std::variant<Integers, Reals, Vertices> cells;
};

/// Writes results as CSV, TSV or JSON Lines, by the suffix of the path. Collective, as OutputFile.
class TableWriter {
 public:
  TableWriter(const Comm& comm, const std::string& path, std::span<const std::string> inputs = {});
  ~TableWriter();
  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;

  /// Adds all ranks' rows, in the order of the ranks. Every call gives the same columns.
  void append(const Dictionary& ids, std::span<const Column> columns);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
