#pragma once

#include <cstddef>
#include <memory>

#include "brink/graph/detail/storage.hpp"

namespace brink::detail {

/// Collective. One array for the whole grid column, with `bytes` for each of its ranks, or null if
/// they cannot have one. Its values are not set.
///
/// Mapping new memory takes as long as a short algorithm does. So the graph keeps the first such
/// array, which is the builder's, and gives it out again whenever it is free and large enough.
std::shared_ptr<std::byte> one_array(const VertexSpace& space, const char* label,
                                     std::size_t bytes);

/// Room for a value for each column, and one more. Where the ranks of a grid column share a node's
/// memory they have one such array, and read each other's values in place. Otherwise each has its
/// own.
class ColumnBytes {
 public:
  /// Collective. Makes room for values of this size, and may lose the old ones.
  void grow(const VertexSpace& space, const char* label, std::size_t value_size);
  /// Collective. The same, but false and no room where the ranks would each need their own.
  bool grow_if_one_array(const VertexSpace& space, const char* label, std::size_t value_size);

  std::byte* data() const { return memory_.get(); }
  /// Whether other ranks see it.
  bool is_shared() const { return is_shared_; }

 private:
  std::shared_ptr<std::byte> memory_;
  std::size_t value_size_ = 0;
  bool is_shared_ = false;
};

}  // namespace brink::detail
