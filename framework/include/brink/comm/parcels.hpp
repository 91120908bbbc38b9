#pragma once

// Typed all-to-all traffic between host vectors, built on Comm::exchange.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink {

/// Items grouped by the rank that they go to or came from.
template <class T>
struct Parcels {
  static_assert(std::is_trivially_copyable_v<T>);

  std::vector<T> items;
  std::vector<std::size_t> starts;  ///< One a rank, and the end.

  Parcels() = default;
  explicit Parcels(std::span<const std::uint64_t> counts) : starts(counts.size() + 1) {
    std::inclusive_scan(counts.begin(), counts.end(), starts.begin() + 1);
    items.resize(starts.back());
  }

  std::span<T> of(int rank) { return {items.data() + starts[rank], count(rank)}; }
  std::span<const T> of(int rank) const { return {items.data() + starts[rank], count(rank)}; }
  std::size_t count(int rank) const { return starts[rank + 1] - starts[rank]; }
};

/// Groups `item(i)` by `destination(i)` for each i below `count`, keeping their order.
template <class Destination, class Item>
auto make_parcels(int ranks, std::size_t count, Destination destination, Item item) {
  std::vector<std::uint64_t> counts(ranks);
  for (std::size_t i = 0; i < count; ++i) ++counts[destination(i)];
  Parcels<std::decay_t<decltype(item(count))>> parcels(counts);
  std::vector<std::size_t> next = parcels.starts;
  for (std::size_t i = 0; i < count; ++i) parcels.items[next[destination(i)]++] = item(i);
  return parcels;
}

/// Sends `parcel_for(r)`, a span of T, to each rank r, and returns what arrives.
template <class T, class ParcelFor>
Parcels<T> all_to_all(const Comm& comm, ParcelFor parcel_for) {
  std::vector<std::uint64_t> counts;
  std::vector<ConstBytes> outgoing;
  for (int rank = 0; rank < comm.size(); ++rank) {
    const std::span<const T> parcel = parcel_for(rank);
    counts.push_back(parcel.size());
    outgoing.push_back(std::as_bytes(parcel));
  }
  Parcels<T> received(comm.swap_counts(counts));
  std::vector<Bytes> incoming(comm.size());
  for (int rank = 0; rank < comm.size(); ++rank) {
    incoming[rank] = std::as_writable_bytes(received.of(rank));
  }
  comm.exchange(outgoing, incoming);
  return received;
}

template <class T>
Parcels<T> all_to_all(const Comm& comm, const Parcels<T>& parcels) {
  return all_to_all<T>(comm, [&](int rank) { return parcels.of(rank); });
}

/// Every rank's items, on every rank.
template <class T>
Parcels<T> share_with_all(const Comm& comm, std::span<const T> mine) {
  return all_to_all<T>(comm, [&](int) { return mine; });
}

/// Every rank's items, on rank 0.
template <class T>
Parcels<T> gather_on_root(const Comm& comm, std::span<const T> mine) {
  return all_to_all<T>(comm, [&](int rank) { return rank == 0 ? mine : std::span<const T>(); });
}

/// Has rank `home(q)` compute `answer(q)` for each question, and returns the answers in order.
template <class Question, class Home, class Answer>
auto ask(const Comm& comm, std::span<const Question> questions, Home home, Answer answer) {
  using Reply = std::decay_t<decltype(answer(questions[0]))>;
  const Parcels<Question> asked = all_to_all(
      comm, make_parcels(
                comm.size(), questions.size(), [&](std::size_t i) { return home(questions[i]); },
                [&](std::size_t i) { return questions[i]; }));
  Parcels<Reply> replies;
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

}  // namespace brink
