#include "io/ids/edge_sink.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/pages.hpp"

namespace brink::io {

EdgeBlock& EdgeSink::open_block() {
  if (!blocks_.empty() && blocks_.back().size() < max_block_edges) return blocks_.back();
  flush_names();
  // The first block grows as it fills, so that a small file takes little.
  const std::size_t room = blocks_.empty() ? 0 : max_block_edges;
  EdgeBlock& block = blocks_.emplace_back();
  reserve_mapped(block.ends.low, 2 * room);
  if (weighted) reserve_mapped(block.weights, room);
  return block;
}

void EdgeSink::add(std::uint64_t source, std::uint64_t target, double weight) {
  EdgeBlock& block = open_block();
  block.ends.push_back(source);
  block.ends.push_back(target);
  spans_[0].include({source, source});
  spans_[1].include({target, target});
  if (weighted) block.weights.push_back(weight);
  ++size_;
}

template <class Number>
void EdgeSink::append(std::span<const Number> ends, const double* weights) {
  while (!ends.empty()) {
    EdgeBlock& block = open_block();
    const std::size_t count = std::min(ends.size() / 2, max_block_edges - block.size());
    const auto part = ends.first(2 * count);
    auto& [low, high] = block.ends;
    if (sizeof(Number) > 4 && std::max(spans_[0].greatest, spans_[1].greatest) >> 32 != 0) {
      if (high.empty()) reserve_mapped(high, low.capacity());
      high.resize(low.size() + part.size());
      for (std::size_t i = 0; i < part.size(); ++i)
        high[low.size() + i] = std::uint64_t{part[i]} >> 32;
    }
    low.insert(low.end(), part.begin(), part.end());
    if (weighted) {
      block.weights.insert(block.weights.end(), weights, weights + count);
      weights += count;
    }
    ends = ends.subspan(part.size());
    size_ += count;
  }
}

void EdgeSink::add_batch(std::span<const std::uint64_t> ends, const double* weights) {
  auto [sources, targets] = spans_;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    sources.include({ends[i], ends[i]});
    targets.include({ends[i + 1], ends[i + 1]});
  }
  spans_ = {sources, targets};
  append(ends, weights);
}

void EdgeSink::add_batch(std::span<const std::string_view> ends, const double* weights) {
  flush_names();
  std::array<std::uint32_t, IdTable::batch_size> indices;
  names_.intern(ends, indices.data());
  append<std::uint32_t>(std::span(indices).first(ends.size()), weights);
}

void EdgeSink::add_names(std::string_view source, std::string_view target, double weight) {
  switch_to_names();
  add(0, 0, weight);
  waiting_.push_back(source);
  waiting_.push_back(target);
  if (waiting_.size() == IdTable::batch_size) flush_names();
}

void EdgeSink::intern_waiting(std::uint32_t* indices) {
  std::array<std::string_view, IdTable::batch_size> names;
  waiting_.bytes.resize(waiting_.bytes.size() + IdTable::padding);
  for (std::size_t i = 0; i < waiting_.size(); ++i) names[i] = waiting_[i];
  names_.intern(std::span(names).first(waiting_.size()), indices);
  waiting_.clear();
}

void EdgeSink::flush_names() {
  if (waiting_.size() == 0) return;
  std::vector<std::uint32_t>& ends = blocks_.back().ends.low;
  intern_waiting(&ends[ends.size() - waiting_.size()]);
}

void EdgeSink::switch_to_names() {
  if (std::exchange(has_names_, true)) return;
  for (EdgeBlock& block : blocks_) {
    for (std::size_t at = 0; at < block.ends.size(); at += IdTable::batch_size) {
      const std::size_t end = std::min(at + IdTable::batch_size, block.ends.size());
      for (std::size_t i = at; i < end; ++i) waiting_.push_back(fmt::to_string(block.ends[i]));
      intern_waiting(&block.ends.low[at]);
    }
    block.ends.high = std::vector<std::uint32_t>();
  }
}

std::vector<EdgeBlock> EdgeSink::take_blocks() {
  flush_names();
  if (!blocks_.empty()) {
    blocks_.back().ends.low.shrink_to_fit();
    blocks_.back().ends.high.shrink_to_fit();
    blocks_.back().weights.shrink_to_fit();
  }
  return std::exchange(blocks_, {});
}

const Strings& EdgeSink::names() {
  flush_names();
  return names_.keys();
}

Strings EdgeSink::take_names() {
  flush_names();
  return names_.take_keys();
}

}  // namespace brink::io
