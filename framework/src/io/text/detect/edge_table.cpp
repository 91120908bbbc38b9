// Detects a table with one edge a row: its comments, dialect, title, header and columns, in turn.

#include <algorithm>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/dialect.hpp"
#include "io/text/detect/header.hpp"
#include "io/text/detect/rival_columns.hpp"
#include "io/text/detect/schema.hpp"

namespace brink::io {
namespace {

/// What the comments at the top say, beyond what TextFormat holds.
struct Collection {
  std::string name;  // "SNAP", "KONECT", or empty.
  bool bipartite = false;
  bool dynamic = false;
};

Collection read_comments(Lines lines, TextFormat& format) {
  Collection collection;
  while (lines.next_content() && (lines.text()[0] == '#' || lines.text()[0] == '%')) {
    const std::string comment = lower_case(lines.text().substr(1));
    std::string_view rest = comment;
    // A spreadsheet pads every line with separators.
    rest = rest.substr(0, rest.find_last_not_of(known_separators) + 1);
    const std::string_view first = take_word(rest);
    const std::string_view second = take_word(rest);
    if (format.metadata.read(lines.text())) continue;
    if (lines.text()[0] == '%' && collection.name.empty() &&
        is_one_of(first, {"sym", "asym", "bip"})) {
      collection = {"KONECT", first == "bip", second == "dynamic"};
      format.direction = {first == "asym", fmt::format("the KONECT header says {}", first)};
    } else if (collection.name == "KONECT" && !format.entries && to_integer(second)) {
      format.entries = to_integer(first);
    } else if (is_one_of(first, {"directed", "undirected"}) && !format.direction &&
               (second.empty() || second.starts_with("graph") || second.starts_with("network"))) {
      collection.name = "SNAP";
      format.direction = {first == "directed", fmt::format("the header says {}", first)};
    } else if (first == "nodes:" && take_word(rest) == "edges:") {
      collection.name = "SNAP";
      format.entries = to_integer(take_word(rest));
    }
  }
  return collection;
}

/// The names in the comment just above the first row, if it is a header behind a comment mark.
std::vector<std::string> commented_header(Lines lines, const Row& first, char separator,
                                          const ReadOptions& options) {
  std::string_view comment;
  while (lines.next_content() && lines.number() < first.place.number()) comment = lines.text();
  if (!comment.starts_with('#') && !comment.starts_with('%')) return {};
  const auto rows = sample(Lines(comment.substr(1)), {separator});
  if (rows.empty() || rows[0].width != first.width) return {};
  const std::vector<std::string>& names = rows[0].cells;
  if (options_name_any(names, options)) return names;
  // A remark can have as many words as there are columns, and an edge can be commented out.
  const auto is_word = [](const std::string& cell) { return kind_of(cell) == CellKind::word; };
  const bool is_header = named_ends(names) || (separator != blanks && names.size() > 2);
  return is_header && std::ranges::all_of(names, is_word) ? names : std::vector<std::string>();
}

/// R writes no name above its row names. It quotes them, even where they are numbers.
bool has_row_names(const Row& header, const Columns& data) {
  const auto is_quoted_before_number = [](const Row& row) {
    return row.quoted[0] && !row.quoted[1];
  };
  return !data.rows().empty() && data.narrowest() == header.width + 1 &&
         data.widest() == header.width + 1 && data.is_unique(0) &&
         (std::ranges::all_of(data.rows(), is_quoted_before_number) ||
          (data.is_increasing(0) && data.kind(1) == CellKind::word &&
           data.kind(2) == CellKind::word));
}

class EdgeTableDetector {
 public:
  EdgeTableDetector(const Head& head, const ReadOptions& options, const TextFormat* earlier)
      : head_(head),
        options_(options),
        earlier_(earlier ? std::get_if<EdgeTable>(&earlier->rows) : nullptr),
        lines_(head.text) {}

  TextFormat run() {
    const std::optional<char> declared = take_declared_separator(lines_);
    collection_ = read_comments(lines_, format_);
    detect_dialect(declared);
    const std::vector<Row> all = sample(lines_, format_.dialect);
    format_.is_empty = all.empty();
    format_.body = lines_.end();
    if (format_.is_empty) return format_;

    rows_ = all;
    try {
      if (!format_.metadata.exact)
        rows_ = rows_.subspan(count_title_rows(all, numbered_ends(), options_));
      detect_columns(rows_.size() < all.size());
    } catch (const BadLine& fault) {
      fault.refuse_at(head_.name, rows_[0].place.number());
    }
    return format_;
  }

 private:
  bool is_konect() const { return collection_.name == "KONECT"; }

  void detect_dialect(std::optional<char> declared) {
    const bool is_csv = options_.format == "csv" || head_.suffix == ".csv";
    const char expected = is_csv ? ',' : head_.suffix == ".tsv" ? '\t' : blanks;
    const char separator = declared                                ? *declared
                           : is_konect() || format_.metadata.exact ? blanks
                           : options_.format == "tsv" ? '\t'
                                                      : find_separator(lines_, expected);
    format_.dialect = {separator,
                       is_konect() ? Comments::marks : find_comment_style(lines_, separator)};
    format_.description =
        collection_.name.empty() ? table_name(separator) : collection_.name + " edge list";
    is_spreadsheet_ = expected != blanks || options_.format == "tsv" ||
                      (separator != blanks && separator != '\t');
  }

  /// The ends, as far as they are known before the header is.
  Ends numbered_ends() const {
    return {to_integer(options_.source_column).value_or(1) - 1,
            to_integer(options_.target_column).value_or(2) - 1};
  }

  RowVerdict first_row_verdict(Ends ends) const {
    const Row& first = rows_[0];
    if (format_.metadata.exact) return {RowKind::edge, "a note says so"};
    if (FileMetadata().read(first.cells.back())) return {RowKind::header, "it ends with a note"};
    if (options_.header) return {*options_.header ? RowKind::header : RowKind::edge, "as asked"};
    if (earlier_ && !earlier_->header.empty() && first.cells == earlier_->header) {
      return {RowKind::header, "an earlier shard has the same"};
    }
    const RowVerdict verdict = judge_first_row(rows_, ends, options_);
    if (verdict.kind == RowKind::header || verdict.kind == RowKind::edge) return verdict;
    if (earlier_ && is_vertex_key_name(first[0])) return {RowKind::header, "it names vertices"};
    if (earlier_ || is_konect()) return {RowKind::edge, "it continues a table"};
    return verdict;
  }

  /// People save spreadsheets with a header more often than not, and other lists without one.
  bool needs_option(RowKind kind) const {
    return kind == RowKind::ambiguous || (kind == RowKind::unknown && is_spreadsheet_);
  }

  TableSample sample_below(bool has_header) {
    const Row& first = rows_[0];
    const char separator = format_.dialect.separator;
    TableSample table{
        Columns(rows_.subspan(has_header ? 1 : 0)), {}, false, first.width, separator};
    format_.body = has_header ? first.place.end() : first.place.start();
    if (!has_header) {
      table.names = commented_header(lines_, first, separator, options_);
      table.names_are_comment = !table.names.empty();
      return table;
    }
    // A size line names nothing.
    if (!std::ranges::all_of(first.cells, is_integer)) table.names = first.cells;
    if (format_.metadata.read(first.cells.back())) table.names.pop_back();
    const bool adds_column = !table.names.empty() && has_row_names(first, table.data);
    if (adds_column) table.names.insert(table.names.begin(), "");
    if (!table.data.rows().empty() &&
        (adds_column || table.names.empty() ||
         (separator == blanks && table.data.widest() < first.width))) {
      table.width = table.data.rows()[0].width;
    }
    return table;
  }

  /// Adds the options for these ends, with --header or --no-header where they would be needed too.
  void advise_ends(Ends ends, std::vector<Advice>& advice) const {
    const std::string condition = fmt::format("each row is an edge from column {} to column {}",
                                              ends.source + 1, ends.target + 1);
    const std::string options =
        fmt::format("--source-column {} --target-column {}", ends.source + 1, ends.target + 1);
    if (!needs_option(first_row_verdict(ends).kind)) return advice.push_back({condition, options});
    advice.push_back({condition, options + " --no-header"});
    advice.push_back({"so, but for a header in the first row", options + " --header"});
  }

  Doubt header_doubt(std::string_view reason) const {
    return {fmt::format("{} may be a header or an edge: {}", shown(rows_[0].place.text()), reason),
            {{"the first row is no edge", "--header"}, {"it is an edge", "--no-header"}}};
  }

  [[noreturn]] void refuse_with(const Doubt& doubt) const {
    refuse(head_.name, "{}", explain(doubt, rows_));
  }

  void check_ends(EndsGuess guess) {
    // These marks belong to formats that fix their columns.
    if (is_konect() || format_.entries || format_.metadata.exact) return;
    guess.totals = head_.totals;
    format_.needs_totals = has_integer_rivals(guess);
    if (auto found = find_doubt(guess)) {
      for (const Ends ends : found->choices) advise_ends(ends, found->doubt.advice);
      refuse_with(found->doubt);
    }
  }

  void detect_columns(bool has_title) {
    const RowVerdict verdict = first_row_verdict(numbered_ends());
    if (verdict.kind == RowKind::ambiguous) refuse_with(header_doubt(verdict.reason));
    const bool names_ends =
        is_column_name(options_.source_column) || is_column_name(options_.target_column);
    const bool has_header =
        verdict.kind == RowKind::header ||
        (verdict.kind == RowKind::unknown && names_ends &&
         commented_header(lines_, rows_[0], format_.dialect.separator, options_).empty());
    TableSample sample = sample_below(has_header);

    EdgeTable table;
    if (earlier_ && sample.names.empty() && (!earlier_->header.empty() || names_ends)) {
      table = *earlier_;  // Only the first piece of a file that was cut up has the header.
      const bool chosen = !options_.source_column.empty() && !options_.target_column.empty();
      check_ends({sample.data,
                  {},
                  {table.source, table.target},
                  chosen ? Evidence::options : Evidence::earlier_shard,
                  earlier_});
    } else {
      const EndsGuess guess = choose_ends(sample, options_, earlier_);
      check_ends(guess);
      if (sample.names.empty() && needs_option(verdict.kind))
        refuse_with(header_doubt(verdict.reason));
      table = choose_schema(sample, guess.ends, options_);
    }
    apply_marks(table);
    format_.has_weights = shows_weights(sample, table);
    if (!has_header) check_size_line();

    std::string& words = format_.description;
    words += ", " + describe_columns(sample, table, options_);
    if (has_title) words += fmt::format(", title skipped above line {}", rows_[0].place.number());
    words += has_header ? ", one header row" : ", no header row";
    if (sample.names.empty() && verdict.kind == RowKind::unknown) {
      words += fmt::format(" ({} is taken as an edge)", shown(rows_[0].place.text()));
    }
    if (table.bipartite) words += ", bipartite with ids left:N and right:N";
    format_.rows = std::move(table);
  }

  /// What the comments, the note and a column of directions add to the schema.
  void apply_marks(EdgeTable& table) {
    table.bipartite = collection_.bipartite;
    table.literal_ids |= format_.metadata.exact;
    if (table.marker && table.marker->kind == MarkerColumn::Kind::direction) {
      format_.direction = {
          lower_case(table.marker->usual) == "directed",
          fmt::format("column {} says {}", table.marker->column + 1, table.marker->usual)};
    }
    if (collection_.dynamic) {
      table.marker = {MarkerColumn::Kind::removal, 2, rows_[0][2] == "1" ? "1" : "+1"};
      if (options_.weight_column.empty()) table.weight.reset();
    }
  }

  /// A size line as wide as the other rows shows only once they have been counted.
  void check_size_line() {
    constexpr std::uint64_t fewest_edges = 3;  // Fewer match too often by chance.
    const bool is_settled = options_.header || earlier_ || !collection_.name.empty() ||
                            format_.metadata.exact || !options_.source_column.empty();
    const auto edges = edges_in_size_line(rows_);
    if (is_settled || !edges || *edges < fewest_edges) return;
    format_.needs_totals = true;
    if (head_.totals != nullptr && head_.totals->rows == *edges + 1) {
      refuse_with(header_doubt("it looks like a size line, as that many rows follow"));
    }
  }

  const Head& head_;
  const ReadOptions& options_;
  const EdgeTable* earlier_;
  Lines lines_;
  Collection collection_;
  bool is_spreadsheet_ = false;
  std::span<const Row> rows_;  // From the first row below any title.
  TextFormat format_;
};

}  // namespace

TextFormat detect_edge_table(const Head& head, const ReadOptions& options,
                             const TextFormat* earlier) {
  return EdgeTableDetector(head, options, earlier).run();
}

}  // namespace brink::io
