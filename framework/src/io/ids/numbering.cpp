// Gives each distinct id its place in the order of all ids, by a sample sort across the ranks.

#include <algorithm>
#include <array>
#include <utility>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/profile/region.hpp"
#include "io/edges.hpp"
#include "io/ids/id_table.hpp"
#include "io/ids/share.hpp"
#include "io/ids/sort_strings.hpp"
#include "io/pages.hpp"
#include "io/parallel.hpp"

namespace brink {
namespace io {
namespace {

/// The keys at which the ranks' parts of all keys begin, from rank 1 on.
Strings choose_splitters(const Comm& comm, std::span<const KeyedBlocks> parts) {
  constexpr std::size_t samples_per_rank = 256;
  const std::size_t ranks = comm.size();
  const std::size_t samples = samples_per_rank / parts.size() + 1;
  Strings mine;
  for (const KeyedBlocks& part : parts) {
    // Each rank samples at its own offset, as they may all have the same keys.
    for (std::size_t i = 0; i < samples && part.keys.size() > 0; ++i) {
      mine.push_back(part.keys[(i * ranks + comm.rank()) * part.keys.size() / (samples * ranks)]);
    }
  }
  const Strings all = share_strings(comm, mine);
  const Strings sorted = sort_distinct({&all, 1}, 1).sorted;
  Strings splitters;
  for (std::size_t rank = 1; rank < ranks && sorted.size() > 0; ++rank) {
    splitters.push_back(sorted[rank * sorted.size() / ranks]);
  }
  return splitters;
}

/// How one list of keys was spread over the ranks.
struct KeyRoute {
  std::vector<std::uint32_t> sent;    // The indices of the keys, in the order of sending.
  std::vector<std::size_t> received;  // Where each rank's keys begin among those that arrived.
};

/// Replaces the keys of each part by those that belong to this rank, from that part on all ranks.
std::vector<KeyRoute> send_keys_home(const Comm& comm, std::span<KeyedBlocks> parts, int threads) {
  const Strings splitters = choose_splitters(comm, parts);
  std::vector<KeyRoute> routes(parts.size());
  std::vector<StringBuckets> outgoing(parts.size());
  parallel_for(threads, parts.size(), [&](std::size_t part) {
    const Strings keys = std::exchange(parts[part].keys, {});
    std::vector<int> homes(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) homes[i] = splitters.count_up_to(keys[i]);
    auto by_home = detail::bucket_by_rank(
        comm.size(), keys.size(), [&](std::size_t i) { return homes[i]; },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
    Strings& grouped = outgoing[part].items;
    reserve_mapped(grouped.bytes, keys.bytes.size());
    reserve_mapped(grouped.starts, keys.starts.size());
    for (const std::uint32_t index : by_home.items) grouped.push_back(keys[index]);
    outgoing[part].starts = std::move(by_home.starts);
    routes[part].sent = std::move(by_home.items);
  });
  for (std::size_t part = 0; part < parts.size(); ++part) {
    StringBuckets incoming = all_to_all(comm, std::exchange(outgoing[part], {}));
    parts[part].keys = std::move(incoming.items);
    routes[part].received = std::move(incoming.starts);
  }
  return routes;
}

/// The vertex numbers of the keys that this rank sent, from the `places` of those that it got.
NumberList return_numbers(const Comm& comm, const Dictionary& ids, const KeyRoute& route,
                          std::vector<std::uint32_t> places) {
  detail::RankBuckets<std::uint32_t> replies;
  replies.items = std::move(places);
  replies.starts = route.received;
  replies = detail::all_to_all(comm, replies);
  NumberList numbers;
  reserve_huge(numbers.low, route.sent.size());
  numbers.low.resize(route.sent.size());
  if (ids.size() >> 32 != 0) numbers.high.resize(route.sent.size());
  for (int rank = 0; rank < comm.size(); ++rank) {
    for (std::size_t i = replies.starts[rank]; i < replies.starts[rank + 1]; ++i) {
      const VertexNumber number = ids.share().starts[rank] + replies.items[i];
      numbers.low[route.sent[i]] = static_cast<std::uint32_t>(number);
      if (!numbers.high.empty()) numbers.high[route.sent[i]] = number >> 32;
    }
  }
  return numbers;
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
  if (numbers.size() == 0) return {};
  // With 32 bits the loop uses vector instructions.
  return numbers.high.empty() ? span_of_some(numbers.low) : span_of_some(numbers);
}

/// From the ids in one of 64 hash classes, so it is the same at any rank count.
std::uint64_t estimate_distinct(const Comm& comm, std::span<const EdgeBlock> blocks, int threads) {
  std::vector<std::vector<std::uint64_t>> samples(blocks.size());
  parallel_for(threads, blocks.size(), [&](std::size_t block) {
    const NumberList& ends = blocks[block].ends;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (ends[i] * 0x9E3779B97F4A7C15 >> 58 == 0) samples[block].push_back(ends[i]);
    }
  });
  std::vector<std::uint64_t> sample;
  for (const auto& more : samples) sample.insert(sample.end(), more.begin(), more.end());
  const auto home = [&](std::size_t i) { return sample[i] % comm.size(); };
  const auto item = [&](std::size_t i) { return sample[i]; };
  sample = detail::all_to_all(comm, detail::bucket_by_rank(comm.size(), sample.size(), home, item))
               .items;
  std::ranges::sort(sample);
  return 64 * comm.sum<std::uint64_t>(std::unique(sample.begin(), sample.end()) - sample.begin());
}

/// Whether the unused numbers between the ids cost less than hashing the ids would.
bool is_compact(const Comm& comm, std::span<const EdgeBlock> blocks, std::uint64_t width,
                int threads) {
  const std::uint64_t edges = count_edges(comm, blocks);
  if (width > 4 * edges) return false;
  return width < (1 << 16) || width < edges / 2 ||
         width < 8 * estimate_distinct(comm, blocks, threads);
}

/// Replaces the ends by indices into the keys that it returns.
Strings intern_integers(std::span<EdgeBlock> blocks) {
  IdTable table;
  std::array<IntegerKey, IdTable::batch_size + 1> keys;  // The last is the table's padding.
  std::array<std::string_view, IdTable::batch_size + 1> texts;
  std::ranges::transform(keys, texts.begin(), &IntegerKey::text);
  for (EdgeBlock& block : blocks) {
    for (std::size_t at = 0; at < block.ends.size(); at += IdTable::batch_size) {
      const std::size_t count = std::min(IdTable::batch_size, block.ends.size() - at);
      for (std::size_t i = 0; i < count; ++i) keys[i] = IntegerKey(block.ends[at + i]);
      table.intern(std::span(texts).first(count), &block.ends.low[at]);
    }
    block.ends.high = std::vector<std::uint32_t>();
  }
  return table.take_keys();
}

}  // namespace

Dictionary number_keys(const Comm& comm, IdKind kind, std::vector<KeyedBlocks> parts, int threads) {
  const Region region("sort ids");
  parts.resize(comm.max<std::uint64_t>(parts.size()));
  const bool is_spread = comm.size() > 1;
  const auto routes = is_spread ? send_keys_home(comm, parts, threads) : std::vector<KeyRoute>();
  std::vector<Strings> lists;
  lists.reserve(parts.size());
  for (KeyedBlocks& part : parts) lists.push_back(std::move(part.keys));
  DistinctStrings distinct;
  comm.run_and_share_errors([&] { distinct = sort_distinct(lists, threads); });
  lists.clear();

  Dictionary ids = sorted_dictionary(comm, kind, std::move(distinct.sorted));
  std::vector<NumberList> numbers(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::vector<std::uint32_t>& places = distinct.places[part];
    numbers[part] = is_spread ? return_numbers(comm, ids, routes[part], std::move(places))
                              : NumberList{std::move(places), {}};
  }
  parallel_for(threads, parts.size(),
               [&](std::size_t part) { renumber(parts[part].blocks, numbers[part]); });
  return ids;
}

Dictionary number_integers(const Comm& comm, std::span<EdgeBlock> blocks, int threads) {
  std::vector<KeyedBlocks> parts(threads);
  const detail::EvenSplit split(blocks.size(), threads);
  comm.run_and_share_errors([&] {
    parallel_for(threads, parts.size(), [&](std::size_t part) {
      const auto mine = blocks.subspan(split.begin(part), split.size(part));
      parts[part] = {intern_integers(mine), mine};
    });
  });
  return number_keys(comm, IdKind::unsigned_keys, std::move(parts), threads);
}

bool all_within(const NumberList& numbers, IdSpan span) {
  const IdSpan own = span_of(numbers);
  return own.least >= span.least && own.greatest <= span.greatest;
}

void subtract_from_ends(std::span<EdgeBlock> blocks, std::uint64_t amount, int threads) {
  if (amount == 0) return;
  parallel_for(threads, blocks.size(), [&](std::size_t block) {
    NumberList& ends = blocks[block].ends;
    if (ends.high.empty()) {
      const auto low_amount = static_cast<std::uint32_t>(amount);
      for (std::uint32_t& end : ends.low) end -= low_amount;
      return;
    }
    NumberList lowered;
    lowered.low.reserve(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) lowered.push_back(ends[i] - amount);
    ends = std::move(lowered);
  });
}

Dictionary number_integers_within(const Comm& comm, IdSpan span, std::span<EdgeBlock> blocks,
                                  int threads) {
  const auto [least, greatest] = span;
  if (least > greatest) return Dictionary::range(comm, 0, 0, false);
  if (!is_compact(comm, blocks, greatest - least, threads)) {
    return number_integers(comm, blocks, threads);
  }
  subtract_from_ends(blocks, least, threads);
  return Dictionary::range(comm, least, greatest - least + 1, true);
}

}  // namespace io

Dictionary Dictionary::of_integers(const Comm& comm, std::vector<io::EdgeBlock>& blocks,
                                   int threads) {
  std::vector<io::IdSpan> spans(blocks.size());
  io::parallel_for(threads, blocks.size(), [&](auto i) { spans[i] = io::span_of(blocks[i].ends); });
  io::IdSpan span;
  for (const io::IdSpan part : spans) span.include(part);
  return io::number_integers_within(comm, span.on_all_ranks(comm), blocks, threads);
}

}  // namespace brink
