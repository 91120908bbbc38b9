#pragma once

// A kernel that may visit a vertex more than once has its messages combined in an inbox. The inbox
// covers the whole grid column, so a rank sends each other vertex at most one message a step. A
// monotone kernel's inbox is never emptied, and drops what could not improve on earlier steps.

#include <cstring>
#include <type_traits>

#include "brink/engine/detail/calls.hpp"
#include "brink/primitives/list_writer.hpp"

namespace brink::detail {

/// Whether comparing with a message that another thread is changing still gives a safe answer.
template <class T>
inline constexpr bool compared_in_one_read = sizeof(T) == 4 || sizeof(T) == 8;
template <class Key, class Value>
inline constexpr bool compared_in_one_read<Keyed<Key, Value>> = compared_in_one_read<Key>;

template <class Combine, class T>
concept Absorbs = requires(const T value) {
  Combine::absorbs(value, value);
};

/// One thread's way to put messages in the inbox.
template <class K>
class InboxWriter {
 public:
  using Message = MessageOf<K>;
  using Combine = typename K::Combine;

  BRINK_CREW_FUNCTION InboxWriter(const Crew& crew, const Field& field, const Course& course,
                                  const K& kernel)
      : crew_(crew),
        field_(field),
        kernel_(kernel),
        inbox_(static_cast<Message*>(field.inbox)),
        own_(crew, field.touched, &field.tally(course).touched),
        elsewhere_(crew, field.touched_elsewhere, &field.tally(course).touched_elsewhere) {}

  BRINK_CREW_FUNCTION void expect(std::uint32_t column) const { prefetch(inbox_ + column); }

  BRINK_CREW_FUNCTION void deposit(std::uint32_t column, const Message& message) {
    if constexpr (Monotone<K> && Absorbs<Combine, Message>) {
      const bool readable = compared_in_one_read<Message> || !crew_.contended();
      if (readable && Combine::absorbs(inbox_[column], message)) return;
    }
    const std::uint32_t index = column - field_.layout.first_own_column;
    const bool own = index < field_.layout.stride;
    if (Wants<K> && own && !is_wanted(kernel_, field_.layout.vertex(index))) return;
    combine_into(column, message);
    if (!field_.seen.claim(crew_, column)) return;
    if (own) {
      own_.append(index);
    } else {
      elsewhere_.append(column);
    }
  }

 private:
  BRINK_CREW_FUNCTION void combine_into(std::uint32_t column, const Message& message) {
    Message& held = inbox_[column];
    if (!crew_.contended()) {
      held = Combine{}(held, message);
      // NOLINTNEXTLINE(bugprone-branch-clone): discarded branches all look alike to it.
    } else if constexpr (std::is_same_v<Combine, Sum> && std::is_arithmetic_v<Message>) {
      crew_.fetch_add(&held, message);
    } else if constexpr (sizeof(Message) == 4 || sizeof(Message) == 8) {
      using Word = std::conditional_t<sizeof(Message) == 4, std::uint32_t, std::uint64_t>;
      combine_by_swapping(reinterpret_cast<Word*>(&held), message);
    } else {
      while (!field_.locks.set(crew_, column)) continue;
      Kokkos::memory_fence();
      held = Combine{}(held, message);
      Kokkos::memory_fence();
      Kokkos::atomic_fetch_and(field_.locks.words() + column / word_bits,
                               ~(1U << column % word_bits));
    }
  }

  template <class Word>
  BRINK_CREW_FUNCTION static void combine_by_swapping(Word* held, const Message& message) {
    for (Word before = *static_cast<volatile Word*>(held);;) {
      Message combined;
      std::memcpy(static_cast<void*>(&combined), &before, sizeof(Word));
      combined = Combine{}(combined, message);
      Word after = 0;
      std::memcpy(&after, &combined, sizeof(Word));
      if (after == before) return;
      const Word found = Kokkos::atomic_compare_exchange(held, before, after);
      if (found == before) return;
      before = found;
    }
  }

  const Crew& crew_;
  const Field& field_;
  const K& kernel_;
  Message* inbox_;
  ListWriter own_;
  ListWriter elsewhere_;
};

/// Takes a column's combined message out of the inbox, once all have been deposited.
template <class K>
BRINK_CREW_FUNCTION MessageOf<K> collect(const Field& field, std::uint32_t column) {
  MessageOf<K>& held = static_cast<MessageOf<K>*>(field.inbox)[column];
  const MessageOf<K> message = held;
  if constexpr (!Monotone<K>) held = identity_of<typename K::Combine, MessageOf<K>>();
  field.seen.clear_word_of(column);
  return message;
}

}  // namespace brink::detail
