#include "brink/graph/detail/column_bytes.hpp"

namespace brink::detail {

bool ColumnBytes::try_sharing(const VertexSpace& space, std::size_t value_size) {
  shared_ = nullptr;
  own_ = {};
  value_size_ = 0;
  if (cpu_backend && space.grid.column.size() > 1) {
    shared_ = space.grid.column.comm().map_shared(
        (space.indexing.stride + std::size_t{1}) * value_size + offset_);
  }
  if (shared_) value_size_ = value_size;
  return is_shared();
}

void ColumnBytes::grow(const VertexSpace& space, const char* label, std::size_t value_size) {
  if (value_size <= value_size_) return;
  const bool shared = try_sharing(space, value_size);
  space.grid.all.comm().run_and_share_errors([&] {
    if (!shared)
      own_ = allocate<std::byte>(
          label, (space.indexing.column_count + std::size_t{1}) * value_size + offset_);
  });
  value_size_ = value_size;
}

bool ColumnBytes::grow_if_one_array(const VertexSpace& space, const char* label,
                                    std::size_t value_size) {
  if (space.grid.column.size() > 1) return try_sharing(space, value_size);
  grow(space, label, value_size);
  return true;
}

}  // namespace brink::detail
