#include "profile/level_table.hpp"

#include <algorithm>

namespace brink::detail {
namespace {

/// Combines one column across ranks. `cell(row)` is a reference to the row's value.
template <class Row, class Cell>
void reduce_column(const Comm& comm, std::vector<Row>& rows, Reduction how, Cell cell) {
  std::vector<std::decay_t<decltype(cell(rows[0]))>> column(rows.size());
  std::ranges::transform(rows, column.begin(), cell);
  comm.reduce(std::span(column), how);
  for (std::size_t i = 0; i < rows.size(); ++i) cell(rows[i]) = column[i];
}

}  // namespace

void LevelTable::Row::add(const Row& other) {
  sums.last = std::max(sums.last, other.sums.last);
  sums.steps += other.sums.steps;
  sums.pulls += other.sums.pulls;
  sums.frontier += other.sums.frontier;
  sums.edges += other.sums.edges;
  sums.bytes += other.sums.bytes;
  sums.seconds += other.sums.seconds;
  work_seconds += other.work_seconds;
}

void LevelTable::add(const LevelRecord& record, double wait_seconds) {
  while (record.level / width_ >= max_rows) double_width();
  const std::size_t row = record.level / width_;
  if (row >= rows_.size()) rows_.resize(row + 1);
  rows_[row].add({{.last = record.level + record.steps - 1,
                   .steps = record.steps,
                   .pulls = record.pulled ? record.steps : 0,
                   .frontier = record.frontier,
                   .edges = record.edges,
                   .bytes = record.bytes,
                   .seconds = record.seconds},
                  record.seconds - wait_seconds});
}

void LevelTable::double_width() {
  std::vector<Row> wider((rows_.size() + 1) / 2);
  for (std::size_t row = 0; row < rows_.size(); ++row) wider[row / 2].add(rows_[row]);
  rows_ = std::move(wider);
  width_ *= 2;
}

std::vector<LevelSummary> LevelTable::summarize(const Comm& comm, std::size_t rows) const {
  LevelTable mine = *this;
  const std::uint64_t widest = comm.max(width_);
  while (mine.width_ < widest) mine.double_width();
  mine.rows_.resize(comm.max<std::uint64_t>(mine.rows_.size()));
  while (mine.rows_.size() > rows) mine.double_width();

  std::vector<Row> all = mine.rows_;
  const auto combine = [&](Reduction how, auto... columns) {
    (reduce_column(comm, all, how, [&](Row& row) -> auto& { return row.sums.*columns; }), ...);
  };
  using L = LevelSummary;
  combine(Reduction::max, &L::last, &L::steps, &L::pulls, &L::seconds);
  combine(Reduction::sum, &L::frontier, &L::edges, &L::bytes);
  reduce_column(comm, all, Reduction::max, std::mem_fn(&Row::work_seconds));

  std::vector<std::uint64_t> slowest(all.size());
  for (std::size_t row = 0; row < all.size(); ++row) {
    slowest[row] = mine.rows_[row].work_seconds == all[row].work_seconds ? comm.rank() : 0;
  }
  comm.reduce(std::span(slowest), Reduction::max);

  std::vector<LevelSummary> summaries;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (all[row].sums.steps == 0) continue;
    LevelSummary& summary = summaries.emplace_back(all[row].sums);
    summary.first = row * mine.width_;
    summary.slowest_rank = static_cast<int>(slowest[row]);
  }
  return summaries;
}

}  // namespace brink::detail
