#pragma once

#include <cstdint>

#include "brink/graph/detail/exchange.hpp"

namespace brink::detail {

/// A place in an array of which every rank has its own.
struct OwnerAndOffset {
  std::uint32_t owner;
  std::uint32_t offset;
};

template <class Locate>
struct OwnerOfQuestion {
  Locate locate;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const { return locate(i).owner; }
};

template <class Locate>
struct PlaceQuestion {
  Locate locate;
  std::uint32_t* offsets;
  std::uint64_t* positions;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    offsets[position] = locate(i).offset;
    positions[i] = position;
  }
};

/// Sets `results[i]` to `value(keys[i])`.
template <class T, class Key, class Value>
struct Gather {
  T* results;
  const Key* keys;
  Value value;

  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { results[i] = value(keys[i]); }
};

template <class T>
struct ElementOf {
  const T* values;

  KOKKOS_FUNCTION T operator()(std::uint64_t i) const { return values[i]; }
};

/// Asks other ranks for values of type T. Keep it to save allocations.
template <class T>
class RemoteLookup {
 public:
  explicit RemoteLookup(const GridComm& ranks) : exchange_(ranks) {}

  std::uint64_t batch_size() const { return exchange_.batch_size(); }

  /// Collective. For each i below `count`, `locate(i)` gives an OwnerAndOffset, and `results[i]`
  /// becomes that owner's `answer(offset)`. `locate(i)` may read `results[i]`.
  template <class Locate, class Answer>
  void operator()(std::uint64_t count, const Locate& locate, const Answer& answer, T* results) {
    grow(positions_, "brink::question_positions", count);
    exchange_.bucket(
        count, OwnerOfQuestion<Locate>{locate},
        PlaceQuestion<Locate>{locate, questions_.reserve<std::uint32_t>(count), positions_.data()});
    const std::span<const std::uint32_t> asked = exchange_.send<std::uint32_t>(questions_);
    grow(given_, "brink::answers", asked.size());
    for_each_index("brink::answer", asked.size(),
                   Gather<T, std::uint32_t, Answer>{given_.data(), asked.data(), answer});
    grow(received_, "brink::answers", count);
    exchange_.send_back(given_.data(), received_.data());
    for_each_index(
        "brink::order_answers", count,
        Gather<T, std::uint64_t, ElementOf<T>>{results, positions_.data(), {received_.data()}});
  }

 private:
  Exchange exchange_;
  ExchangeBuffers questions_;
  Array<std::uint64_t> positions_;
  Array<T> given_;
  Array<T> received_;
};

/// Collective. For each place, `answer(offset)` on its owner.
template <class T, class Answer>
std::vector<T> fetch(const GridComm& ranks, const Answer& answer,
                     std::span<const OwnerAndOffset> places) {
  Array<OwnerAndOffset> buffer;
  const auto results = allocate<T>("brink::fetched", places.size());
  RemoteLookup<T>{ranks}(places.size(), ElementOf<OwnerAndOffset>{staged(places, buffer)}, answer,
                         results.data());
  return to_host(results);
}

}  // namespace brink::detail
