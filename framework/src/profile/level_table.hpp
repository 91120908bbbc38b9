#pragma once

#include <cstdint>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/profile/levels.hpp"

namespace brink::detail {

/// Consecutive levels, summed over all searches and ranks.
struct LevelSummary {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::uint64_t steps = 0;
  std::uint64_t pulls = 0;
  std::uint64_t frontier = 0;
  std::uint64_t edges = 0;
  std::uint64_t bytes = 0;
  double seconds = 0;  ///< The longest of any rank.
  int slowest_rank = 0;

  const char* direction() const { return pulls == 0 ? "push" : pulls == steps ? "pull" : "mixed"; }
};

/// One rank's sums by level. When the rows run out, each takes twice as many levels.
class LevelTable {
 public:
  static constexpr std::size_t max_rows = 4096;

  void add(const LevelRecord& record, double wait_seconds);

  /// Collective. Gives at most `rows` rows.
  std::vector<LevelSummary> summarize(const Comm& comm, std::size_t rows) const;

 private:
  struct Row {
    LevelSummary sums;
    double work_seconds = 0;

    void add(const Row& other);
  };

  void double_width();

  std::vector<Row> rows_;
  std::uint64_t width_ = 1;
};

}  // namespace brink::detail
