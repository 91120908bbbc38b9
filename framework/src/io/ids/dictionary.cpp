#include "brink/io/dictionary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "brink/comm/detail/rank_buckets.hpp"
#include "io/ids/share.hpp"
#include "io/string_utils.hpp"

namespace brink {
namespace io {
namespace {

int home_of(const Dictionary::Share& share, VertexNumber number) {
  return std::ranges::upper_bound(share.starts, number) - share.starts.begin() - 1;
}

void append_id(Strings& texts, IdKind kind, std::string_view key) {
  if (kind == IdKind::names) return texts.push_back(key);
  texts.push_back(kind == IdKind::signed_keys ? fmt::to_string(IntegerKey::signed_value(key))
                                              : fmt::to_string(IntegerKey::unsigned_value(key)));
}

/// Empty, which no key is, if the id is not of this kind.
std::string key_of(IdKind kind, const std::string& id) {
  if (kind == IdKind::names) return id;
  if (kind == IdKind::signed_keys) {
    const auto value = to_exact_integer<std::int64_t>(id);
    return value ? std::string(IntegerKey(*value).text()) : "";
  }
  const auto value = to_exact_integer(id);
  return value ? std::string(IntegerKey(*value).text()) : "";
}

std::vector<VertexNumber> look_up(const Dictionary::Share& share,
                                  std::span<const std::string> ids) {
  const Comm& comm = share.comm;
  Strings my_first;
  if (share.keys.size() > 0) my_first.push_back(share.keys[0]);
  const Strings firsts = share_strings(comm, my_first);
  std::vector<int> holders;
  for (int rank = 0; rank < comm.size(); ++rank) {
    if (share.starts[rank] < share.starts[rank + 1]) holders.push_back(rank);
  }

  const auto by_home = detail::bucket_by_rank(
      comm.size(), ids.size(),
      [&](std::size_t i) {
        const std::size_t not_after = firsts.count_up_to(key_of(share.kind, ids[i]));
        return not_after == 0 ? 0 : holders[not_after - 1];
      },
      [](std::size_t i) { return i; });
  StringBuckets questions{{}, by_home.starts};
  for (const std::size_t i : by_home.items) questions.items.push_back(key_of(share.kind, ids[i]));
  const StringBuckets asked = all_to_all(comm, questions);

  detail::RankBuckets<VertexNumber> replies;
  replies.starts = asked.starts;
  for (std::size_t i = 0; i < asked.items.size(); ++i) {
    const std::size_t not_after = share.keys.count_up_to(asked.items[i]);
    const bool known = not_after > 0 && share.keys[not_after - 1] == asked.items[i];
    replies.items.push_back(known ? share.starts[comm.rank()] + not_after - 1 : no_vertex_number);
  }
  replies = detail::all_to_all(comm, replies);
  std::vector<VertexNumber> numbers(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) numbers[by_home.items[i]] = replies.items[i];
  return numbers;
}

}  // namespace

Dictionary sorted_dictionary(const Comm& comm, IdKind kind, Strings keys) {
  std::vector<std::uint64_t> starts = comm.gather_all<std::uint64_t>(keys.size());
  starts.insert(starts.begin(), 0);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const std::uint64_t count = starts.back();
  return Dictionary(
      std::make_shared<Dictionary::Share>(Dictionary::Share{.comm = comm,
                                                            .kind = kind,
                                                            .count = count,
                                                            .keys = std::move(keys),
                                                            .starts = std::move(starts)}));
}

Strings id_texts(const Dictionary& ids, std::span<const VertexNumber> numbers) {
  const Dictionary::Share& share = ids.share();
  Strings texts;
  texts.starts.reserve(numbers.size() + 1);
  if (share.kind == IdKind::range) {
    for (const VertexNumber number : numbers) {
      texts.push_back(number < share.count ? fmt::to_string(share.first + number) : "");
    }
    return texts;
  }

  const Comm& comm = share.comm;
  const auto home = [&](std::size_t i) {
    return numbers[i] < share.count ? home_of(share, numbers[i]) : comm.rank();
  };
  const auto asked =
      detail::all_to_all(comm, detail::bucket_by_rank(comm.size(), numbers.size(), home,
                                                      [&](std::size_t i) { return numbers[i]; }));
  StringBuckets replies{{}, asked.starts};
  for (const VertexNumber number : asked.items) {
    if (number < share.count) {
      append_id(replies.items, share.kind, share.keys[number - share.starts[comm.rank()]]);
    } else {
      replies.items.push_back("");
    }
  }
  replies = all_to_all(comm, replies);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    texts.push_back(replies.items[replies.starts[home(i)]++]);
  }
  return texts;
}

}  // namespace io

Dictionary Dictionary::range(const Comm& comm, std::uint64_t first, std::uint64_t count,
                             bool gaps) {
  return Dictionary(std::make_shared<Share>(Share{
      .comm = comm, .kind = io::IdKind::range, .count = count, .first = first, .gaps = gaps}));
}

std::uint64_t Dictionary::size() const { return share_ ? share_->count : 0; }

bool Dictionary::has_gaps() const { return share_ && share_->gaps; }

std::vector<VertexNumber> Dictionary::numbers(std::span<const std::string> ids) const {
  if (share_->kind != io::IdKind::range) return io::look_up(*share_, ids);
  std::vector<VertexNumber> numbers;
  numbers.reserve(ids.size());
  for (const std::string& id : ids) {
    const auto value = io::to_exact_integer(id);
    const bool known = value && *value >= share_->first && *value - share_->first < share_->count;
    numbers.push_back(known ? *value - share_->first : no_vertex_number);
  }
  return numbers;
}

std::vector<std::string> Dictionary::ids(std::span<const VertexNumber> numbers) const {
  const io::Strings texts = io::id_texts(*this, numbers);
  std::vector<std::string> ids;
  ids.reserve(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) ids.emplace_back(texts[i]);
  return ids;
}

}  // namespace brink
