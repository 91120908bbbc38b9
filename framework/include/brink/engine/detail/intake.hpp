#pragma once

#include "brink/engine/detail/calls.hpp"
#include "brink/primitives/list_writer.hpp"

namespace brink::detail {

/// One thread's way to hand messages to this rank's vertices and to build the next frontier.
template <class K>
class Intake {
 public:
  BRINK_CREW_FUNCTION Intake(const Crew& crew, const Field& field, const Course& course,
                             const K& kernel)
      : crew_(crew),
        field_(field),
        kernel_(kernel),
        step_(course.step()),
        tally_(field.tally(course)),
        next_(crew, field.frontier_lists[course.next_side()], &tally_.size),
        pile_(crew, field.piles[course.pile_side] + course.pile_size, &tally_.piled) {}

  BRINK_CREW_FUNCTION ~Intake() {
    if constexpr (Prioritised<K>) crew_.raise_to(&tally_.urgency, ~lowest_piled_);
  }

  /// Says that the vertex will soon get a message.
  BRINK_CREW_FUNCTION void expect([[maybe_unused]] std::uint32_t index) const {
    if constexpr (Prefetches<K>) kernel_.prefetch(field_.layout.vertex(index));
    if constexpr (Prioritised<K>) prefetch_to_write(field_.piled + index);
  }

  /// The same for a word's vertices, if they are many. Eight are likely to share a cache line.
  BRINK_CREW_FUNCTION void expect(std::uint32_t word, SubGroupMask lanes) const {
    if (lanes.count() <= 4) return;
    for (unsigned lane = 0; lane < word_bits; lane += 8) {
      expect(word * word_bits + lesser<unsigned>(lane, lanes.find_high()));
    }
  }

  /// Whether the vertex belongs in the next frontier, where the caller then puts it.
  BRINK_CREW_FUNCTION bool receive(std::uint32_t index, const MessageOf<K>& message) {
    return kernel_.receive(field_.layout.vertex(index), message, step_) && is_due_now(index);
  }

  BRINK_CREW_FUNCTION void deliver(std::uint32_t index, const MessageOf<K>& message) {
    if (receive(index, message)) next_.append(index);
  }

  /// Delivers the first message that a visit-once kernel's vertex gets. False for the rest.
  BRINK_CREW_FUNCTION bool deliver_once(std::uint32_t index, const MessageOf<K>& message) {
    if (!is_wanted(kernel_, field_.layout.vertex(index))) return false;
    if (!field_.own(field_.seen).set(crew_, index)) return false;
    deliver(index, message);
    return true;
  }

  /// Puts a vertex in the next frontier, or on the pile if its priority has not come.
  BRINK_CREW_FUNCTION void schedule(std::uint32_t index) {
    if (is_due_now(index)) next_.append(index);
  }

  BRINK_CREW_FUNCTION ListWriter& next() { return next_; }

 private:
  BRINK_CREW_FUNCTION bool is_due_now([[maybe_unused]] std::uint32_t index) {
    if constexpr (Prioritised<K>) {
      const std::uint64_t priority = kernel_.priority(field_.layout.vertex(index));
      Piled& piled = field_.piled[index];
      if (priority > step_.priority) {
        if (piled == Piled::no) pile_.append(index);
        piled = Piled::due;
        lowest_piled_ = lesser(lowest_piled_, priority);
        return false;
      }
      if (piled == Piled::due) piled = Piled::done;
    }
    return true;
  }

  const Crew& crew_;
  const Field& field_;
  const K& kernel_;
  Step step_;
  Tally& tally_;
  std::uint64_t lowest_piled_ = no_priority;
  ListWriter next_;
  ListWriter pile_;
};

}  // namespace brink::detail
