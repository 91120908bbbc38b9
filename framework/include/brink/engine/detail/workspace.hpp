#pragma once

#include <cstddef>
#include <memory>

#include "brink/engine/detail/post.hpp"
#include "brink/engine/detail/resident_runner.hpp"
#include "brink/engine/detail/state.hpp"

namespace brink::detail {

/// What the buffers need to know of a kernel.
struct Needs {
  std::size_t message_size;
  std::size_t letter_size;
  bool inbox;
  bool outbox;
  bool pile;

  bool operator==(const Needs&) const = default;

  template <class K>
  static Needs of() {
    using Message = MessageOf<K>;
    static_assert(alignof(Message) <= 64, "Kokkos aligns its allocations to 64 bytes");
    return {sizeof(Message), sizeof(Letter<Message>), !VisitsOnce<K>, Sends<K>, Prioritised<K>};
  }
};

/// The buffers of a traversal. They only ever grow, so a repeated search allocates nothing.
class Workspace {
 public:
  /// Collective. The graph's own, or a new one if another Traversal holds that.
  static std::shared_ptr<Workspace> borrow(const Graph& graph);

  explicit Workspace(const Layout& layout);

  /// Collective. Makes room for a kernel.
  Field field_for(const Graph& graph, const Needs& needs);
  Post& post() { return post_; }

  ResidentLog resident_log(bool with_levels);
  /// Waits for the resident traversal, passes its levels on, and returns its number of steps.
  std::uint64_t finish_resident(const ResidentLog& log);

 private:
#ifdef KOKKOS_ENABLE_CUDA
  using HostReadable = Kokkos::CudaHostPinnedSpace;  // Saves a copy after each search.
#else
  using HostReadable = Kokkos::HostSpace;
#endif

  void make_room(const Layout& layout, const Needs& needs);

  std::vector<Needs> met_;
  Bitset seen_;
  Bitset frontier_bits_[2];
  Bitset closed_;
  Bitset locks_;
  Array<std::uint32_t> frontier_lists_[2];
  Array<std::uint32_t> row_list_;
  Array<std::uint64_t> frontier_offsets_;
  Array<std::uint64_t> slice_totals_;
  Array<std::uint32_t> touched_;
  Array<std::uint32_t> touched_elsewhere_;
  Array<std::uint32_t> piles_[2];
  Array<Piled> piled_;
  Array<Tally> tallies_;
  Array<std::byte> inbox_;
  Array<std::byte> outbox_;
  Array<std::byte> row_messages_;
  Array<LevelRecord> levels_;
  Kokkos::View<std::uint64_t, HostReadable> steps_;
  Post post_;
};

}  // namespace brink::detail
