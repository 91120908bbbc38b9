#pragma once

#include "brink/graph/detail/column_bytes.hpp"
#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Two arrays by column that all ranks read in place: one for a step to read, and one to write.
template <class T>
class ColumnPair {
 public:
  /// Collective. False if the ranks cannot share them.
  bool open(const Graph& graph) {
    const VertexSpace& space = *graph.storage().space;
    indexing_ = space.indexing;
    return indexing_.whole_rows() && sides_[0].grow_if_one_array(space, label, sizeof(T)) &&
           sides_[1].grow_if_one_array(space, label, sizeof(T));
  }

  T* all(unsigned side) const { return reinterpret_cast<T*>(sides_[side].data()); }
  T* own(unsigned side) const { return all(side) + indexing_.first_own_column; }

  /// Sets this rank's part of both. The last rank also sets the element after the columns, which
  /// ArcsInFours reads for no message.
  void fill_own(const T& value) const {
    const bool is_last = indexing_.first_own_column + indexing_.stride == indexing_.column_count;
    for (const unsigned side : {0, 1})
      fill(own(side), indexing_.stride + std::size_t{is_last}, value);
  }

 private:
  static constexpr const char* label = "brink::sent";

  ColumnBytes sides_[2];
  LocalIndexing indexing_;
};

}  // namespace brink::detail
