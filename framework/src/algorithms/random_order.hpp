#pragma once

#include <bit>

#include "brink/io/vertex_number.hpp"
#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// A pseudo-random order of the vertex numbers, the same on every grid. It permutes all numbers
/// below a power of two, of which at least half are in use.
class RandomOrder {
 public:
  explicit RandomOrder(std::uint64_t count)
      : last_(std::bit_ceil(count) - 1), shift_(std::bit_width(last_) / 2 + 1) {}

  std::uint64_t places() const { return last_ + 1; }

  KOKKOS_FUNCTION std::uint64_t place_of(VertexNumber number) const {
    return mix(number, first, second);
  }
  KOKKOS_FUNCTION VertexNumber number_at(std::uint64_t place) const {
    return mix(place, inverse_of_second, inverse_of_first);
  }

 private:
  static constexpr std::uint64_t first = 0xbf58476d1ce4e5b9;
  static constexpr std::uint64_t second = 0x94d049bb133111eb;
  static constexpr std::uint64_t inverse_of_first = 0x96de1b173f119089;
  static constexpr std::uint64_t inverse_of_second = 0x319642b2d24d8ec3;
  static_assert(first * inverse_of_first == 1 && second * inverse_of_second == 1);

  /// The step between the two products undoes itself.
  KOKKOS_FUNCTION std::uint64_t mix(std::uint64_t bits, std::uint64_t a, std::uint64_t b) const {
    bits = bits * a & last_;
    return (bits ^ bits >> shift_) * b & last_;
  }

  std::uint64_t last_;
  unsigned shift_;
};

}  // namespace brink::detail
