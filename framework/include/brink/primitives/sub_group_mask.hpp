#pragma once

#include <Kokkos_Core.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "brink/primitives/detail/arithmetic.hpp"

namespace brink {

/// One bit for each lane of a sub-group, with the operations of SYCL's `sub_group_mask`. Bits from
/// `size()` up are always zero.
class SubGroupMask {
 public:
  static constexpr unsigned max_lanes = 64;

  class Reference {
   public:
    KOKKOS_FUNCTION Reference& operator=(bool value) {
      mask_.set(lane_, value);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns the bit, not the reference.
    KOKKOS_FUNCTION Reference& operator=(const Reference& other) { return *this = bool(other); }
    KOKKOS_FUNCTION operator bool() const { return mask_.test(lane_); }
    KOKKOS_FUNCTION void flip() { mask_.flip(lane_); }

   private:
    friend class SubGroupMask;
    KOKKOS_FUNCTION Reference(SubGroupMask& mask, unsigned lane) : mask_(mask), lane_(lane) {}

    SubGroupMask& mask_;
    unsigned lane_;
  };

  /// The only source of masks besides `group_ballot`.
  KOKKOS_FUNCTION static constexpr SubGroupMask from_bits(std::uint64_t bits, unsigned lanes) {
    return {bits, detail::min(lanes, unsigned{max_lanes})};
  }

  KOKKOS_FUNCTION constexpr unsigned size() const { return lanes_; }
  KOKKOS_FUNCTION constexpr bool test(unsigned lane) const { return (bits_ & only(lane)) != 0; }
  KOKKOS_FUNCTION constexpr bool operator[](unsigned lane) const { return test(lane); }
  KOKKOS_FUNCTION Reference operator[](unsigned lane) { return {*this, lane}; }

  KOKKOS_FUNCTION constexpr bool all() const { return bits_ == below(lanes_); }
  KOKKOS_FUNCTION constexpr bool any() const { return bits_ != 0; }
  KOKKOS_FUNCTION constexpr bool none() const { return bits_ == 0; }
  KOKKOS_FUNCTION unsigned count() const { return detail::count_ones(bits_); }
  KOKKOS_FUNCTION unsigned count_below(unsigned lane) const {
    return detail::count_ones(bits_ & below(lane));
  }

  /// The lowest or highest set lane, or `size()` if there is none.
  KOKKOS_FUNCTION unsigned find_low() const { return any() ? detail::lowest_one(bits_) : lanes_; }
  KOKKOS_FUNCTION unsigned find_high() const { return any() ? detail::highest_one(bits_) : lanes_; }

  KOKKOS_FUNCTION void set() { assign(~std::uint64_t{0}); }
  KOKKOS_FUNCTION void set(unsigned lane, bool value = true) {
    assign(value ? bits_ | only(lane) : bits_ & ~only(lane));
  }
  KOKKOS_FUNCTION void reset() { bits_ = 0; }
  KOKKOS_FUNCTION void reset(unsigned lane) { set(lane, false); }
  KOKKOS_FUNCTION void reset_low() { bits_ &= bits_ - 1; }
  KOKKOS_FUNCTION void reset_high() { reset(find_high()); }
  KOKKOS_FUNCTION void flip() { assign(~bits_); }
  KOKKOS_FUNCTION void flip(unsigned lane) { assign(bits_ ^ only(lane)); }

  /// Overwrites as many lanes from `position` up as T has bits.
  template <std::integral T>
  KOKKOS_FUNCTION void insert_bits(T bits, unsigned position = 0) {
    const std::uint64_t field = shifted_up(below(8 * sizeof(T)), position);
    assign((bits_ & ~field) | shifted_up(static_cast<std::make_unsigned_t<T>>(bits), position));
  }
  template <std::integral T>
  KOKKOS_FUNCTION void extract_bits(T& bits, unsigned position = 0) const {
    bits = static_cast<T>((*this >> position).bits_);
  }

  KOKKOS_FUNCTION constexpr bool operator==(const SubGroupMask& other) const {
    return bits_ == other.bits_ && lanes_ == other.lanes_;
  }
  KOKKOS_FUNCTION constexpr SubGroupMask operator~() const { return {~bits_, lanes_}; }
  KOKKOS_FUNCTION constexpr SubGroupMask operator&(const SubGroupMask& other) const {
    return {bits_ & other.bits_, lanes_};
  }
  KOKKOS_FUNCTION constexpr SubGroupMask operator|(const SubGroupMask& other) const {
    return {bits_ | other.bits_, lanes_};
  }
  KOKKOS_FUNCTION constexpr SubGroupMask operator^(const SubGroupMask& other) const {
    return {bits_ ^ other.bits_, lanes_};
  }
  KOKKOS_FUNCTION constexpr SubGroupMask operator<<(unsigned distance) const {
    return {shifted_up(bits_, distance), lanes_};
  }
  KOKKOS_FUNCTION constexpr SubGroupMask operator>>(unsigned distance) const {
    return {distance < max_lanes ? bits_ >> distance : 0, lanes_};
  }
  KOKKOS_FUNCTION SubGroupMask& operator&=(const SubGroupMask& m) { return *this = *this & m; }
  KOKKOS_FUNCTION SubGroupMask& operator|=(const SubGroupMask& m) { return *this = *this | m; }
  KOKKOS_FUNCTION SubGroupMask& operator^=(const SubGroupMask& m) { return *this = *this ^ m; }
  KOKKOS_FUNCTION SubGroupMask& operator<<=(unsigned n) { return *this = *this << n; }
  KOKKOS_FUNCTION SubGroupMask& operator>>=(unsigned n) { return *this = *this >> n; }

 private:
  KOKKOS_FUNCTION constexpr SubGroupMask(std::uint64_t bits, unsigned lanes)
      : bits_(bits & below(lanes)), lanes_(lanes) {}

  KOKKOS_FUNCTION static constexpr std::uint64_t shifted_up(std::uint64_t bits, unsigned distance) {
    return distance < max_lanes ? bits << distance : 0;
  }
  KOKKOS_FUNCTION static constexpr std::uint64_t only(unsigned lane) { return shifted_up(1, lane); }
  KOKKOS_FUNCTION static constexpr std::uint64_t below(unsigned lane) { return only(lane) - 1; }
  KOKKOS_FUNCTION void assign(std::uint64_t bits) { bits_ = bits & below(lanes_); }

  std::uint64_t bits_;
  unsigned lanes_;
};

/// The mask of `vote(lane)` over `lanes` lanes, inside any Kokkos team, on any back end.
template <class TeamMember, class Vote>
KOKKOS_FUNCTION SubGroupMask group_ballot(const TeamMember& team, unsigned lanes, Vote vote) {
  std::uint64_t bits = 0;
  Kokkos::parallel_reduce(
      Kokkos::ThreadVectorRange(team, detail::min(lanes, unsigned{SubGroupMask::max_lanes})),
      [&](unsigned lane, std::uint64_t& sum) { sum += std::uint64_t{vote(lane)} << lane; }, bits);
  return SubGroupMask::from_bits(bits, lanes);
}

}  // namespace brink
