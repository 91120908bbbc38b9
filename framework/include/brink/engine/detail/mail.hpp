#pragma once

// Messages for other ranks are written into chunks claimed from a bounded pool. Work comes in
// spans that make at most `span_limit` letters, and a group makes sure of that much room before
// each. If the pool runs out it notes where it stopped, and goes on in another round.

#include <cstddef>
#include <cstdint>

#include "brink/primitives/crew.hpp"
#include "brink/primitives/slot_allocator.hpp"

namespace brink::detail {

inline constexpr std::uint32_t span_limit = runs_on_host ? 1024 : 256;
inline constexpr std::uint32_t chunk_letters = 2 * span_limit;

template <class Message>
struct Letter {
  std::uint32_t address;  ///< A row or column when written, and the owner's index when read.
  Message message;
};

/// The pool as the writers see it.
struct MailRoom {
  /// Where things stand in `counts`. The number of letters in each chunk comes last.
  enum Count : std::uint32_t { unfinished, chunks_used, first_chunk };

  SlotAllocator chunks;
  std::byte* letters = nullptr;
  std::uint32_t* counts = nullptr;
  std::uint64_t* next_spans = nullptr;  ///< For each group.
  bool open = false;                    ///< If not, there is no other rank to write to.
  bool resuming = false;
};

/// Stands for the MailRoom where there is only ever one rank.
struct NoMail {};

template <class Message, class Room>
class Mailer;

template <class Message>
class Mailer<Message, NoMail> {
 public:
  static constexpr bool alone = true;

  BRINK_CREW_FUNCTION Mailer(const Crew& crew, const NoMail&) : crew_(crew) {}

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_span(std::uint64_t count, std::uint64_t size, Visit visit) {
    brink::for_each_span(crew_, count, size, visit);
  }
  BRINK_CREW_FUNCTION bool has_others() const { return false; }
  BRINK_CREW_FUNCTION void post(std::uint32_t, const Message&) {}

 private:
  const Crew& crew_;
};

template <class Message>
class Mailer<Message, MailRoom> {
 public:
  static constexpr bool alone = false;

  BRINK_CREW_FUNCTION Mailer(const Crew& crew, const MailRoom& room) : crew_(crew), room_(room) {}

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_span(std::uint64_t count, std::uint64_t size, Visit visit) {
    std::uint64_t first = room_.resuming ? room_.next_spans[crew_.group()] : size * crew_.group();
    for (; first < count && (!room_.open || make_room()); first += size * crew_.groups()) {
      visit(first, lesser(count, first + size));
    }
    crew_.sync_group();
    if (!room_.open || crew_.lane() != 0) return;
    room_.next_spans[crew_.group()] = first;
    if (first < count) crew_.raise_to(room_.counts + MailRoom::unfinished, 1);
  }

  BRINK_CREW_FUNCTION bool has_others() const { return room_.open; }

  BRINK_CREW_FUNCTION void post(std::uint32_t address, const Message& message) {
    const std::uint32_t place = Crew::group_size == 1 ? (*used_)++ : crew_.fetch_add(used_, 1);
    letters_[place] = {address, message};
  }

 private:
  BRINK_CREW_FUNCTION bool make_room() {
    crew_.sync_group();
    std::uint32_t chunk = chunk_;
    if (crew_.lane() == 0 && (used_ == nullptr || *static_cast<volatile std::uint32_t*>(used_) >
                                                      chunk_letters - span_limit)) {
      chunk = room_.chunks.acquire(crew_.group());
      if (chunk != SlotAllocator::exhausted) {
        crew_.raise_to(room_.counts + MailRoom::chunks_used, chunk + 1);
      }
    }
    chunk_ = crew_.value_in_lane(chunk, 0);
    if (chunk_ == SlotAllocator::exhausted) return false;
    used_ = room_.counts + MailRoom::first_chunk + chunk_;
    letters_ =
        reinterpret_cast<Letter<Message>*>(room_.letters) + std::size_t{chunk_} * chunk_letters;
    return true;
  }

  const Crew& crew_;
  const MailRoom& room_;
  std::uint32_t chunk_ = 0;
  std::uint32_t* used_ = nullptr;
  Letter<Message>* letters_ = nullptr;
};

}  // namespace brink::detail
