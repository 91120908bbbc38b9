#include "io/ids/sort_strings.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "brink/comm/error.hpp"
#include "io/pages.hpp"
#include "io/parallel.hpp"

namespace brink::io {
namespace {

/// Eight telling bytes beside each index settle most comparisons without a cache miss.
struct SortEntry {
  std::uint64_t head;  // The bytes after the prefix that all strings share, as a big-endian number.
  std::uint32_t index;
  std::uint16_t list;
  std::uint16_t length;  // After that prefix. 9 stands for any more than `head` holds.
};

class StringSorter {
 public:
  StringSorter(std::span<const Strings> lists, int threads) : lists_(lists), threads_(threads) {
    for (const Strings& list : lists) total_ += list.size();
  }

  DistinctStrings run() {
    find_common_prefix();
    choose_splitters();
    fill_buckets();
    std::vector<Strings> distinct(buckets());
    parallel_for(threads_, buckets(),
                 [&](std::size_t bucket) { distinct[bucket] = sort_bucket(bucket); });
    entries_.reset();
    join(distinct);
    return std::move(result_);
  }

 private:
  std::size_t buckets() const { return splitters_.size(); }

  void find_common_prefix() {
    const auto filled = std::ranges::find_if(lists_, [](auto& list) { return list.size() > 0; });
    if (filled == lists_.end()) return;
    std::vector<std::size_t> lengths(lists_.size());
    parallel_for(threads_, lists_.size(), [&](std::size_t list) {
      std::string_view prefix = (*filled)[0];
      for (std::size_t i = 0; i < lists_[list].size() && !prefix.empty(); ++i) {
        prefix =
            prefix.substr(0, std::ranges::mismatch(prefix, lists_[list][i]).in1 - prefix.begin());
      }
      lengths[list] = prefix.size();
    });
    prefix_ = (*filled)[0].substr(0, std::ranges::min(lengths));
  }

  SortEntry entry_for(std::size_t list, std::size_t index) const {
    const std::string_view rest = lists_[list][index].substr(prefix_.size());
    const std::size_t length = std::min<std::size_t>(rest.size(), 9);
    std::uint64_t head = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(length, 8); ++i) {
      head |= std::uint64_t{static_cast<unsigned char>(rest[i])} << (56 - 8 * i);
    }
    return {head, static_cast<std::uint32_t>(index), static_cast<std::uint16_t>(list),
            static_cast<std::uint16_t>(length)};
  }

  /// A power of two of buckets, each small enough to be sorted in the cache.
  void choose_splitters() {
    constexpr std::size_t samples_per_bucket = 8;
    splitters_.resize(std::bit_floor(std::clamp<std::size_t>(total_ / 256, 1, 4096)));
    const std::size_t stride = total_ / (samples_per_bucket * buckets()) + 1;
    std::vector<std::uint64_t> heads;
    for (std::size_t list = 0; list < lists_.size(); ++list) {
      for (std::size_t i = 0; i < lists_[list].size(); i += stride)
        heads.push_back(entry_for(list, i).head);
    }
    std::ranges::sort(heads);
    for (std::size_t i = 1; i < buckets(); ++i) splitters_[i] = heads[i * heads.size() / buckets()];
  }

  /// A binary search without branches, which here would be mispredicted half of the time.
  std::uint16_t bucket_of(std::uint64_t head) const {
    std::size_t bucket = 0;
    for (std::size_t step = buckets() / 2; step > 0; step /= 2) {
      bucket += step * static_cast<std::size_t>(head >= splitters_[bucket + step]);
    }
    return bucket;
  }

  void fill_buckets() {
    bucket_ids_.resize(lists_.size());
    result_.places.resize(lists_.size());
    std::vector<std::vector<std::size_t>> next(lists_.size(), std::vector<std::size_t>(buckets()));
    parallel_for(threads_, lists_.size(), [&](std::size_t list) {
      reserve_huge(result_.places[list], lists_[list].size());
      result_.places[list].resize(lists_[list].size());
      bucket_ids_[list].resize(lists_[list].size());
      for (std::size_t i = 0; i < lists_[list].size(); ++i) {
        bucket_ids_[list][i] = bucket_of(entry_for(list, i).head);
      }
      for (const std::uint16_t bucket : bucket_ids_[list]) ++next[list][bucket];
    });
    std::size_t filled = 0;
    for (std::size_t bucket = 0; bucket < buckets(); ++bucket) {
      for (auto& counts : next) filled += std::exchange(counts[bucket], filled);
      bucket_starts_.push_back(filled);
    }
    entries_.reset(new SortEntry[total_]);  // Not zeroed, so that the threads map its pages.
    detail::advise_huge_pages(entries_.get(), total_ * sizeof(SortEntry));
    parallel_for(threads_, lists_.size(), [&](std::size_t list) {
      for (std::size_t i = 0; i < lists_[list].size(); ++i) {
        entries_[next[list][bucket_ids_[list][i]]++] = entry_for(list, i);
      }
    });
  }

  std::string_view text_of(const SortEntry& entry) const { return lists_[entry.list][entry.index]; }

  bool is_less(const SortEntry& a, const SortEntry& b) const {
    if (a.head != b.head) return a.head < b.head;
    return a.length > 8 && b.length > 8 ? text_of(a) < text_of(b) : a.length < b.length;
  }

  /// Returns the bucket's distinct strings, and notes each string's place among them.
  Strings sort_bucket(std::size_t bucket) {
    const std::span entries(entries_.get() + bucket_starts_[bucket],
                            entries_.get() + bucket_starts_[bucket + 1]);
    std::ranges::sort(entries, [&](auto& a, auto& b) { return is_less(a, b); });
    Strings distinct;
    std::string text(prefix_);  // A short string is rebuilt here, which saves a cache miss.
    text.resize(prefix_.size() + 8);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const SortEntry& entry = entries[i];
      if (i == 0 || is_less(entries[i - 1], entry)) {
        const std::uint64_t bytes = __builtin_bswap64(entry.head);
        std::memcpy(&text[prefix_.size()], &bytes, sizeof bytes);
        distinct.push_back(entry.length > 8
                               ? text_of(entry)
                               : std::string_view(text.data(), prefix_.size() + entry.length));
      }
      result_.places[entry.list][entry.index] = distinct.size() - 1;
    }
    return distinct;
  }

  void join(std::vector<Strings>& distinct) {
    std::vector<std::size_t> strings_before{0};
    std::size_t bytes = 0;
    for (const Strings& part : distinct) {
      strings_before.push_back(strings_before.back() + part.size());
      bytes += part.bytes.size();
    }
    if (strings_before.back() >> 32 != 0) {
      throw InputError("one rank meets more than 2^32 ids: use more ranks");
    }
    Strings& sorted = result_.sorted;
    reserve_mapped(sorted.bytes, bytes);
    reserve_mapped(sorted.starts, strings_before.back() + 1);
    for (Strings& part : distinct) {
      for (std::size_t i = 1; i <= part.size(); ++i)
        sorted.starts.push_back(sorted.bytes.size() + part.starts[i]);
      sorted.bytes.insert(sorted.bytes.end(), part.bytes.begin(), part.bytes.end());
      part = {};
    }
    parallel_for(threads_, lists_.size(), [&](std::size_t list) {
      std::vector<std::uint32_t>& places = result_.places[list];
      for (std::size_t i = 0; i < places.size(); ++i)
        places[i] += strings_before[bucket_ids_[list][i]];
    });
  }

  std::span<const Strings> lists_;
  int threads_;
  std::size_t total_ = 0;
  std::string_view prefix_;
  std::vector<std::uint64_t> splitters_;                // The least head of each bucket.
  std::vector<std::vector<std::uint16_t>> bucket_ids_;  // Of each list's strings.
  std::vector<std::size_t> bucket_starts_{0};
  std::unique_ptr<SortEntry[]> entries_;
  DistinctStrings result_;
};

}  // namespace

DistinctStrings sort_distinct(std::span<const Strings> lists, int threads) {
  return StringSorter(lists, threads).run();
}

}  // namespace brink::io
