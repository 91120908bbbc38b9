#pragma once

#include "brink/io/vertex_number.hpp"
#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// A pseudo-random order of the vertex numbers, the same on every grid. A number below 2^31 has a
/// place below 2^31.
struct RandomOrder {
  KOKKOS_FUNCTION static std::uint64_t place_of(VertexNumber number) {
    return (number & ~low_bits) | mix(number, first, second);
  }
  KOKKOS_FUNCTION static VertexNumber number_at(std::uint64_t place) {
    return (place & ~low_bits) | mix(place, inverse_of_second, inverse_of_first);
  }

 private:
  static constexpr std::uint64_t low_bits = 0x7fffffff;
  static constexpr std::uint32_t first = 0x9e3779b1;
  static constexpr std::uint32_t second = 0x85ebca6b;
  static constexpr std::uint32_t inverse_of_first = 0x0e8b2f51;
  static constexpr std::uint32_t inverse_of_second = 0xa5cb9243;
  static_assert(first * inverse_of_first == 1 && second * inverse_of_second == 1);

  /// The step between the two products undoes itself.
  KOKKOS_FUNCTION static std::uint32_t mix(std::uint32_t bits, std::uint32_t a, std::uint32_t b) {
    bits = bits * a & low_bits;
    return (bits ^ bits >> 16) * b & low_bits;
  }
};

}  // namespace brink::detail
