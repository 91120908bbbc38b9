#include "brink/primitives/sub_group_mask.hpp"

#include <bitset>
#include <random>

#include "brink/primitives/detail/array.hpp"
#include "support/catch.hpp"

using namespace brink;

namespace {

std::uint64_t bits_of(const SubGroupMask& mask) {
  std::uint64_t bits = 0;
  mask.extract_bits(bits);
  return bits;
}

std::uint64_t team_ballot_of_thirds(unsigned lanes) {
  using Teams = Kokkos::TeamPolicy<ExecutionSpace>;
  const auto result = detail::allocate<std::uint64_t>("result", 1);
  Kokkos::parallel_for(
      "ballot", Teams(1, 1, detail::cpu_backend ? 1 : 32),
      KOKKOS_LAMBDA(const Teams::member_type& team) {
        group_ballot(team, lanes, [](unsigned lane) {
          return lane % 3 == 0;
        }).extract_bits(result[0]);
      });
  return detail::value_on_host(result.data());
}

}  // namespace

TEST_CASE("a mask behaves as a std::bitset cut to its size") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const unsigned lanes = random() % 65;
    const std::bitset<64> inside = lanes == 0 ? 0 : ~0ULL >> (64 - lanes);
    const std::uint64_t raw = trial % 7 == 0 ? ~0ULL : random() >> random() % 64;
    const std::bitset<64> a = raw & inside.to_ullong();
    const std::bitset<64> b = random() & inside.to_ullong();
    const auto x = SubGroupMask::from_bits(raw, lanes);
    const auto y = SubGroupMask::from_bits(b.to_ullong(), lanes);
    const unsigned n = random() % 70;
    const std::bitset<64> nth = std::bitset<64>(1) << n;
    const auto after = [&](auto change) {
      SubGroupMask copy = x;
      change(copy);
      return bits_of(copy);
    };
    unsigned low = lanes;
    unsigned high = lanes;
    for (unsigned lane = 0; lane < lanes; ++lane) {
      if (a[lane]) high = lane;
      if (a[lane] && low == lanes) low = lane;
    }

    CHECK(x.size() == lanes);
    CHECK(x.count() == a.count());
    CHECK(x.count_below(n) == (a & ~(~std::bitset<64>() << n)).count());
    CHECK((x.all() == (a == inside) && x.any() == a.any() && x.none() == a.none()));
    CHECK((x.test(n) == (a & nth).any() && x[n] == x.test(n)));
    CHECK((x.find_low() == low && x.find_high() == high));
    CHECK(((x == y) == (a == b) && (x != y) == (a != b)));
    CHECK(bits_of(~x) == (~a & inside));
    CHECK((bits_of(x & y) == (a & b) && bits_of(x | y) == (a | b) && bits_of(x ^ y) == (a ^ b)));
    CHECK((bits_of(x << n) == (a << n & inside) && bits_of(x >> n) == a >> n));
    CHECK(after([&](auto& m) { ((m &= y) |= y << 1) ^= x; }) ==
          ((((a & b) | b << 1) ^ a) & inside));
    CHECK(after([&](auto& m) { (m <<= n) >>= 1; }) == (a << n & inside) >> 1);
    CHECK(after([](auto& m) { m.set(); }) == inside);
    CHECK(after([](auto& m) { m.reset(); }) == 0);
    CHECK(after([](auto& m) { m.flip(); }) == (~a & inside));
    CHECK(after([&](auto& m) { m[n] = true; }) == ((a | nth) & inside));
    CHECK(after([&](auto& m) { m.reset(n); }) == (a & ~nth));
    CHECK(after([&](auto& m) { m[n].flip(); }) == ((a ^ nth) & inside));
    CHECK(after([](auto& m) { m.reset_low(); }) == (a & ~(std::bitset<64>(1) << low)));
    CHECK(after([](auto& m) { m.reset_high(); }) == (a & ~(std::bitset<64>(1) << high)));
    CHECK(after([&](auto& m) { m.insert_bits(std::int8_t{-91}, n); }) ==
          (((a & ~(std::bitset<64>(0xff) << n)) | std::bitset<64>(0xa5) << n) & inside));
    std::uint8_t byte = 0;
    x.extract_bits(byte, n);
    CHECK(byte == ((a >> n).to_ullong() & 0xff));
  }
}

TEST_CASE("a ballot in a Kokkos team has one bit a lane") {
  CHECK(team_ballot_of_thirds(8) == 0x49);
  CHECK(team_ballot_of_thirds(64) == 0x9249249249249249);
}
