#include "brink/graph/detail/column_bytes.hpp"

namespace brink::detail {
namespace {

/// Collective.
std::shared_ptr<std::byte> own_array(const VertexSpace& space, const char* label,
                                     std::size_t bytes) {
  Array<std::byte> array;
  space.grid.all.comm().run_and_share_errors([&] { array = allocate<std::byte>(label, bytes); });
  const auto owner = std::make_shared<Array<std::byte>>(array);
  return {owner, owner->data()};
}

}  // namespace

std::shared_ptr<std::byte> one_array(const VertexSpace& space, const char* label,
                                     std::size_t bytes) {
  const Comm& comm = space.grid.column.comm();
  VertexSpace::KeptArray& kept = space.kept_array;
  // Ranks may drop it at different times. Once they agree, none is still reading it.
  std::uint64_t unavailable = bytes > kept.bytes || kept.memory.use_count() != 1;
  space.grid.reduce({&unavailable, 1}, Reduction::max);
  if (unavailable == 0) return kept.memory;
  auto memory = comm.size() == 1 ? own_array(space, label, bytes)
                : cpu_backend    ? comm.map_shared(bytes)
                                 : nullptr;
  if (!kept.memory) kept = {memory, bytes};
  return memory;
}

bool ColumnBytes::grow_if_one_array(const VertexSpace& space, const char* label,
                                    std::size_t value_size) {
  *this = {};
  memory_ = one_array(space, label, (space.indexing.stride + std::size_t{1}) * value_size);
  if (!memory_) return false;
  value_size_ = value_size;
  is_shared_ = space.grid.column.size() > 1;
  return true;
}

void ColumnBytes::grow(const VertexSpace& space, const char* label, std::size_t value_size) {
  if (value_size <= value_size_) return;
  const bool is_one = grow_if_one_array(space, label, value_size);
  // All ranks take part, though some grid columns may have one array and others not.
  const std::size_t bytes = (space.indexing.column_count + std::size_t{1}) * value_size;
  auto own = own_array(space, label, is_one ? 0 : bytes);
  if (!is_one) memory_ = std::move(own);
  value_size_ = value_size;
}

}  // namespace brink::detail
