#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "brink/graph/detail/exchange.hpp"
#include "graph/build/routed_arcs.hpp"

namespace brink::detail {

/// Takes blocks of the input to the ranks that will hold their arcs. All calls are collective.
class Router {
 public:
  /// Is called with what arrives, a batch at a time: first for the edges and then for their
  /// reverses.
  template <class Routed>
  using Take = std::function<void(bool reverse, Routed)>;

  /// A block may be emptied once its arcs have been routed.
  Router(const VertexSpace& space, std::span<const EdgeBlock> blocks);

  void route_arcs(std::size_t block, const Take<RoutedArcs>& take);
  /// Sends only the row of each arc.
  void route_rows(std::size_t block, const Take<RoutedRows>& take);

 private:
  struct Batch {
    const std::uint32_t* holders;
    RoutedArcs arcs;
  };

  void keep_ends_on_device();
  void for_each_batch(std::size_t index, bool with_weights, const Take<Batch>& take);
  RoutedArcs send_arcs(Batch batch);
  RoutedRows send_rows(Batch batch);

  std::span<const EdgeBlock> blocks_;
  Exchange exchange_;
  bool alone_;
  Placement placement_;
  bool weighted_;
  std::uint64_t batch_size_;
  std::uint64_t longest_block_ = 0;  // On any rank.

  Array<std::uint32_t> kept_ends_;
  std::vector<std::uint64_t> kept_starts_{0};  // Of the first blocks, and the end.
  NumberStage stage_;
  Array<double> staged_weights_;
  Array<SlotArc> arcs_;
  Array<std::uint32_t> holders_;
  ExchangeBuffers arc_buffers_;
  ExchangeBuffers weight_buffers_;
};

}  // namespace brink::detail
