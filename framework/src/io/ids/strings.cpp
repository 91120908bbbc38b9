#include "io/ids/strings.hpp"

#include <algorithm>
#include <utility>

#include "brink/comm/detail/rank_buckets.hpp"

namespace brink::io {
namespace {

/// Sends each rank r the strings from `range(r).first` up to `range(r).second`.
template <class Range>
StringBuckets send(const Comm& comm, const Strings& strings, Range range) {
  std::vector<std::uint32_t> lengths(strings.size());
  for (std::size_t i = 0; i < lengths.size(); ++i) lengths[i] = strings[i].size();
  const auto their_lengths = detail::all_to_all<std::uint32_t>(comm, [&](int rank) {
    const auto [begin, end] = range(rank);
    return std::span<const std::uint32_t>(lengths.data() + begin, end - begin);
  });
  auto their_bytes = detail::all_to_all<char>(comm, [&](int rank) {
    const auto [begin, end] = range(rank);
    return std::span(strings.bytes.data() + strings.starts[begin],
                     strings.bytes.data() + strings.starts[end]);
  });
  StringBuckets received{{std::move(their_bytes.items)}, their_lengths.starts};
  std::vector<std::uint64_t>& starts = received.items.starts;
  starts.reserve(their_lengths.items.size() + 1);
  for (const std::uint32_t length : their_lengths.items) starts.push_back(starts.back() + length);
  return received;
}

}  // namespace

std::size_t Strings::count_up_to(std::string_view text) const {
  const auto after = std::partition_point(starts.begin(), starts.end() - 1, [&](const auto& start) {
    return (*this)[&start - starts.data()] <= text;
  });
  return after - starts.begin();
}

StringBuckets all_to_all(const Comm& comm, const StringBuckets& outgoing) {
  return send(comm, outgoing.items, [&](int rank) {
    return std::pair(outgoing.starts[rank], outgoing.starts[rank + 1]);
  });
}

Strings share_strings(const Comm& comm, const Strings& mine) {
  return send(comm, mine, [&](int) { return std::pair(std::size_t{0}, mine.size()); }).items;
}

}  // namespace brink::io
