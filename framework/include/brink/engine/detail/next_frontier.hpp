#pragma once

#include "brink/engine/detail/kernel_calls.hpp"

namespace brink::detail {

/// One thread's way to hand messages to this rank's vertices and to list the next frontier.
template <class K>
class NextFrontierWriter {
 public:
  BRINK_CREW_FUNCTION NextFrontierWriter(const Crew& crew, const BuffersOf<K>& buffers,
                                         const LevelState& state, const K& kernel)
      : crew_(crew),
        graph_(buffers.graph),
        frontier_(buffers.frontier),
        kernel_(kernel),
        step_{RunsAhead<K> ? 0 : state.steps + 1, state.buckets.priority() >> fraction_bits<K>},
        bucket_(state.buckets.priority()),
        counters_(frontier_.counters(state)),
        next_(crew, frontier_.lists[state.next_side()].data, &counters_.next_size),
        far_(crew, frontier_.queues[state.buckets.far_list()].data + state.buckets.far_size(),
             &counters_.far_added),
        watches_rows_(graph_.has_long_rows()) {}

  BRINK_CREW_FUNCTION ~NextFrontierWriter() {
    if constexpr (Prioritised<K>) crew_.raise_to(&counters_.least_far_inverted, ~least_far_);
  }

  /// Says that the vertex will soon get a message.
  BRINK_CREW_FUNCTION void prefetch([[maybe_unused]] LocalIndex v) const {
    if constexpr (Prefetches<K>) kernel_.prefetch(graph_.indexing.vertex(v));
    if constexpr (Prioritised<K>) prefetch_to_write(frontier_.queued + v);
  }

  /// Whether the vertex belongs in the next frontier, where the caller then puts it.
  BRINK_CREW_FUNCTION bool receive(LocalIndex v, const MessageOf<K>& message) {
    return kernel_.receive(graph_.indexing.vertex(v), message, step_) && is_due_now(v);
  }

  BRINK_CREW_FUNCTION void deliver(LocalIndex v, const MessageOf<K>& message) {
    if (receive(v, message)) append(v);
  }

  /// Delivers the first wanted message that a visit-once kernel's vertex gets. False for the rest.
  BRINK_CREW_FUNCTION bool deliver_once(LocalIndex v, const MessageOf<K>& message) {
    const BitmapOf<LocalIndex> visited = graph_.indexing.own(frontier_.visited);
    if (!visited.set(crew_, v)) return false;
    // Only the thread that claimed the vertex may ask, or `wants` would race with `receive`.
    if (!is_wanted(kernel_, graph_.indexing.vertex(v))) {
      visited.reset(crew_, v);
      return false;
    }
    deliver(v, message);
    return true;
  }

  /// Puts a vertex in the next frontier, or in the far queue if its priority has not come.
  BRINK_CREW_FUNCTION void schedule(LocalIndex v) {
    if (is_due_now(v)) append(v);
  }

  BRINK_CREW_FUNCTION void postpone(LocalIndex v) { enqueue(v, priority_of(v)); }

  BRINK_CREW_FUNCTION std::uint64_t priority_of(LocalIndex v) const {
    return whole_priority(kernel_, graph_.indexing.vertex(v));
  }

  /// Tells the next level if the vertex's row is long. `deliver` and `schedule` call it.
  BRINK_CREW_FUNCTION void note_row(LocalIndex v) {
    if (!watches_rows_ || !graph_.long_rows.test_read_only(v)) return;
    watches_rows_ = false;
    crew_.raise_to(&counters_.next_has_long_rows, 1);
  }

  BRINK_CREW_FUNCTION ListWriter<LocalIndex>& list() { return next_; }

 private:
  BRINK_CREW_FUNCTION void append(LocalIndex v) {
    next_.append(v);
    note_row(v);
  }

  BRINK_CREW_FUNCTION bool is_in_far_queue(LocalIndex v) const {
    return frontier_.queued[v] == Queued::waiting || frontier_.queued[v] == Queued::expanded;
  }

  BRINK_CREW_FUNCTION void enqueue(LocalIndex v, std::uint64_t priority) {
    if (!is_in_far_queue(v)) far_.append(v);
    frontier_.queued[v] = Queued::waiting;
    least_far_ = min(least_far_, priority);
  }

  BRINK_CREW_FUNCTION bool is_due_now([[maybe_unused]] LocalIndex v) {
    if constexpr (Prioritised<K>) {
      // A priority that has fallen below the bucket's waits too, and the level loop goes back to
      // it.
      const std::uint64_t priority = priority_of(v);
      if (StrictlyOrdered<K> ? priority != bucket_ : priority > bucket_) {
        enqueue(v, priority);
        return false;
      }
      if (frontier_.queued[v] != Queued::no)
        frontier_.queued[v] = is_in_far_queue(v) ? Queued::expanded : Queued::no;
    }
    return true;
  }

  const Crew& crew_;
  const GraphView& graph_;
  const FrontierBuffers& frontier_;
  const K& kernel_;
  Step step_;
  std::uint64_t bucket_;  // Its highest priority.
  LevelCounters& counters_;
  std::uint64_t least_far_ = no_priority;
  ListWriter<LocalIndex> next_;
  ListWriter<LocalIndex> far_;
  bool watches_rows_;
};

/// Builds the next frontier a word at a time, as a pull does: as bits if the level is planned so,
/// or else as a list.
class NextWordWriter {
 public:
  BRINK_CREW_FUNCTION NextWordWriter(const Crew& crew, const GraphView& graph,
                                     const FrontierBuffers& frontier, const LevelState& state,
                                     ListWriter<LocalIndex>& list)
      : crew_(crew),
        list_(list),
        words_(state.into_bits ? graph.indexing.own(frontier.bits[state.next_side()]).words()
                               : nullptr),
        size_(&frontier.counters(state).next_size) {}

  BRINK_CREW_FUNCTION ~NextWordWriter() {
    if (words_ != nullptr) crew_.add_up(size_, count_);
  }

  /// The whole group calls it.
  BRINK_CREW_FUNCTION void put(std::uint32_t word, SubGroupMask lanes) {
    if (words_ == nullptr) return list_.append(lanes, index_at(word, 0));
    crew_.once([&] {
      words_[word] = word_of(lanes);
      count_ += lanes.count();
    });
  }

  /// As `put` with no lanes, but for one thread to call alone.
  BRINK_CREW_FUNCTION void put_empty(std::uint32_t word) const {
    if (words_ != nullptr) words_[word] = 0;
  }

 private:
  const Crew& crew_;
  ListWriter<LocalIndex>& list_;
  std::uint32_t* words_;
  std::uint64_t* size_;
  std::uint32_t count_ = 0;
};

}  // namespace brink::detail
