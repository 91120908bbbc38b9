#include "brink/io/table_writer.hpp"

#include <cmath>

#include "brink/io/output_file.hpp"
#include "brink/profile/region.hpp"
#include "io/string_utils.hpp"
#include "io/write/cells.hpp"
#include "io/write/paths.hpp"
#include "io/write/rounds.hpp"

namespace brink {
namespace {

using io::Style;
using io::Text;

/// One column's cells in this rank's batch.
using Batch = std::variant<std::vector<std::uint64_t>, std::vector<std::int64_t>,
                           std::vector<double>, io::IdCells>;

Style style_of(const std::string& path) {
  io::refuse_misleading_name(path, {".csv", ".tsv", ".tab", ".jsonl", ".ndjson"},
                             "end the name in .csv, .tsv or .jsonl");
  const std::string suffix = io::suffix_of(path);
  if (io::is_one_of(suffix, {".jsonl", ".ndjson"})) return Style::json;
  return io::is_one_of(suffix, {".tsv", ".tab"}) ? Style::tsv : Style::csv;
}

std::size_t rows_of(const Column& column) {
  return std::visit([](const auto& cells) { return cells.values.size(); }, column.cells);
}

/// False if the cell is empty.
bool put_cell(Text& text, const Batch& batch, std::size_t row, Style style) {
  if (const auto* integers = std::get_if<std::vector<std::uint64_t>>(&batch)) {
    if ((*integers)[row] == std::numeric_limits<std::uint64_t>::max()) return false;
    text.put_integer((*integers)[row]);
  } else if (const auto* whole = std::get_if<std::vector<std::int64_t>>(&batch)) {
    text.put_signed((*whole)[row]);
  } else if (const auto* reals = std::get_if<std::vector<double>>(&batch)) {
    if (!std::isfinite((*reals)[row])) return false;
    text.put_real((*reals)[row]);
  } else {
    const auto& ids = std::get<io::IdCells>(batch);
    if (ids.is_empty(row)) return false;
    ids.put(text, row, style);
  }
  return true;
}

}  // namespace

struct TableWriter::State {
  Comm comm;
  Style style;
  io::Guards guards;
  OutputFile file;
  std::vector<std::string> leads{};  // What comes before each cell of a row.

  void begin(std::span<const Column> columns) {
    Text header;
    for (const Column& column : columns) {
      Text lead;
      if (style == Style::json) {
        lead.put(leads.empty() ? '{' : ',');
        lead.put_name(column.name, style);
        lead.put(':');
      } else if (!leads.empty()) {
        lead.put(static_cast<char>(style));
      }
      leads.emplace_back(lead.view());
      header.put(lead.view());
      header.put_name(column.name, style, guards.enabled() && io::needs_guard(column.name));
    }
    header.put('\n');
    if (style != Style::json) file.append(comm.is_root() ? header.view() : "");
  }

  void put_row(Text& text, std::span<const Batch> batches, std::size_t row) const {
    for (std::size_t column = 0; column < batches.size(); ++column) {
      for (const char c : leads[column]) text.put(c);
      if (!put_cell(text, batches[column], row, style) && style == Style::json) text.put("null");
    }
    if (style == Style::json) text.put('}');
    text.put('\n');
  }
};

std::string_view without_guard(std::string_view cell) {
  return io::has_guard(cell) ? cell.substr(1) : cell;
}

TableWriter::TableWriter(const Comm& comm, const std::string& path, IdSpelling spelling,
                         const std::string& permissions_of) {
  const Style style = style_of(path);
  state_.reset(new State{comm, style, {style, spelling}, OutputFile(comm, path, permissions_of)});
}

TableWriter::~TableWriter() = default;

void TableWriter::append(const Dictionary& ids, std::span<const Column> columns) {
  const Region region("write");
  State& state = *state_;
  if (columns.empty()) return;
  if (state.leads.empty()) state.begin(columns);
  const auto is_odd = [&](const Column& column) { return rows_of(column) != rows_of(columns[0]); };
  if (state.comm.any(columns.size() != state.leads.size() ||
                     std::ranges::any_of(columns, is_odd))) {
    throw Error("a table needs the same columns each time, all of one length");
  }

  Text text;
  for (io::Rounds rounds(state.comm, rows_of(columns[0])); rounds.more(); rounds.advance()) {
    std::vector<Batch> batches;
    std::size_t rows = 0;
    const auto add_batch = [&]<class Cells>(const Cells& cells) {
      auto values =
          rounds.scatter(std::span(cells.values).subspan(rounds.offset(), rounds.count()));
      rows = values.size();
      if constexpr (std::is_same_v<Cells, Vertices>) {
        batches.emplace_back(io::IdCells(ids, std::move(values), state.guards));
      } else {
        batches.emplace_back(std::move(values));
      }
    };
    for (const Column& column : columns) std::visit(add_batch, column.cells);
    text.clear();
    for (std::size_t row = 0; row < rows; ++row) state.put_row(text, batches, row);
    state.file.append(text.view());
  }
}

void TableWriter::commit() {
  const Region region("write");
  state_->file.commit();
}

std::uint64_t TableWriter::guarded_ids() const { return state_->guards.count(state_->comm); }

}  // namespace brink
