#include "io/ids/strings.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "brink/comm/parcels.hpp"

namespace brink::io {
namespace {

/// Sends each rank r the strings from `range(r).first` up to `range(r).second`.
template <class Range>
StringParcels send(const Comm& comm, const Strings& strings, Range range) {
  std::vector<std::uint32_t> lengths(strings.size());
  for (std::size_t i = 0; i < lengths.size(); ++i) lengths[i] = strings[i].size();
  const auto their_lengths = brink::all_to_all<std::uint32_t>(comm, [&](int rank) {
    const auto [begin, end] = range(rank);
    return std::span<const std::uint32_t>(lengths.data() + begin, end - begin);
  });
  auto their_bytes = brink::all_to_all<char>(comm, [&](int rank) {
    const auto [begin, end] = range(rank);
    return std::span(strings.bytes.data() + strings.starts[begin],
                     strings.bytes.data() + strings.starts[end]);
  });
  StringParcels received{{std::move(their_bytes.items)}, their_lengths.starts};
  std::vector<std::uint64_t>& starts = received.items.starts;
  starts.reserve(their_lengths.items.size() + 1);
  for (const std::uint32_t length : their_lengths.items) starts.push_back(starts.back() + length);
  return received;
}

std::size_t common_prefix(const Strings& strings) {
  std::string_view prefix = strings.size() == 0 ? "" : strings[0];
  for (std::size_t i = 1; i < strings.size() && !prefix.empty(); ++i) {
    prefix = prefix.substr(0, std::ranges::mismatch(prefix, strings[i]).in1 - prefix.begin());
  }
  return prefix.size();
}

}  // namespace

std::size_t Strings::count_up_to(std::string_view text) const {
  const auto after = std::partition_point(starts.begin(), starts.end() - 1, [&](const auto& start) {
    return (*this)[&start - starts.data()] <= text;
  });
  return after - starts.begin();
}

std::vector<std::uint64_t> Strings::sorted_order() const {
  // Eight telling bytes beside each index settle most comparisons without a cache miss.
  const std::size_t skip = common_prefix(*this);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> entries(size());
  for (std::size_t i = 0; i < size(); ++i) {
    const std::string_view text = (*this)[i];
    std::uint64_t head = 0;
    for (std::size_t at = skip; at < skip + 8; ++at) {
      head = head << 8 | (at < text.size() ? static_cast<unsigned char>(text[at]) : 0U);
    }
    entries[i] = {head, i};
  }
  std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : (*this)[a.second] < (*this)[b.second];
  });
  std::vector<std::uint64_t> order(size());
  std::ranges::transform(entries, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

StringParcels all_to_all(const Comm& comm, const StringParcels& outgoing) {
  return send(comm, outgoing.items, [&](int rank) {
    return std::pair(outgoing.starts[rank], outgoing.starts[rank + 1]);
  });
}

Strings share_strings(const Comm& comm, const Strings& mine) {
  return send(comm, mine, [&](int) { return std::pair(std::size_t{0}, mine.size()); }).items;
}

}  // namespace brink::io
