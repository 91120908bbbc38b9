#pragma once

#include <cstdint>
#include <functional>
#include <span>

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

  Router(const VertexSpace& space, std::span<const EdgeBlock> blocks);

  void route_arcs(const EdgeBlock& block, const Take<RoutedArcs>& take);
  /// Sends only the row of each arc.
  void route_rows(const EdgeBlock& block, const Take<RoutedRows>& take);

 private:
  struct Batch {
    const std::uint32_t* holders;
    RoutedArcs arcs;
  };

  void for_each_batch(const EdgeBlock& block, bool with_weights, const Take<Batch>& take);
  RoutedArcs send_arcs(Batch batch);
  RoutedRows send_rows(Batch batch);

  Exchange exchange_;
  bool alone_;
  Placement placement_;
  bool weighted_;
  std::uint64_t batch_size_;
  std::uint64_t longest_block_ = 0;  // On any rank.

  NumberStage stage_;
  Array<double> staged_weights_;
  Array<SlotArc> arcs_;
  Array<std::uint32_t> holders_;
  ExchangeBuffers arc_buffers_;
  ExchangeBuffers weight_buffers_;
};

}  // namespace brink::detail
