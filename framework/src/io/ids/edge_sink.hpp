#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/blocks.hpp"
#include "io/ids/id_table.hpp"
#include "io/ids/share.hpp"

namespace brink::io {

using EndSpans = std::array<IdSpan, 2>;

/// Gathers one thread's edges into blocks. Ends are stored as the integers that they are until an
/// id is something else, and from then on as indices into a table of names.
class EdgeSink {
 public:
  /// Whether weights are stored. Set it before the first edge.
  bool weighted = false;

  bool has_names() const { return has_names_; }
  std::uint64_t size() const { return size_; }

  /// Not after `has_names()`.
  void add(std::uint64_t source, std::uint64_t target, double weight);
  /// Not after `has_names()`. `ends` holds source and target in turn.
  void add_batch(std::span<const std::uint64_t> ends, const double* weights);
  void add_names(std::string_view source, std::string_view target, double weight);

  /// Only after `has_names()`, and with ends as `IdTable::intern` takes them.
  void add_batch(std::span<const std::string_view> ends, const double* weights);

  /// Of the sources and of the targets. They mean nothing after `has_names()`.
  const EndSpans& spans() const { return spans_; }

  /// Makes the ends indices into `names()`, also where all ids so far are integers.
  void switch_to_names();
  /// Empty unless `has_names()`.
  const Strings& names();
  Strings take_names();
  std::vector<EdgeBlock> take_blocks();

 private:
  template <class Number>
  void append(std::span<const Number> ends, const double* weights);
  EdgeBlock& open_block();
  void intern_waiting(std::uint32_t* indices);
  void flush_names();

  std::vector<EdgeBlock> blocks_;
  std::uint64_t size_ = 0;
  EndSpans spans_;
  bool has_names_ = false;
  IdTable names_;
  Strings waiting_;  // The last ends of the last block, which are not yet interned.
};

}  // namespace brink::io
