#pragma once

// Runs a kernel that may run ahead, on the cores of one node and with no barrier. Every vertex has
// one worker, which alone calls the kernel for it. A worker takes a batch of its most urgent
// vertices, sends a message along each arc to the target's worker, and delivers what has come.

#include <array>

#include "brink/engine/detail/ahead/least_priority.hpp"
#include "brink/engine/detail/ahead/priority_window.hpp"
#include "brink/engine/detail/ahead/workers.hpp"
#include "brink/engine/detail/kernel_calls.hpp"
#include "brink/engine/detail/update_pool.hpp"
#include "brink/primitives/detail/spin.hpp"

namespace brink::detail {

/// Longer messages would leave too few in a ring, so their kernels take steps.
inline constexpr std::size_t longest_message_ahead = 256;

template <class K>
class WorkerLoop {
 public:
  using Update = RemoteUpdate<MessageOf<K>>;

  /// A `most_in_ring` above 0 limits the messages in one ring.
  WorkerLoop(Workers& workers, unsigned thread, std::uint32_t most_in_ring, const GraphView& graph,
             const K& kernel)
      : kernel_(kernel),
        indexing_(graph.indexing),
        out_(graph.out),
        worker_of_(workers.map()),
        self_(workers.first_worker() + thread),
        memory_(workers.rings()),
        state_(workers.state(thread)),
        heap_(state_.heap),
        rings_(memory_, self_, most_in_ring),
        least_(memory_, self_) {
    heap_.reset(workers.marks(), window_.best_shift());
    state_.batches = state_.vertices = state_.arcs = 0;
  }

  void run(const VertexSet::Members& sources) {
    seed(sources);
    std::uint64_t least = 0;
    const auto make_progress = [&] {
      const bool delivered = deliver();
      least_.retire_batches(rings_);
      least_.publish(least_waiting());
      least = least_.of_all(StrictlyOrdered<K>);
      return least == no_priority || expand_batch(least) || delivered;
    };
    for (;;) {
      spin_until(make_progress, [] {});
      if (least == no_priority) break;
    }
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      state_.bytes_sent[peer] = rings_.sent(peer) * sizeof(Update);
    }
  }

 private:
  /// The cache misses of this many rows overlap.
  static constexpr unsigned batch_size = 128;
  /// A batch of hubs stops after so many arcs, since what they send may bring more urgent work.
  static constexpr std::uint64_t most_arcs_per_batch = 2048;
  /// Those that are copied out of the rings at a time stay in the L1 cache.
  static constexpr std::size_t most_delivered = 8192 / sizeof(Update);
  /// Vertices of a batch ahead, for the first two cache lines of their arcs.
  static constexpr unsigned row_lookahead = 12;
  static constexpr unsigned arcs_per_line = 16;
  /// Messages ahead, for their vertices' values.
  static constexpr std::size_t lookahead = 64;

  std::uint64_t priority_of(LocalIndex v) const {
    return whole_priority(kernel_, indexing_.vertex(v));
  }

  std::uint64_t least_waiting() const {
    return min(heap_.least(), next_ < count_ ? batch_priority_ : no_priority);
  }

  void seed(const VertexSet::Members& sources) {
    for (std::uint64_t i = 0; i < sources.size; ++i) {
      const LocalIndex v = sources[i];
      const Column column = indexing_.column(v);
      if (worker_of_(column) == self_) {
        if constexpr (Starts<K>) kernel_.start(indexing_.vertex(v));
        heap_.push(v, priority_of(v));
      } else if (sources.list == nullptr) {
        i += ~column % (1U << worker_of_.block_bits);  // The rest of the block is not here either.
      }
    }
  }

  void prefetch_values([[maybe_unused]] LocalIndex v) const {
    if constexpr (Prefetches<K>) kernel_.prefetch(indexing_.vertex(v));
  }

  void prefetch_arcs(LocalIndex u) const {
    const auto [row, first, end] = out_.arcs(indexing_.row(u));
    for (const std::uint64_t arc : {first, min(first + arcs_per_line, end)}) {
      prefetch_to_read(out_.columns + arc);
      if constexpr (LooksAtEdges<K>) out_.weights.prefetch(arc);
    }
  }

  /// False if nothing has come.
  __attribute__((noinline)) bool deliver() {
    unsigned sender = 0;
    const std::span<const Update> updates = rings_.receive(inbox_, sender);
    if (updates.empty()) return false;
    // In strict order, all messages that are on their way at one time are of one priority.
    const std::uint64_t priority =
        StrictlyOrdered<K> ? memory_.status(sender).sending.load(std::memory_order_relaxed) : 0;
    const K& kernel = kernel_;
    ThreadCopy<LocalIndexing> indexing = indexing_;
    const auto target = [&](std::size_t i) { return indexing.index(Column{updates[i].target}); };
    std::array<LocalIndex, most_delivered> woken;
    std::size_t count = 0;
    for (std::size_t i = 0; i < min(+lookahead, updates.size()); ++i) prefetch_values(target(i));
    for (std::size_t i = 0; i < updates.size(); ++i) {
      if (i + lookahead < updates.size()) prefetch_values(target(i + lookahead));
      const Vertex v = indexing.vertex(woken[count] = target(i));
      count += is_wanted(kernel, v) && kernel.receive(v, updates[i].message, Step{0, priority});
    }
    for (std::size_t i = 0; i < count; ++i) prefetch_to_write(heap_.mark_of(woken[i]));
    for (std::size_t i = 0; i < count; ++i) heap_.push(woken[i], priority_of(woken[i]));
    least_.publish(least_waiting());
    rings_.acknowledge();
    return true;
  }

  /// False if no vertex is due.
  bool expand_batch(std::uint64_t least) {
    if (next_ == count_ && !take_batch(least)) return false;
    least_.begin_batch(batch_priority_);
    std::uint64_t arcs = 0;
    std::uint64_t repeated = 0;
    for (; next_ < count_ && arcs < most_arcs_per_batch; ++next_) {
      if (next_ + row_lookahead < count_) prefetch_arcs(batch_[next_ + row_lookahead]);
      const LocalIndex u = batch_[next_];
      const std::uint64_t length = out_.length(indexing_.row(u));
      arcs += length;
      repeated += heap_.release(u) ? length : 0;
      expand(u);
    }
    rings_.publish();
    ++state_.batches;
    state_.arcs += arcs;
    if constexpr (!StrictlyOrdered<K>) {
      window_.adapt(arcs, repeated, count_ < batch_size && heap_.size() != 0);
    }
    return true;
  }

  bool take_batch(std::uint64_t least) {
    const auto priority = [&](LocalIndex v) { return priority_of(v); };
    // Rescaling looks at every waiting vertex, so it must not come much more often than they do.
    if (!window_.suits(heap_.shift()) && state_.vertices - rescaled_at_ >= heap_.size() / 2) {
      heap_.rescale(window_.best_shift(), least, priority);
      rescaled_at_ = state_.vertices;
    }
    batch_priority_ = StrictlyOrdered<K> ? least : heap_.least();
    count_ = heap_.take(window_.limit(least), batch_.data(), batch_size, priority);
    next_ = 0;
    state_.vertices += count_;
    for (const LocalIndex u : std::span(batch_).first(count_)) {
      prefetch_to_read(out_.offsets + indexing_.row(u));
      prefetch_values(u);
    }
    for (unsigned i = 0; i < min(count_, +row_lookahead); ++i) prefetch_arcs(batch_[i]);
    return count_ != 0;
  }

  void expand(LocalIndex u) {
    ThreadCopy<CsrView> out = out_;
    ThreadCopy<WorkerMap> worker_of = worker_of_;
    const MessageOf<K> sent = message_from(kernel_, indexing_.vertex(u));
    const Row row = indexing_.row(u);
    for (std::uint64_t arc = out.begin(row), end = out.end(row); arc < end; ++arc) {
      Update update{out.column(arc), sent};
      if (!apply_edge(kernel_, out, arc, update.message)) continue;
      const unsigned worker = worker_of(Column{update.target});
      if (!rings_.try_send(worker, update)) [[unlikely]]
        send_when_room(worker, update);
    }
  }

  __attribute__((noinline)) void send_when_room(unsigned worker, const Update update) {
    rings_.publish();
    const auto is_sent = [&] {
      while (deliver()) {
        if (rings_.try_send(worker, update)) return true;
      }
      return rings_.try_send(worker, update);
    };
    spin_until(is_sent, [] {});
  }

  const K& kernel_;
  LocalIndexing indexing_;
  CsrView out_;
  WorkerMap worker_of_;
  unsigned self_;
  RingMemory memory_;
  WorkerState& state_;
  RadixHeap& heap_;
  RingBuffers<Update> rings_;
  LeastPriority least_;
  PriorityWindow window_{std::uint64_t{1} << fraction_bits<K>};
  std::uint64_t rescaled_at_ = 0;

  std::array<LocalIndex, batch_size> batch_;
  unsigned next_ = 0;
  unsigned count_ = 0;
  std::uint64_t batch_priority_ = 0;
  std::array<Update, most_delivered> inbox_;
};

struct RunAhead {
  static constexpr const char* label = "run ahead";

  template <class HostCrew, class K>
  BRINK_CREW_PHASE static void run(const HostCrew& crew, Workers* workers,
                                   std::uint32_t most_in_ring, const GraphView& graph,
                                   const K& kernel, const VertexSet::Members& sources) {
    if (crew.group() >= workers->map().threads) return;
    WorkerLoop<K>(*workers, crew.group(), most_in_ring, graph, kernel).run(sources);
  }
};

}  // namespace brink::detail
