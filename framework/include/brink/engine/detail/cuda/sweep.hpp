#pragma once

// A LevelSweep on CUDA has no barriers, as in the synchronisation-free triangular solve of Liu, Li,
// Hogg, Duff and Vinter (2016). Warps take the vertices in order, some levels ahead of the one that
// is being finished, and each lane waits for just its own vertex's neighbours.

#include <cstdint>
#include <type_traits>

#include "brink/engine/detail/phases/sweep_levels.hpp"

namespace brink::detail {

/// A value that is stored twice, the second time with its bits inverted. The two copies start out
/// equal, so a reader can tell when all of it has come, and neither side needs a memory fence.
template <class T>
struct ValuePair {
  using Word = std::conditional_t<alignof(T) >= 8, std::uint64_t,
                                  std::conditional_t<alignof(T) == 4, std::uint32_t, std::uint8_t>>;
  struct Words {
    Word items[sizeof(T) / sizeof(Word)];
  };

  BRINK_CREW_FUNCTION ValuePair(T* const (&sides)[2], std::uint32_t column)
      : plain(reinterpret_cast<Word*>(sides[0] + column)),
        inverted(reinterpret_cast<Word*>(sides[1] + column)) {}

  BRINK_CREW_FUNCTION void store(const T& value) const {
    const auto words = bit_cast<Words>(value);
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); ++i) {
      plain[i] = words.items[i];
      inverted[i] = ~words.items[i];
    }
  }

  BRINK_CREW_FUNCTION bool try_load(T& value) const {
    Words words;
    bool has_come = true;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); ++i) {
      words.items[i] = plain[i];
      has_come &= words.items[i] == static_cast<Word>(~inverted[i]);
    }
    value = bit_cast<T>(words);
    return has_come;
  }

  volatile Word* plain;
  volatile Word* inverted;
};

/// A vertex's neighbours at one depth, four at a time.
class NeighboursAtDepth {
 public:
  static constexpr unsigned batch_size = 4;

  template <class View>
  BRINK_CREW_FUNCTION NeighboursAtDepth(const View& view, LocalIndex v)
      : depths_(view.depths),
        depth_(depths_[v] - view.direction),
        next_(view.columns + view.offsets[v]),
        // The depth before the source's is that of the unreached vertices.
        end_(depth_ == unreached_depth ? next_ : view.columns + view.offsets[v + 1]) {
    advance();
  }

  BRINK_CREW_FUNCTION bool is_last_batch() const { return matches_ == 0 && next_ == end_; }

  BRINK_CREW_FUNCTION void advance() {
    if (matches_ == 0) find_matches();
    for (std::uint32_t& column : batch) {
      column = matches_ == 0 ? no_index : window_[__ffsll(matches_) - 1];
      matches_ &= matches_ - 1;
    }
  }

  std::uint32_t batch[batch_size];  ///< `no_index` where there are fewer.

 private:
  BRINK_CREW_FUNCTION void find_matches() {
    const auto count = static_cast<unsigned>(min<std::uint64_t>(end_ - next_, 64));
    window_ = next_;
    next_ += count;
    for (unsigned i = 0; i < count; i += column_slack) {
      for (unsigned k = i; k < i + column_slack; ++k)
        matches_ |= std::uint64_t{(depths_[window_[k]] == depth_) && k < count} << k;
    }
  }

  const Depth* depths_;
  Depth depth_;
  const std::uint32_t* next_;
  const std::uint32_t* end_;
  const std::uint32_t* window_ = nullptr;
  std::uint64_t matches_ = 0;  // A bit for each column from `window_` on that is still to come.
};

/// The vertices at the positions [first, end), of which `in_flight` are being worked on at a time.
struct SweepWithoutBarriers {
  static constexpr const char* label = "resident";

  template <class View, class Function>
  BRINK_CREW_PHASE static void run(const Crew& crew, const View& view, const Function& function,
                                   std::uint64_t first, std::uint64_t end,
                                   std::uint64_t in_flight) {
    const auto groups = min<std::uint64_t>(divide_up(in_flight, Crew::group_size), crew.groups());
    if (crew.group() >= groups) return;
    for (first += crew.group() * Crew::group_size; first < end;
         first += groups * Crew::group_size) {
      const std::uint64_t position = first + crew.lane();
      sweep_vertex(crew, view, function, view.at(position), position < end);
    }
  }

 private:
  /// A lane may wait for another of its warp, so all go round the loop together.
  template <class View, class Function>
  BRINK_CREW_FUNCTION static void sweep_vertex(const Crew& crew, const View& view,
                                               const Function& function, LocalIndex v, bool waits) {
    using T = typename View::Value;
    const typename View::Combine both{};
    const T identity = identity_of<typename View::Combine, T>();
    if constexpr (Prefetches<Function>) function.prefetch(view.indexing.vertex(v));
    NeighboursAtDepth senders(view, v);
    for (T sum = identity; crew.ballot(all_lanes(), [&](unsigned) { return waits; }).any();) {
      if (!waits) continue;
      // With no branch between them, all the loads are on their way at once.
      T values[NeighboursAtDepth::batch_size];
      bool have_come = true;
      for (unsigned k = 0; k < NeighboursAtDepth::batch_size; ++k) {
        const std::uint32_t column = senders.batch[k] == no_index ? v : senders.batch[k];
        have_come &=
            ValuePair<T>(view.values, column).try_load(values[k]) | (senders.batch[k] == no_index);
        if (senders.batch[k] == no_index) values[k] = identity;
      }
      if (!have_come) continue;
      sum = both(sum, both(both(values[0], values[1]), both(values[2], values[3])));
      waits = !senders.is_last_batch();
      if (waits) {
        senders.advance();
      } else {
        ValuePair<T>(view.values, v).store(function(view.indexing.vertex(v), sum));
      }
    }
  }
};

template <class View, class Function>
void sweep_without_barriers(const View& view, const Function& function, std::uint64_t first,
                            std::uint64_t end, std::uint64_t levels) {
  const std::uint64_t width = divide_up(end - first, levels);
  const std::uint64_t in_flight =
      min(tuning::levels_in_flight * width, +tuning::most_waiting_threads);
  Crew::launch<SweepWithoutBarriers>(view, function, first, end, max(in_flight, width));
}

}  // namespace brink::detail
