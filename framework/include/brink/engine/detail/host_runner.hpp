#pragma once

#include <chrono>
#include <numeric>
#include <vector>

#include "brink/engine/detail/driver.hpp"
#include "brink/engine/detail/post.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {

/// Runs a traversal a phase at a time, with the exchanges between ranks and the user's hook.
class HostRunner {
 public:
  static constexpr bool resident = false;

  HostRunner(const Grid& grid, const Field& field, Post& post, const TraverseOptions& options);

  template <class Phase, class... Arguments>
  void run(const Arguments&... arguments) {
    const Region region(Phase::label);
    Crew::launch<Phase>(field_, arguments...);
  }

  /// Runs a phase that writes letters, in as many rounds as they need, and opens those that come.
  /// Returns the size of the line's frontier.
  template <class Phase, class K>
  std::uint64_t run_and_mail(Along along, const Course& course, const K& kernel) {
    const Comm& line = (along == Along::row ? grid_.row : grid_.column).comm();
    MailRoom& room = post_.room();
    room.open = line.size() > 1;
    for (room.resuming = false;; room.resuming = true) {
      run<Phase>(course, kernel, room);
      if (!room.open) return course.size;
      const Post::Delivery delivery = post_.deliver(line, field_.layout.stride, course.size);
      if (delivery.count != 0) run<OpenLetters>(course, kernel, delivery.letters, delivery.count);
      if (!delivery.unfinished) return delivery.frontier_size;
    }
  }

  template <class K>
  std::uint64_t forward_inbox(const Course& course, const K& kernel) {
    if (grid_.column.size() == 1) return course.size;
    return run_and_mail<Forward>(Along::column, course, kernel);
  }

  /// The length of the grid row's frontier lists together.
  std::uint32_t count_list(const Course& course);

  /// Gives the grid row each other's lists and messages, once they are counted.
  template <class K>
  void share_list(const Course& course, const K& kernel) {
    if (field_.layout.whole_rows()) return;
    const Region region("exchange");
    const GridLine& row = grid_.row;
    const std::uint32_t first =
        std::reduce(list_sizes_.begin(), list_sizes_.begin() + row.comm().rank());
    run<Announce>(course, kernel, first);
    auto* const messages = static_cast<MessageOf<K>*>(field_.row_messages);
    row.concatenate(field_.row_list + first, field_.row_list, list_sizes_);
    row.concatenate(messages + first, messages, list_sizes_);
  }

  /// Gives the grid column the frontier's bits and messages, and the grid row the closed set.
  template <class K>
  void share_offers(const Course& course) {
    const Region region("exchange");
    if (!course.everyone) share_bits(grid_.column, field_.frontier_bits[course.side]);
    if (needs_closed_set<K>(field_)) share_bits(grid_.row, field_.closed);
    if constexpr (Sends<K>) {
      grid_.column.share_segments(static_cast<MessageOf<K>*>(field_.outbox), field_.layout.stride,
                                  field_.layout.connected);
    }
  }

  /// Whether a push's exchange involves all ranks, and no hook needs the frontier's size first.
  bool letters_reach_all() const { return letters_reach_all_; }
  bool has_teams() const { return has_teams_; }

  Census census(const Course& course) const;
  std::uint64_t least(std::uint64_t own) const;
  bool may_step(const Course& course, std::uint64_t frontier_size) const;

  std::uint64_t read(const std::uint64_t* value) const { return value_on_host(value); }
  Tally read_tally(const Course& course) const {
    return value_on_host(field_.tallies + course.tally);
  }
  void clear(Tally* tally) const;

  void begin_level();
  void end_level(const Course& course, bool pulled) const;

 private:
  void share_bits(const GridLine& line, Bitmap bits) const;

  const Grid& grid_;
  const Field& field_;
  Post& post_;
  const TraverseOptions& options_;
  bool letters_reach_all_;
  bool has_teams_ = concurrency() > 1;
  std::vector<std::uint64_t> list_sizes_;
  std::chrono::steady_clock::time_point level_start_;
  std::uint64_t bytes_before_level_ = 0;
};

}  // namespace brink::detail
