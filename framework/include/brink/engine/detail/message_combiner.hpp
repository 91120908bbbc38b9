#pragma once

// A kernel that may visit a vertex more than once has its messages combined before `receive`. A
// monotone kernel's accumulators are not reset between steps, and drop what would not improve them.

#include <type_traits>

#include "brink/engine/detail/kernel_calls.hpp"

namespace brink::detail {

/// Whether a rank also combines its messages for other ranks' vertices, and sends each at most one
/// a step. That takes an accumulator for every column, and pays only where many messages meet.
template <class K>
KOKKOS_INLINE_FUNCTION bool combines_at_sender(const GraphView& graph) {
  return Monotone<K> || graph.has_hubs;
}

/// Whether Combine compares messages by a key that a thread can read in one piece.
template <class Combine, class Message>
inline constexpr bool compares_by_word_key = false;
template <WordSized Key, class Value>
inline constexpr bool compares_by_word_key<Min, Keyed<Key, Value>> = true;
template <WordSized Key, class Value>
inline constexpr bool compares_by_word_key<Max, Keyed<Key, Value>> = true;

/// One thread's way to combine messages into the accumulators.
template <class K>
class MessageCombiner {
 public:
  using Message = MessageOf<K>;
  using Combine = typename K::Combine;

  BRINK_CREW_FUNCTION MessageCombiner(const Crew& crew, const BuffersOf<K>& buffers,
                                      const LevelState& state, const K& kernel)
      : crew_(crew),
        indexing_(buffers.graph.indexing),
        messages_(buffers.messages),
        kernel_(kernel),
        own_(crew, messages_.own_receivers.data, &buffers.frontier.counters(state).own_receivers),
        remote_(crew, messages_.remote_receivers.data,
                &buffers.frontier.counters(state).remote_receivers) {}

  BRINK_CREW_FUNCTION void prefetch(Column target) const {
    prefetch_to_read(messages_.combined + target);
    if constexpr (Wants<K> && Prefetches<K>) {
      // Another rank's vertex has no values here, so the first stands in for it with no branch.
      const LocalIndex v = indexing_.index(target);
      if (indexing_.owned != 0)
        kernel_.prefetch(indexing_.vertex(v < indexing_.owned ? v : LocalIndex{}));
    }
  }

  /// False, with nothing done, if another thread holds the target's lock: then try again.
  BRINK_CREW_FUNCTION bool try_add(Column target, const Message& message) {
    if (is_absorbed(messages_.combined[target], message)) return true;
    const bool own = indexing_.owns(target);
    if (Wants<K> && own && !is_wanted(kernel_, indexing_.vertex(indexing_.index(target)))) {
      return true;
    }
    if (!try_combine(target, message)) return false;
    if (!messages_.has_message.claim(crew_, target)) return true;
    if (own) {
      own_.append(indexing_.index(target));
    } else {
      remote_.append(target);
    }
    return true;
  }

 private:
  /// A test before any atomic update. Another thread may be changing `held`, so it is read only
  /// where one load gets all that the comparison needs.
  BRINK_CREW_FUNCTION bool is_absorbed([[maybe_unused]] const Message& held,
                                       [[maybe_unused]] const Message& message) const {
    if constexpr (!Monotone<K> || !Absorbs<Combine, Message>) {
      return false;
    } else if constexpr (WordSized<Message>) {
      return Combine::absorbs(load_relaxed(&held), message);
    } else if constexpr (compares_by_word_key<Combine, Message>) {
      return Combine::absorbs(load_relaxed(&held.key), message.key);
    } else {
      return !crew_.contended() && Combine::absorbs(held, message);
    }
  }

  BRINK_CREW_FUNCTION bool try_combine(Column target, const Message& message) {
    Message& held = messages_.combined[target];
    if (!crew_.contended()) {
      held = Combine{}(held, message);
      // NOLINTNEXTLINE(bugprone-branch-clone): discarded branches all look alike to it.
    } else if constexpr (std::is_same_v<Combine, Sum> && std::is_arithmetic_v<Message> &&
                         WordSized<Message>) {
      add_atomically(&held, message);
    } else if constexpr (WordSized<Message>) {
      update_atomically(&held, [&](const Message& before) { return Combine{}(before, message); });
    } else {
      std::uint32_t* const lock = messages_.locks.word(target);
      if (!try_lock(lock, messages_.locks.bit(target))) return false;
      overwrite(held, Combine{}(held, message));
      unlock(lock, messages_.locks.bit(target));
    }
    return true;
  }

  BRINK_CREW_FUNCTION static void overwrite(Message& held, const Message& message) {
    if constexpr (compares_by_word_key<Combine, Message>) {
      store_relaxed(&held.key, message.key);  // `is_absorbed` reads it without the lock.
      held.value = message.value;
    } else {
      held = message;
    }
  }

  const Crew& crew_;
  const LocalIndexing& indexing_;
  const MessageBuffers<Message>& messages_;
  const K& kernel_;
  ListWriter<LocalIndex> own_;
  ListWriter<Column> remote_;
};

/// A column's combined message, once all have been added. Unless it `remembers`, the accumulator
/// starts afresh.
template <class K>
BRINK_CREW_FUNCTION MessageOf<K> take_combined(const MessageBuffers<MessageOf<K>>& messages,
                                               Column column, bool remembers) {
  const MessageOf<K> message = messages.combined[column];
  if (!remembers) messages.combined[column] = no_message<K>();
  messages.has_message.clear_word_of(column);
  return message;
}

}  // namespace brink::detail
