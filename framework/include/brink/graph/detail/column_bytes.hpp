#pragma once

#include <cstddef>
#include <memory>

#include "brink/graph/detail/storage.hpp"

namespace brink::detail {

/// Room for a value for each column, and one more. Where the ranks of a grid column share a node's
/// memory they have one such array, and read each other's values in place. Otherwise each has its
/// own.
class ColumnBytes {
 public:
  /// The values begin `offset` bytes into their memory.
  explicit ColumnBytes(std::size_t offset = 0) : offset_(offset) {}

  /// Collective. Makes room for values of this size, and may lose the old ones.
  void grow(const VertexSpace& space, const char* label, std::size_t value_size);
  /// Collective. The same, but false and no room where the ranks would each need their own.
  bool grow_if_one_array(const VertexSpace& space, const char* label, std::size_t value_size);

  std::byte* data() const { return (shared_ ? shared_.get() : own_.data()) + offset_; }
  /// Whether other ranks see it.
  bool is_shared() const { return shared_ != nullptr; }

 private:
  bool try_sharing(const VertexSpace& space, std::size_t value_size);

  std::size_t offset_;
  std::size_t value_size_ = 0;
  std::shared_ptr<std::byte> shared_;
  Array<std::byte> own_;
};

}  // namespace brink::detail
