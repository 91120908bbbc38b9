#pragma once

// Updates for other ranks are written into chunks claimed from a bounded pool. Work comes in spans
// that make at most `tuning::arcs_per_span` updates, and a group makes sure of that much room
// before each. If the pool runs out, the group notes where it stopped and goes on in another round.

#include <cstddef>
#include <cstdint>

#include "brink/engine/detail/tuning.hpp"
#include "brink/graph/detail/csr.hpp"
#include "brink/primitives/crew.hpp"
#include "brink/primitives/slot_allocator.hpp"

namespace brink::detail {

inline constexpr std::uint32_t updates_per_chunk = 2 * tuning::arcs_per_span;
static_assert(tuning::least_rows_per_span * short_row_limit <= tuning::arcs_per_span);

template <class Message>
struct RemoteUpdate {
  /// A Column in a push, and a Row in a pull. Sender and owner are in that line of the grid, so it
  /// means the same to both.
  std::uint32_t target;
  Message message;
};

/// The pool as a phase sees it.
struct UpdatePool {
  /// What `counts` holds. The number of updates in each chunk comes last.
  enum Count : std::uint32_t { unfinished, chunks_used, first_chunk };

  SlotAllocator chunks;
  std::byte* updates = nullptr;
  std::uint32_t* counts = nullptr;
  std::uint64_t* next_spans = nullptr;  ///< For each group, where the last round stopped.
  bool open = false;                    ///< If not, this line of the grid has no other rank.
  bool resuming = false;
};

/// Stands for the pool where there is only ever one rank.
struct NoPool {};

/// One thread's way to take spans of work, and to write the updates that they make.
template <class Message, class Pool>
class UpdateWriter;

template <class Message>
class UpdateWriter<Message, NoPool> {
 public:
  static constexpr bool single_rank = true;

  BRINK_CREW_FUNCTION UpdateWriter(const Crew& crew, const NoPool&) : crew_(crew) {}

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_span(std::uint64_t count, std::uint64_t size, Visit visit) {
    detail::for_each_span(crew_, count, size, visit);
  }
  BRINK_CREW_FUNCTION bool has_other_ranks() const { return false; }
  BRINK_CREW_FUNCTION void add(std::uint32_t, const Message&) {}

 private:
  const Crew& crew_;
};

template <class Message>
class UpdateWriter<Message, UpdatePool> {
 public:
  static constexpr bool single_rank = false;

  BRINK_CREW_FUNCTION UpdateWriter(const Crew& crew, const UpdatePool& pool)
      : crew_(crew), pool_(pool) {}

  /// As `detail::for_each_span`, for as many spans as the pool has room for in this round.
  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_span(std::uint64_t count, std::uint64_t size, Visit visit) {
    std::uint64_t first = size * crew_.group();
    if (pool_.resuming) first = crew_.broadcast([&] { return pool_.next_spans[crew_.group()]; });
    for (; first < count && (!pool_.open || make_room()); first += size * crew_.groups()) {
      visit(first, min(count, first + size));
    }
    if (!pool_.open) return;
    crew_.once([&] {
      pool_.next_spans[crew_.group()] = first;
      if (first < count) crew_.raise_to(pool_.counts + UpdatePool::unfinished, 1);
    });
  }

  BRINK_CREW_FUNCTION bool has_other_ranks() const { return pool_.open; }

  BRINK_CREW_FUNCTION void add(std::uint32_t target, const Message& message) {
    updates_[crew_.next_in_group(used_)] = {target, message};
  }

 private:
  BRINK_CREW_FUNCTION bool make_room() {
    chunk_ = crew_.broadcast([&] {
      const bool has_room =
          used_ != nullptr && load_relaxed(used_) <= updates_per_chunk - tuning::arcs_per_span;
      return has_room ? chunk_ : acquire_chunk();
    });
    if (chunk_ == SlotAllocator::exhausted) return false;
    used_ = pool_.counts + UpdatePool::first_chunk + chunk_;
    updates_ = reinterpret_cast<RemoteUpdate<Message>*>(pool_.updates) +
               std::size_t{chunk_} * updates_per_chunk;
    return true;
  }

  BRINK_CREW_FUNCTION std::uint32_t acquire_chunk() const {
    const std::uint32_t chunk = pool_.chunks.acquire(crew_.group());
    if (chunk != SlotAllocator::exhausted) {
      crew_.raise_to(pool_.counts + UpdatePool::chunks_used, chunk + 1);
    }
    return chunk;
  }

  const Crew& crew_;
  const UpdatePool& pool_;
  std::uint32_t chunk_ = 0;
  std::uint32_t* used_ = nullptr;
  RemoteUpdate<Message>* updates_ = nullptr;
};

}  // namespace brink::detail
