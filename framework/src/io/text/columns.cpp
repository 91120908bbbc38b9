// Finds an edge list's title and header, and the columns to read.

#include <algorithm>
#include <set>

#include "io/refuse.hpp"
#include "io/text/sample.hpp"
#include "io/text/weights.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

class ColumnChooser {
 public:
  ColumnChooser(const ReadOptions& options, const Layout* earlier, Layout& layout,
                std::span<const Row> rows)
      : options_(options), earlier_(earlier), layout_(layout), rows_(rows) {}

  /// Returns the words that describe the choices. Throws BadLine about `line()`.
  std::string run(bool is_spreadsheet) {
    const std::size_t titles = count_titles();
    rows_ = rows_.subspan(titles);
    const Row& first = rows_[0];
    line_ = first.place.number();
    layout_.width = first.width;
    const RowKind kind = kind_of_first_row(is_spreadsheet);
    if (kind == RowKind::header) {
      layout_.header = first.cells;
      if (layout_.note.read(first.cells.back())) layout_.header.pop_back();
      first.place.start_body_after(layout_);
      rows_ = rows_.subspan(1);
      choose_named_columns(first);
      layout_.number_column = number_column();
      layout_.thousands_possible = thousands_possible();
    } else {
      first.place.start_body_here(layout_);
      choose_bare_columns();
    }
    if (layout_.source == layout_.target) throw BadLine("source and target are the same column");
    if (kind == RowKind::header && options_.weight_column.empty() &&
        (layout_.weight == layout_.source || layout_.weight == layout_.target))
      layout_.weight.reset();
    layout_.decimal_mark = decimal_mark();
    return describe(kind, titles);
  }

  std::uint64_t line() const { return line_; }

 private:
  static bool is_name(const std::string& option) { return !option.empty() && !to_integer(option); }

  /// Without a header, only a number can choose a column.
  static std::size_t numbered(const std::string& option, std::size_t usual) {
    return to_integer(option).value_or(usual + 1) - 1;
  }

  RowKind judge(std::span<const Row> rows) const {
    for (const std::string& option :
         {options_.source_column, options_.target_column, options_.weight_column}) {
      if (is_name(option) && find_column(rows[0].cells, option)) return RowKind::header;
    }
    return kind_of_first(rows, numbered(options_.source_column, 0),
                         numbered(options_.target_column, 1));
  }

  /// Rows above the table: those with one cell of text, and any that a gap or another width sets
  /// apart from a header below.
  std::size_t count_titles() const {
    const auto filled = [](const Row& row) {
      return row.cells.size() - std::ranges::count(row.cells, "");
    };
    std::size_t lone = 0;
    while (lone + 1 < std::min<std::size_t>(rows_.size(), 10) && filled(rows_[lone]) == 1 &&
           !is_integer(rows_[lone].cells.back()))
      ++lone;
    if (options_.header == false || layout_.note.exact) return 0;
    if (named_ends(rows_[lone])) return lone;
    for (std::size_t at = lone + 1; at < std::min(rows_.size(), lone + 10); ++at) {
      const Row& above = rows_[at - 1];
      if (is_integer(above[0]) && is_integer(above[1])) break;
      const bool apart =
          rows_[at].after_gap || std::ranges::none_of(rows_.first(at), [&](const Row& row) {
            return filled(row) == filled(rows_[at]);
          });
      if (apart && filled(rows_[at]) > 1 && judge(rows_.subspan(at)) == RowKind::header) return at;
    }
    return lone;
  }

  RowKind kind_of_first_row(bool is_spreadsheet) const {
    if (layout_.note.exact) return RowKind::edge;
    if (Note().read(rows_[0].cells.back())) return RowKind::header;
    if (options_.header) return *options_.header ? RowKind::header : RowKind::edge;
    if (earlier_ && !earlier_->header.empty() && rows_[0][0] == earlier_->header[0] &&
        rows_[0].cells.size() >= earlier_->header.size() &&
        std::equal(earlier_->header.begin(), earlier_->header.end(), rows_[0].cells.begin())) {
      return RowKind::header;
    }
    const RowKind kind = rows_[0].cells.size() < 2 ? RowKind::edge : judge(rows_);
    if (kind != RowKind::unclear) return kind;
    if (earlier_) return RowKind::edge;
    if (is_name(options_.source_column) || is_name(options_.target_column)) return RowKind::header;
    if (!is_spreadsheet && !named_ends(rows_[0])) return RowKind::unclear;
    throw BadLine("{} may be a header or an edge: give --header or --no-header",
                  shown(rows_[0].place.text()));
  }

  static std::optional<std::size_t> find_column(std::span<const std::string> header,
                                                const std::string& name) {
    auto found = std::ranges::find(header, name);
    if (found == header.end()) {
      found = std::ranges::find_if(header, [&](const std::string& cell) {
        return lower_case(trimmed(cell)) == lower_case(name);
      });
    }
    if (found == header.end()) return std::nullopt;
    if (std::ranges::count(header, *found) > 1)
      throw BadLine("two columns are named {}", shown(name));
    return found - header.begin();
  }

  std::size_t column(const std::string& option, std::size_t usual) const {
    if (option.empty()) return usual;
    if (const auto number = to_integer(option)) {
      if (*number >= 1 && *number <= layout_.width) return *number - 1;
      throw BadLine("there is no column {}: the columns are 1 to {}", option, layout_.width);
    }
    if (const auto found = find_column(layout_.header, option)) return *found;
    throw BadLine("no column is named {}: the first row is {}", shown(option), shown(first_text_));
  }

  /// Columns that the options leave open are the usual ones, where those are still free.
  void choose_ends(std::size_t source, std::size_t target) {
    layout_.source = column(options_.source_column, source);
    layout_.target = column(options_.target_column, target);
    if (layout_.source != layout_.target) return;
    if (options_.source_column.empty()) layout_.source = target;
    if (options_.target_column.empty()) layout_.target = source;
  }

  /// Columns at the left that are empty, as where a table begins in column B.
  std::size_t margin() const {
    std::size_t empty = 0;
    while (!rows_.empty() &&
           std::ranges::all_of(rows_, [&](const Row& row) { return row[empty].empty(); }))
      ++empty;
    return empty;
  }

  std::optional<std::size_t> usual_weight() const {
    for (const char* name : {"weight", "weights", "edgeweight", "cost", "distance", "length"}) {
      for (const std::string& cell : layout_.header) {
        if (plain_name(cell.substr(0, cell.find_first_of("(["))) == name)
          return find_column(layout_.header, cell);
      }
    }
    return std::nullopt;
  }

  void choose_named_columns(const Row& header) {
    first_text_ = header.place.text();
    layout_.weight =
        options_.weight_column.empty() ? usual_weight() : column(options_.weight_column, 0);

    const auto ends = named_ends(header);
    if (ends) {
      for (const std::size_t end : {ends->first, ends->second}) {
        // Refuses a name that two columns have.
        if (options_.source_column.empty()) find_column(layout_.header, header.cells[end]);
      }
      return choose_ends(ends->first, ends->second);
    }
    std::vector<std::size_t> usable;
    for (std::size_t i = 0; i < layout_.header.size(); ++i) {
      const std::string name = plain_name(header[i]);
      if (!is_one_of(name, {"", "unnamed0", "index", "weight"})) usable.push_back(i);
    }
    const bool chosen = !options_.source_column.empty() && !options_.target_column.empty();
    if (!chosen && usable.size() > 2 &&
        is_one_of(plain_name(header[usable[0]]), {"id", "edge", "edgeid", "row", "no"})) {
      throw BadLine(
          "cannot tell which columns of {} are the ends of an edge: give --source-column "
          "and --target-column",
          shown(first_text_));
    }
    if (!chosen) refuse_other_tables(header, usable.size());
    usable.size() < 2 ? choose_ends(0, 1) : choose_ends(usable[0], usable[1]);
  }

  void refuse_other_tables(const Row& header, std::size_t usable_columns) const {
    if (usable_columns < 2 &&
        (plain_name(header[0]) == "weight" || plain_name(header[1]) == "weight")) {
      throw BadLine("{} has no two columns for the ends of an edge", shown(first_text_));
    }
    const std::size_t shared = std::min(rows_.size(), header.cells.size() - 1);
    bool is_matrix = header[0].empty() && shared >= 3;
    for (std::size_t i = 0; i < shared; ++i) is_matrix &= rows_[i][0] == header[i + 1];
    if (is_matrix) {
      throw BadLine(
          "the rows and columns have the same names, like an adjacency matrix: save it as a list "
          "of edges, or give --source-column and --target-column if it is one");
    }
  }

  std::optional<std::size_t> number_column() const {
    if (layout_.syntax.separator == blanks) return std::nullopt;
    for (auto i = std::max(layout_.source, layout_.target) + 1; i < layout_.header.size(); ++i) {
      const auto numbers =
          std::ranges::count_if(rows_, [&](const Row& row) { return to_real(row[i]).has_value(); });
      if (2 * numbers >= std::ssize(rows_)) return i;
    }
    return std::nullopt;
  }

  /// Where every row is wider than the header, only a group like 003 speaks against an extra
  /// column.
  bool thousands_possible() const {
    if (layout_.syntax.separator != ',' || !options_.source_column.empty()) return false;
    return std::ranges::any_of(rows_, [&](const Row& row) {
      const std::string_view group = row[layout_.source + 1];
      return row.cells.size() <= layout_.width ||
             (are_thousands(row[layout_.source], group) && group[0] == '0');
    });
  }

  void choose_bare_columns() {
    first_text_ = rows_[0].place.text();
    if (earlier_ &&
        !earlier_->header.empty()) {  // Only the first piece of a cut file has the header.
      layout_.header = earlier_->header;
      layout_.source = earlier_->source;
      layout_.target = earlier_->target;
      layout_.weight = earlier_->weight;
      layout_.width = earlier_->width;
      layout_.number_column = earlier_->number_column;
      layout_.thousands_possible = earlier_->thousands_possible;
      return;
    }
    const std::size_t left = margin();
    choose_ends(left, left + 1);
    layout_.attributes = rows_[0].cells.size() > 2 && rows_[0].cells.back().starts_with('{');
    if (options_.source_column.empty() && !layout_.attributes) refuse_adjacency_lists();

    const std::size_t third = left + 2;
    if (layout_.attributes) {
      layout_.weight = 2;
      if (is_name(options_.weight_column)) layout_.weight_key = options_.weight_column;
      layout_.weight_key_seen = std::ranges::any_of(rows_, [&](const Row& row) {
        return row.cells.back().starts_with('{') &&
               find_attribute(row.cells.back(), layout_.weight_key);
      });
      if (!layout_.weight_key_seen && !options_.weight_column.empty())
        throw BadLine("no attribute is named {}", shown(options_.weight_column));
    } else if (!options_.weight_column.empty()) {
      layout_.weight = column(options_.weight_column, third);
    } else if (third != layout_.source && third != layout_.target &&
               std::ranges::any_of(rows_,
                                   [&](const Row& row) { return looks_like_weight(row[third]); })) {
      layout_.weight = third;
    }
  }

  DecimalMark decimal_mark() const {
    if (!layout_.weight) return DecimalMark::point;
    const auto seen = [&](char mark) {
      return std::ranges::any_of(
          rows_, [&](const Row& row) { return shows_decimal_mark(row[*layout_.weight], mark); });
    };
    if (seen(',')) return DecimalMark::comma;
    return layout_.syntax.separator == ';' && !seen('.') ? DecimalMark::unknown
                                                         : DecimalMark::point;
  }

  void refuse_adjacency_lists() const {
    std::set<std::size_t> widths;
    for (const Row& row : rows_) {
      if (!std::ranges::all_of(row.cells, is_integer)) return;
      widths.insert(row.width);
    }
    if (widths.size() < 3 || *widths.rbegin() < 4) return;
    throw BadLine(
        "the rows have from {} to {} numbers, like lists of neighbours: give --format "
        "metis, or --source-column 1 if each row is one edge",
        *widths.begin(), *widths.rbegin());
  }

  std::string describe(RowKind kind, std::size_t titles) const {
    const auto label = [&](std::size_t i) {
      return i < layout_.header.size() && is_text(layout_.header[i]) &&
                     shown(layout_.header[i]).size() == layout_.header[i].size() + 2 &&
                     !layout_.header[i].empty()
                 ? layout_.header[i]
                 : fmt::to_string(i + 1);
    };
    std::string words =
        fmt::format("columns {} and {}", label(layout_.source), label(layout_.target));
    if (layout_.weight) words += ", weights from column " + label(*layout_.weight);
    if (!layout_.weight && options_.weights != Weights::ignore) words += ", no weight column";
    if (titles > 0) words += fmt::format(", title skipped above line {}", line_);
    words += kind == RowKind::header ? ", one header row" : ", no header row";
    if (kind == RowKind::unclear)
      words += fmt::format(" ({} is taken as an edge)", shown(first_text_));
    return words;
  }

  const ReadOptions& options_;
  const Layout* earlier_;
  Layout& layout_;
  std::span<const Row> rows_;
  std::string_view first_text_;
  std::uint64_t line_ = 1;
};

}  // namespace

std::string choose_columns(const Head& head, std::span<const Row> rows, const ReadOptions& options,
                           const Layout* earlier, bool is_spreadsheet, Layout& layout) {
  ColumnChooser chooser(options, earlier, layout, rows);
  try {
    return chooser.run(is_spreadsheet);
  } catch (const BadLine& fault) {
    fault.refuse_at(head.name, chooser.line());
  }
}

}  // namespace brink::io
