#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/detail/edge_block.hpp"

namespace brink {

/// Maps the user's ids to vertex numbers and back, with each rank holding a share. Numbers follow
/// the order of the ids: numeric for integers, bytewise for names. Copies share the data.
class Dictionary {
 public:
  struct Share;  ///< Known only inside the io layer.

  /// Holds no id, and cannot be asked for any.
  Dictionary() = default;
  explicit Dictionary(std::shared_ptr<const Share> share) : share_(std::move(share)) {}

  /// The ids `first`, `first + 1`, ... With `gaps`, only those that an edge names are vertices.
  static Dictionary range(const Comm& comm, std::uint64_t first, std::uint64_t count, bool gaps);

  /// Collective. The dictionary of the integer ids in all ranks' `blocks`, whose ends it replaces
  /// by their numbers.
  static Dictionary of_integers(const Comm& comm, std::vector<detail::EdgeBlock>& blocks,
                                int threads = 1);

  /// Numbers are below this.
  std::uint64_t size() const;
  /// Whether a number that no edge names is no vertex.
  bool has_gaps() const;

  /// Collective, each rank with its own list. An unknown id gives `no_vertex_number`.
  std::vector<VertexNumber> numbers(std::span<const std::string> ids) const;
  /// Collective, each rank with its own list.
  std::vector<std::string> ids(std::span<const VertexNumber> numbers) const;

  const Share& share() const { return *share_; }

 private:
  std::shared_ptr<const Share> share_;
};

}  // namespace brink
