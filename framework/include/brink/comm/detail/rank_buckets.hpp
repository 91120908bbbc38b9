#pragma once

// Typed all-to-all traffic between host vectors, for code that is compiled apart from Kokkos.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink::detail {

/// Items grouped by the rank that they go to or came from.
template <class T>
struct RankBuckets {
  static_assert(std::is_trivially_copyable_v<T>);

  std::vector<T> items;
  std::vector<std::size_t> starts;  ///< One a rank, and the end.

  RankBuckets() = default;
  explicit RankBuckets(std::span<const std::uint64_t> counts) : starts(counts.size() + 1) {
    std::inclusive_scan(counts.begin(), counts.end(), starts.begin() + 1);
    items.resize(starts.back());
  }

  std::span<T> of(int rank) { return {items.data() + starts[rank], count(rank)}; }
  std::span<const T> of(int rank) const { return {items.data() + starts[rank], count(rank)}; }
  std::size_t count(int rank) const { return starts[rank + 1] - starts[rank]; }
};

/// Groups `item(i)` by `destination(i)` for each i below `count`, keeping their order.
template <class Destination, class Item>
auto bucket_by_rank(int ranks, std::size_t count, Destination destination, Item item) {
  std::vector<std::uint64_t> counts(ranks);
  for (std::size_t i = 0; i < count; ++i) ++counts[destination(i)];
  RankBuckets<std::decay_t<decltype(item(count))>> buckets(counts);
  std::vector<std::size_t> next = buckets.starts;
  for (std::size_t i = 0; i < count; ++i) buckets.items[next[destination(i)]++] = item(i);
  return buckets;
}

/// Sends `bucket_for(r)`, a span of T, to each rank r, and returns what arrives.
template <class T, class BucketFor>
RankBuckets<T> all_to_all(const Comm& comm, BucketFor bucket_for) {
  std::vector<ConstBytes> outgoing;
  outgoing.reserve(comm.size());
  for (int rank = 0; rank < comm.size(); ++rank) {
    outgoing.push_back(std::as_bytes(std::span<const T>(bucket_for(rank))));
  }
  RankBuckets<T> received;
  comm.exchange_unsized(outgoing, [&](std::span<const std::uint64_t> sizes) {
    std::vector<std::uint64_t> counts;
    for (const std::uint64_t size : sizes) counts.push_back(size / sizeof(T));
    received = RankBuckets<T>(counts);
    return reinterpret_cast<std::byte*>(received.items.data());
  });
  return received;
}

template <class T>
RankBuckets<T> all_to_all(const Comm& comm, const RankBuckets<T>& buckets) {
  return all_to_all<T>(comm, [&](int rank) { return buckets.of(rank); });
}

/// Every rank's items, on every rank.
template <class T>
RankBuckets<T> share_with_all(const Comm& comm, std::span<const T> mine) {
  return all_to_all<T>(comm, [&](int) { return mine; });
}

/// Every rank's items, on rank 0.
template <class T>
RankBuckets<T> gather_on_root(const Comm& comm, std::span<const T> mine) {
  return all_to_all<T>(comm, [&](int rank) { return rank == 0 ? mine : std::span<const T>(); });
}

/// Has rank `home(q)` compute `answer(q)` for each question, and returns the answers in order.
template <class Question, class Home, class Answer>
auto ask(const Comm& comm, std::span<const Question> questions, Home home, Answer answer) {
  using Reply = std::decay_t<decltype(answer(questions[0]))>;
  const RankBuckets<Question> asked = all_to_all(
      comm, bucket_by_rank(
                comm.size(), questions.size(), [&](std::size_t i) { return home(questions[i]); },
                [&](std::size_t i) { return questions[i]; }));
  RankBuckets<Reply> replies;
  replies.starts = asked.starts;
  replies.items.reserve(asked.items.size());
  for (const Question& question : asked.items) replies.items.push_back(answer(question));
  replies = all_to_all(comm, replies);

  std::vector<Reply> answers;
  answers.reserve(questions.size());
  for (const Question& question : questions) {
    answers.push_back(replies.items[replies.starts[home(question)]++]);
  }
  return answers;
}

}  // namespace brink::detail
