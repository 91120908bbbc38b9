#include "io/text/detect/rival_columns.hpp"

#include <algorithm>
#include <map>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// The search for other ends is quadratic in the columns, so it stops here.
constexpr std::size_t most_compared_columns = 24;
/// With fewer rows, an order may well be chance.
constexpr std::size_t many_rows = 8;
/// A column with this many times fewer values than another holds categories, not vertices.
constexpr std::size_t category_ratio = 4;
/// Ends whose ranges overlap less than the first are in doubt, if other columns reach the second.
constexpr double least_overlap_of_ends = 0.25;
constexpr double least_overlap_of_rivals = 0.5;
constexpr double few_values = 8;

std::size_t compared_columns(const Columns& data) {
  return std::min(data.widest(), most_compared_columns);
}

/// Advises the rival columns, and then those that were guessed.
EndsDoubt other_columns(const EndsGuess& guess, const std::string& cause,
                        std::optional<Ends> rival) {
  EndsDoubt doubt{{"cannot tell which columns are the ends of an edge: " + cause}};
  if (rival && *rival != guess.ends) doubt.choices.push_back(*rival);
  doubt.choices.push_back(guess.ends);
  return doubt;
}

/// In a path or a ring, the first column counts the rows and yet holds the sources.
bool is_mostly_path(const Columns& data, std::size_t first) {
  std::map<std::uint64_t, std::size_t> steps;
  for (const Row& row : data.rows()) {
    const auto source = to_integer(row[first]);
    const auto target = to_integer(row[first + 1]);
    if (source && target && ++steps[*target - *source] * 2 > data.rows().size()) {
      return source != target;
    }
  }
  return false;
}

/// Whether the column rises as a counter does, before two columns of one kind.
bool counts_rows(const Columns& data, std::size_t first) {
  return data.rows().size() > 2 && data.is_increasing(first) && !is_mostly_path(data, first) &&
         data.kind(first + 1) == data.kind(first + 2) &&
         (data.rows().size() >= many_rows ||
          data.shared(first + 1, first + 2) > data.shared(first, first + 1));
}

/// The part of their union that two ranges share. Ranges of a few numbers are always alike.
double overlap(ValueRange a, ValueRange b) {
  const double shared = std::min(a.greatest, b.greatest) - std::max(a.least, b.least);
  const double all = std::max(a.greatest, b.greatest) - std::min(a.least, b.least);
  return (std::max(shared, 0.0) + few_values) / (all + few_values);
}

/// The widest two columns of integers, other than the guessed pair, that cover about one range.
std::optional<Ends> integer_rivals(const EndsGuess& guess, ValueRange sources, ValueRange targets) {
  const Columns& data = guess.data;
  const auto is_end = [&](auto i) { return i == guess.ends.source || i == guess.ends.target; };
  const auto range_of = [&](std::size_t i) {
    return !is_end(i) ? data.range(i) : i == guess.ends.source ? sources : targets;
  };
  std::vector<std::size_t> usable;
  for (std::size_t i = 0; i < compared_columns(data); ++i) {
    if (data.kind(i) == CellKind::integer && range_of(i).width() > 1 && !data.is_increasing(i)) {
      usable.push_back(i);
    }
  }
  std::optional<Ends> best;
  for (const std::size_t i : usable) {
    for (const std::size_t j : usable) {
      if (i >= j || (is_end(i) && is_end(j))) continue;
      // A few sources match any scale of ratings.
      if (i == guess.ends.source && sources.width() < few_values) continue;
      // Where ids are given in the order of first sight, only the first rows of two columns match.
      const double early = i == guess.ends.source ? 0 : overlap(data.range(i), data.range(j));
      const bool is_narrow = range_of(i).width() < std::min(sources.width(), targets.width());
      if (!is_narrow &&
          std::max(early, overlap(range_of(i), range_of(j))) >= least_overlap_of_rivals &&
          (!best || range_of(i).width() > range_of(best->source).width())) {
        best = {i, j};
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Ends> likeliest_ends(const Columns& data, std::size_t first) {
  std::vector<std::size_t> usable;
  for (std::size_t column = first; column < compared_columns(data); ++column) {
    const CellKind kind = data.kind(column);
    const bool is_constant = data.rows().size() > 1 && data.values(column).size() < 2;
    if (!is_constant &&
        (kind == CellKind::integer || kind == CellKind::word || kind == CellKind::mixed)) {
      usable.push_back(column);
    }
  }
  std::optional<Ends> best;
  std::pair<std::size_t, std::size_t> most;
  for (const std::size_t source : usable) {
    for (const std::size_t target : usable) {
      if (source >= target || !data.are_alike(source, target)) continue;
      // The first rows of a large graph may share no id. Then take the columns with the most.
      const std::pair merit(data.shared(source, target),
                            std::min(data.values(source).size(), data.values(target).size()));
      if (!best || merit > most) best = {source, target};
      most = std::max(most, merit);
    }
  }
  return best;
}

/// Then the names do not stand above their columns.
Finding header_of_other_width(const EndsGuess& guess) {
  const Columns& data = guess.data;
  if (guess.names.empty()) return std::nullopt;
  if (data.narrowest() > guess.names.size() && counts_rows(data, 0)) {
    return other_columns(guess, "the rows have a column more than the header, such as row names",
                         Ends{guess.ends.source + 1, guess.ends.target + 1});
  }
  const auto is_narrower = [&](const Row& row) { return row.width < guess.names.size(); };
  const bool has_spaces = guess.names.size() >= data.widest() + 2 && guess.ends != Ends{0, 1};
  if (!has_spaces || !std::ranges::all_of(data.rows(), is_narrower) ||
      data.rows()[0].place.text().find_first_of(",;\t|") != std::string_view::npos) {
    return std::nullopt;
  }
  return EndsDoubt{{"the header has more names than the rows have fields"}, {{0, 1}}};
}

Finding dates_as_ends(const EndsGuess& guess) {
  const auto [source, target] = guess.ends;
  for (const std::size_t end : {source, target}) {
    const std::string_view heading = guess.heading(end);
    const bool is_time = guess.data.widest() > 2 && is_time_name(heading) && heading.size() > 1;
    if (guess.data.kind(end) != CellKind::date && !is_time) continue;
    return other_columns(guess, fmt::format("column {} holds dates or times", end + 1),
                         likeliest_ends(guess.data, end < target ? end + 1 : 0));
  }
  return std::nullopt;
}

Finding named_row_key(const EndsGuess& guess) {
  const auto [source, target] = guess.ends;
  if (guess.names.size() <= target + 1 || !is_row_key_name(guess.heading(source))) {
    return std::nullopt;
  }
  return other_columns(guess, fmt::format("column {} seems to number the rows", source + 1),
                       likeliest_ends(guess.data, source + 1));
}

Finding unlike_ends(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  // With two columns there is no other choice, and a missing end has a message of its own.
  if (data.are_alike(source, target) || data.widest() <= std::max(source, target) + 1 ||
      data.kind(source) == CellKind::empty || data.kind(target) == CellKind::empty) {
    return std::nullopt;
  }
  return other_columns(
      guess,
      fmt::format("columns {} and {} hold different kinds of values", source + 1, target + 1),
      likeliest_ends(data, 0));
}

/// A further column of names could be an end, unless it holds only a few categories.
Finding other_names(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  const auto is_name = [](std::string_view cell) {
    return kind_of(cell) == CellKind::word && !cell.starts_with('{') && !looks_like_weight(cell);
  };
  const std::size_t ids = std::min(data.values(source).size(), data.values(target).size());
  bool has_names = false;
  for (auto column = target + 1; column < compared_columns(data); ++column) {
    has_names |= 2 * data.count(column, is_name) > data.rows().size() &&
                 category_ratio * data.values(column).size() >= ids;
  }
  if (!has_names) return std::nullopt;
  const std::size_t shared = data.shared(source, target);
  const auto rival = likeliest_ends(data, 0);
  if (rival && data.kind(rival->source) == CellKind::word &&
      data.shared(rival->source, rival->target) > 2 * shared + (rival->source > target ? 2 : 0)) {
    return other_columns(guess,
                         fmt::format("columns {} and {} have the most ids in common",
                                     rival->source + 1, rival->target + 1),
                         rival);
  }
  const auto is_numbered_alike = [&](const Row& row) {
    const std::string shape = shape_of(row[guess.ends.source]);
    return shape.find('0') != shape.npos && shape == shape_of(row[guess.ends.target]);
  };
  if (shared > 0 || data.kind(source) == CellKind::integer ||
      2 * std::ranges::count_if(data.rows(), is_numbered_alike) > std::ssize(data.rows())) {
    return std::nullopt;
  }
  return other_columns(guess,
                       fmt::format("columns {} and {} have no id in common, and more "
                                   "columns hold names",
                                   source + 1, target + 1),
                       rival);
}

bool has_integer_rivals(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  return guess.evidence == Evidence::position && data.rows().size() > 2 && data.widest() > 2 &&
         data.kind(source) == CellKind::integer && data.kind(target) == CellKind::integer &&
         (overlap(data.range(source), data.range(target)) < least_overlap_of_ends ||
          counts_rows(data, source));
}

/// The first rows of a sorted list have few sources, so this judges by the ranges in all rows.
Finding other_integers(const EndsGuess& guess) {
  if (guess.totals == nullptr || !guess.totals->ends || !has_integer_rivals(guess)) {
    return std::nullopt;
  }
  const auto [source, target] = guess.ends;
  const auto [sources, targets] = *guess.totals->ends;
  const auto rival = integer_rivals(guess, sources, targets);
  if (!rival) return std::nullopt;
  if (counts_rows(guess.data, source) && rival->source == target) {
    return other_columns(guess, fmt::format("column {} seems to number the rows", source + 1),
                         rival);
  }
  if (overlap(sources, targets) >= least_overlap_of_ends) return std::nullopt;
  return other_columns(
      guess,
      fmt::format("column {} runs from {:.0f} to {:.0f} and column {} from {:.0f} to {:.0f}, while "
                  "columns {} and {} are alike",
                  source + 1, sources.least, sources.greatest, target + 1, targets.least,
                  targets.greatest, rival->source + 1, rival->target + 1),
      rival);
}

/// A table with a header may begin with any of its columns.
Finding categories_as_ends(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  const std::size_t ids = std::max(data.values(source).size(), data.values(target).size());
  if (guess.names.empty() || ids * ids > data.rows().size() / category_ratio) return std::nullopt;
  const auto rival = likeliest_ends(data, target + 1);
  if (!rival || data.values(rival->source).size() <= category_ratio * ids) return std::nullopt;
  return other_columns(
      guess, fmt::format("columns {} and {} hold only a few values", source + 1, target + 1),
      rival);
}

}  // namespace brink::io
