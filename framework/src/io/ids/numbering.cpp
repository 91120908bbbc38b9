// Gives each distinct id its place in the order of all ids, by a sample sort across the ranks.

#include <algorithm>
#include <array>
#include <utility>

#include "brink/comm/parcels.hpp"
#include "brink/profile/region.hpp"
#include "io/ids/id_table.hpp"
#include "io/ids/share.hpp"
#include "io/pages.hpp"

namespace brink {
namespace io {
namespace {

/// Where each rank's part of the `sorted` keys begins, and their end.
std::vector<std::size_t> split_by_samples(const Comm& comm, const Strings& sorted) {
  constexpr std::size_t samples_a_rank = 64;
  const std::size_t ranks = comm.size();
  Strings mine;
  // Each rank samples at its own offset, as they may all have the same keys.
  for (std::size_t i = 0; i < samples_a_rank && sorted.size() > 0; ++i) {
    mine.push_back(sorted[(i * ranks + comm.rank()) * sorted.size() / (samples_a_rank * ranks)]);
  }
  const Strings samples = share_strings(comm, mine);
  const std::vector<std::uint64_t> order = samples.sorted_order();
  std::vector<std::size_t> starts(ranks + 1, sorted.size());
  starts[0] = 0;
  for (std::size_t rank = 1; rank < ranks && !order.empty(); ++rank) {
    starts[rank] = sorted.count_up_to(samples[order[rank * order.size() / ranks]]);
  }
  return starts;
}

void renumber(std::span<EdgeBlock> blocks, const NumberList& numbers) {
  for (EdgeBlock& block : blocks) {
    NumberList& ends = block.ends;
    if (!numbers.high.empty()) {
      for (const std::uint32_t index : ends.low) ends.high.push_back(numbers.high[index]);
    }
    for (std::uint32_t& end : ends.low) end = numbers.low[end];
  }
}

template <class Numbers>
IdSpan span_of_some(const Numbers& numbers) {
  auto least = numbers[0];
  auto greatest = numbers[0];
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    least = std::min(least, numbers[i]);
    greatest = std::max(greatest, numbers[i]);
  }
  return {least, greatest};
}

IdSpan span_of(const NumberList& numbers) {
  if (numbers.size() == 0) return {no_vertex_number, 0};
  // With 32 bits the loop uses vector instructions.
  return numbers.high.empty() ? span_of_some(numbers.low) : span_of_some(numbers);
}

/// From the ids in one of 64 hash classes, so it is the same at any rank count.
std::uint64_t estimate_distinct(const Comm& comm, std::span<const EdgeBlock> blocks) {
  std::vector<std::uint64_t> sample;
  for (const EdgeBlock& block : blocks) {
    for (std::size_t i = 0; i < block.ends.size(); ++i) {
      if (block.ends[i] * 0x9E3779B97F4A7C15 >> 58 == 0) sample.push_back(block.ends[i]);
    }
  }
  const auto home = [&](std::size_t i) { return sample[i] % comm.size(); };
  const auto item = [&](std::size_t i) { return sample[i]; };
  sample = brink::all_to_all(comm, make_parcels(comm.size(), sample.size(), home, item)).items;
  std::ranges::sort(sample);
  return 64 * comm.sum<std::uint64_t>(std::unique(sample.begin(), sample.end()) - sample.begin());
}

/// Whether the unused numbers between the ids cost less than hashing the ids would.
bool is_compact(const Comm& comm, std::span<const EdgeBlock> blocks, std::uint64_t width) {
  std::uint64_t edges = 0;
  for (const EdgeBlock& block : blocks) edges += block.size();
  edges = comm.sum(edges);
  if (width > 4 * edges) return false;
  return width < (1 << 16) || width < edges / 2 || width < 8 * estimate_distinct(comm, blocks);
}

}  // namespace

Dictionary number_keys(const Comm& comm, IdKind kind, Strings keys, std::span<EdgeBlock> blocks) {
  const Region region("sort ids");
  const std::vector<std::uint64_t> order = keys.sorted_order();
  StringParcels parcels;
  parcels.items.bytes.reserve(keys.bytes.size());
  parcels.items.starts.reserve(keys.starts.size());
  for (const std::uint64_t index : order) parcels.items.push_back(keys[index]);
  keys = {};
  parcels.starts = split_by_samples(comm, parcels.items);
  parcels = all_to_all(comm, parcels);

  Parcels<VertexNumber> replies;
  replies.starts = parcels.starts;
  replies.items.resize(parcels.items.size());
  Strings distinct;
  for (const std::uint64_t index : parcels.items.sorted_order()) {
    const std::string_view key = parcels.items[index];
    if (distinct.size() == 0 || distinct[distinct.size() - 1] != key) distinct.push_back(key);
    replies.items[index] = distinct.size() - 1;
  }
  parcels = {};
  Dictionary dictionary = sorted_dictionary(comm, kind, std::move(distinct));
  for (VertexNumber& number : replies.items) number += dictionary.share().starts[comm.rank()];
  replies = brink::all_to_all(comm, replies);

  NumberList numbers;
  reserve_huge(numbers.low, order.size());
  numbers.low.resize(order.size());
  if (dictionary.size() >> 32 != 0) numbers.high.resize(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    numbers.low[order[i]] = static_cast<std::uint32_t>(replies.items[i]);
    if (!numbers.high.empty()) numbers.high[order[i]] = replies.items[i] >> 32;
  }
  renumber(blocks, numbers);
  return dictionary;
}

Dictionary number_integers(const Comm& comm, std::span<EdgeBlock> blocks) {
  IdTable table;
  comm.agree([&] {
    std::array<IntegerKey, IdTable::batch_size> keys;
    std::array<std::string_view, IdTable::batch_size> texts;
    std::ranges::transform(keys, texts.begin(), &IntegerKey::text);
    for (EdgeBlock& block : blocks) {
      for (std::size_t at = 0; at < block.ends.size(); at += keys.size()) {
        const std::size_t count = std::min(keys.size(), block.ends.size() - at);
        for (std::size_t i = 0; i < count; ++i) keys[i] = IntegerKey(block.ends[at + i]);
        table.intern(std::span(texts).first(count), &block.ends.low[at]);
      }
      block.ends.high = std::vector<std::uint32_t>();
    }
  });
  return number_keys(comm, IdKind::unsigned_keys, table.take_keys(), blocks);
}

bool all_within(const NumberList& numbers, IdSpan span) {
  const IdSpan own = span_of(numbers);
  return own.least >= span.least && own.greatest <= span.greatest;
}

IdSpan span_of(const Comm& comm, std::span<const EdgeBlock> blocks) {
  IdSpan span{no_vertex_number, 0};
  for (const EdgeBlock& block : blocks) {
    const auto [least, greatest] = span_of(block.ends);
    span = {std::min(span.least, least), std::max(span.greatest, greatest)};
  }
  return {comm.min(span.least), comm.max(span.greatest)};
}

void subtract_from_ends(std::span<EdgeBlock> blocks, std::uint64_t amount) {
  if (amount == 0) return;
  for (EdgeBlock& block : blocks) {
    if (block.ends.high.empty()) {
      for (std::uint32_t& end : block.ends.low) end -= static_cast<std::uint32_t>(amount);
      continue;
    }
    NumberList ends;
    ends.low.reserve(block.ends.size());
    for (std::size_t i = 0; i < block.ends.size(); ++i) ends.push_back(block.ends[i] - amount);
    block.ends = std::move(ends);
  }
}

}  // namespace io

Dictionary Dictionary::of_integers(const Comm& comm, std::vector<EdgeBlock>& blocks) {
  const auto [least, greatest] = io::span_of(comm, blocks);
  if (least > greatest) return range(comm, 0, 0, false);
  if (!io::is_compact(comm, blocks, greatest - least)) return io::number_integers(comm, blocks);
  io::subtract_from_ends(blocks, least);
  return range(comm, least, greatest - least + 1, true);
}

}  // namespace brink
