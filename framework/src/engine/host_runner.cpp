#include "brink/engine/detail/host_runner.hpp"

#include <array>

#include "brink/comm/traffic.hpp"
#include "brink/profile/levels.hpp"

namespace brink::detail {

HostRunner::HostRunner(const Grid& grid, const Field& field, Post& post,
                       const TraverseOptions& options)
    : grid_(grid),
      field_(field),
      post_(post),
      options_(options),
      letters_reach_all_(grid.shape.columns == 1 && grid.shape.rows > 1 && !options.before_step) {
  for (unsigned i = 0; i < 3; ++i) clear(field.tallies + i);
}

std::uint32_t HostRunner::count_list(const Course& course) {
  if (field_.layout.whole_rows()) return course.size;
  const Region region("exchange");
  list_sizes_ = grid_.row.comm().gather_all<std::uint64_t>(course.size);
  return std::reduce(list_sizes_.begin(), list_sizes_.end());
}

Census HostRunner::census(const Course& course) const {
  if (grid_.all.size() == 1) return {course.size, course.listed_edges};
  const Region region("exchange");
  std::array<std::uint64_t, 2> sums{course.size, course.listed_edges};
  grid_.reduce(sums, Reduction::sum);
  return {sums[0], sums[1]};
}

std::uint64_t HostRunner::least(std::uint64_t own) const {
  const Region region("exchange");
  grid_.reduce({&own, 1}, Reduction::min);
  return own;
}

bool HostRunner::may_step(const Course& course, std::uint64_t frontier_size) const {
  if (!options_.before_step) return true;
  const Region region("hook");
  const VertexSet::Members own{field_.frontier_lists[course.side], 0, course.size};
  std::uint64_t goes_on = options_.before_step(Progress(course.steps, frontier_size, own)) ? 1 : 0;
  grid_.reduce({&goes_on, 1}, Reduction::min);
  return goes_on != 0;
}

void HostRunner::clear(Tally* tally) const {
  if constexpr (runs_on_host) {
    *tally = {};
  } else {
    fill(tally, 1, Tally{});
  }
}

void HostRunner::begin_level() {
  if (!field_.counts_edges) return;
  level_start_ = std::chrono::steady_clock::now();
  bytes_before_level_ = bytes_sent();
}

void HostRunner::end_level(const Course& course, bool pulled) const {
  if (!field_.counts_edges) return;
  const std::uint64_t examined = read_tally(course).examined;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - level_start_;
  record_level({course.steps, course.size, examined, bytes_sent() - bytes_before_level_,
                time.count(), pulled});
}

void HostRunner::share_bits(const GridLine& line, Bitmap bits) const {
  line.share_segments(bits.words(), field_.layout.stride / word_bits, field_.connected_words());
}

}  // namespace brink::detail
