#pragma once

// Running ahead on CUDA. A step costs two barriers across the card, and a deep graph needs
// thousands. So a thread that improves a vertex's accumulator passes the message on at once,
// through a queue in its block's shared memory, and a hop costs two trips to memory. The vertex
// receives later.

#include <cstdint>
#include <type_traits>

#include "brink/engine/detail/cuda/expand.hpp"
#include "brink/engine/detail/message_combiner.hpp"

namespace brink::detail {

/// Combines `message` into `*held` in one atomic step, and returns what was held before.
template <class K>
BRINK_CREW_FUNCTION MessageOf<K> fetch_combine(MessageOf<K>* held, MessageOf<K> message) {
  using Message = MessageOf<K>;
  using Unsigned = std::conditional_t<sizeof(Message) == 4, unsigned, unsigned long long>;
  auto* const word = reinterpret_cast<Unsigned*>(held);
  const auto bits = bit_cast<Unsigned>(message);
  if constexpr (std::is_same_v<typename K::Combine, Min> && std::is_unsigned_v<Message>) {
    return atomicMin(word, bits);
  } else if constexpr (std::is_same_v<typename K::Combine, Min> &&
                       std::is_floating_point_v<Message>) {
    // Positive reals are ordered as their bits are, and negative ones in reverse.
    using Signed = std::make_signed_t<Unsigned>;
    const auto value = static_cast<Signed>(bits);
    if (value < 0) return bit_cast<Message>(atomicMax(word, bits));
    return bit_cast<Message>(atomicMin(reinterpret_cast<Signed*>(word), value));
  } else {
    for (auto before = bit_cast<Unsigned>(no_message<K>());;) {
      const Message after = typename K::Combine{}(bit_cast<Message>(before), message);
      const Unsigned found = atomicCAS(word, before, bit_cast<Unsigned>(after));
      if (found == before) return bit_cast<Message>(before);
      before = found;
    }
  }
}

/// A block's part of a relay. All of it fits the 48 KB that a kernel may declare.
template <class Word>
struct RelayMemory {
  static constexpr std::uint32_t most_arcs = 3072;
  static constexpr std::uint32_t most_held_back = 2048;

  // A ring of the arcs that wait for a round. An arc of `no_index` is a gap.
  Word messages[most_arcs];
  std::uint32_t arcs[most_arcs];
  /// By round, in rotation, so that one barrier a round is enough.
  std::uint32_t arcs_added[3];

  /// The vertices that must receive and send in the usual way.
  Column held_back[most_held_back];
  std::uint32_t held_back_count;

  BRINK_CREW_FUNCTION static RelayMemory& of_block() {
    __shared__ RelayMemory memory;
    return memory;
  }
};

/// One thread's part. All threads of a block make one, and call `finish`.
template <class K>
class Relay {
 public:
  using Message = MessageOf<K>;

  BRINK_CREW_FUNCTION Relay(const Crew& crew, const BuffersOf<K>& buffers, const LevelState& state,
                            const K& kernel)
      : crew_(crew), buffers_(buffers), state_(state), kernel_(kernel) {
    if (threadIdx.x == 0)
      memory_.arcs_added[0] = memory_.arcs_added[1] = memory_.held_back_count = 0;
    __syncthreads();
  }

  BRINK_CREW_FUNCTION bool try_arc(std::uint64_t arc, Message message) const {
    const CsrView& out = buffers_.graph.out;
    const Column target = out.column(arc);
    const Vertex v = buffers_.graph.indexing.vertex(LocalIndex{target});
    if (!apply_edge(kernel_, out, arc, message) || !is_wanted(kernel_, v)) return true;
    // The row is fetched while the atomic update is on its way.
    const auto [row, first, end] = out.arcs(Row{target});
    const Message before = fetch_combine<K>(buffers_.messages.combined + target, message);
    const Message best = typename K::Combine{}(before, message);
    if (are_same(best, before)) return true;
    const Message sent = kernel_.relay(v, best);
    if (!are_same(before, no_message<K>()) && are_same(sent, kernel_.relay(v, before))) return true;
    if (!is_due(best) || !try_enqueue(first, end - first, sent)) hold_back(target);
    return true;
  }

  /// Takes the arcs in the ring, one a thread and round, until there are none. Returns this
  /// thread's share of their number.
  BRINK_CREW_FUNCTION std::uint64_t finish() {
    std::uint32_t round = 0;
    for (std::uint32_t head = 0;; ++round) {
      __syncthreads();
      tail_ += min(memory_.arcs_added[turn_], room_);
      if (head == tail_) break;
      turn_ = turn_ == 2 ? 0 : turn_ + 1;
      if (threadIdx.x == 0) memory_.arcs_added[turn_ == 2 ? 0 : turn_ + 1] = 0;
      room_ = round < tuning::most_relay_rounds ? Memory::most_arcs - (tail_ - head) : 0;
      const std::uint32_t place = head + threadIdx.x;
      head = min(head + Crew::team_size, tail_);
      if (place >= head) continue;
      const std::uint32_t arc = memory_.arcs[place % Memory::most_arcs];
      if (arc != no_index)
        try_arc(arc, bit_cast<Message>(memory_.messages[place % Memory::most_arcs]));
    }
    list_held_back();
    if (threadIdx.x != 0) return 0;
    Kokkos::atomic_max(&buffers_.frontier.counters(state_).relay_rounds, round);
    return tail_;
  }

 private:
  using Word = WordFor<Message>;
  using Memory = RelayMemory<Word>;

  BRINK_CREW_FUNCTION static bool are_same(const Message& a, const Message& b) {
    return bit_cast<Word>(a) == bit_cast<Word>(b);
  }

  BRINK_CREW_FUNCTION bool is_due(const Message& best) const {
    return whole_priority(kernel_, best) <= state_.buckets.priority();
  }

  BRINK_CREW_FUNCTION bool try_enqueue(std::uint64_t first, std::uint64_t length,
                                       Message sent) const {
    std::uint32_t* const added = &memory_.arcs_added[turn_];
    if (length > tuning::longest_relayed_row || load_relaxed(added) >= room_) return false;
    const std::uint32_t start = atomicAdd(added, static_cast<std::uint32_t>(length));
    const std::uint32_t end = start + length;
    prefetch_to_read(buffers_.graph.out.columns + first);
    if constexpr (LooksAtEdges<K>) buffers_.graph.out.weights.prefetch(first);
    std::uint32_t place = (tail_ + start) % Memory::most_arcs;
    for (std::uint32_t i = start; i < min(end, room_); ++i) {
      memory_.arcs[place] = end <= room_ ? first + (i - start) : no_index;
      memory_.messages[place] = bit_cast<Word>(sent);
      place = place + 1 == Memory::most_arcs ? 0 : place + 1;
    }
    return end <= room_;
  }

  /// Listing a vertex takes trips to memory that the whole block would wait for, so it is put off.
  BRINK_CREW_FUNCTION void hold_back(Column v) const {
    const std::uint32_t place = atomicAdd(&memory_.held_back_count, 1);
    if (place >= Memory::most_held_back) return list_receiver(v);
    memory_.held_back[place] = v;
  }

  BRINK_CREW_FUNCTION void list_held_back() const {
    const std::uint32_t count = min(memory_.held_back_count, +Memory::most_held_back);
    for (std::uint32_t i = threadIdx.x; i < count; i += Crew::team_size)
      list_receiver(memory_.held_back[i]);
  }

  BRINK_CREW_FUNCTION void list_receiver(Column v) const {
    if (!buffers_.messages.has_message.set(crew_, v)) return;
    ListWriter<LocalIndex>(crew_, buffers_.messages.own_receivers.data,
                           &buffers_.frontier.counters(state_).own_receivers)
        .append(LocalIndex{v});
  }

  const Crew& crew_;
  const BuffersOf<K>& buffers_;
  const LevelState& state_;
  const K& kernel_;
  Memory& memory_ = Memory::of_block();
  // The same in all threads of the block.
  std::uint32_t tail_ = 0;                  // Of the ring, before this round.
  std::uint32_t room_ = Memory::most_arcs;  // For the arcs that this round adds.
  unsigned turn_ = 0;
};

template <Partition partition, class K, class Spans>
BRINK_CREW_FUNCTION std::uint64_t expand_and_relay(const Crew& crew, const BuffersOf<K>& buffers,
                                                   const LevelState& state, const K& kernel,
                                                   Spans& spans) {
  Relay<K> relay(crew, buffers, state, kernel);
  const std::uint64_t arcs =
      expand_frontier<partition>(crew, FrontierRows<K>(buffers, state, kernel), spans, relay);
  return arcs + relay.finish();
}

}  // namespace brink::detail
