#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "brink/io/dictionary.hpp"
#include "io/blocks.hpp"
#include "io/ids/strings.hpp"

namespace brink {
namespace io {

/// Snapshots store these values.
enum class IdKind : std::uint8_t { range = 0, unsigned_keys = 1, signed_keys = 2, names = 3 };

/// An integer as bytes that sort as it does, so that one sort and one table serve all ids.
class IntegerKey {
 public:
  IntegerKey() = default;
  explicit IntegerKey(std::uint64_t value) {
    for (int i = 0; i < 8; ++i) bytes_[i] = static_cast<char>(value >> (56 - 8 * i));
  }
  explicit IntegerKey(std::int64_t value) : IntegerKey(static_cast<std::uint64_t>(value) ^ sign) {}

  std::string_view text() const { return {bytes_.data(), bytes_.size()}; }

  static std::uint64_t unsigned_value(std::string_view key) {
    std::uint64_t value = 0;
    for (const unsigned char c : key) value = value << 8 | c;
    return value;
  }
  static std::int64_t signed_value(std::string_view key) {
    return static_cast<std::int64_t>(unsigned_value(key) ^ sign);
  }

 private:
  static constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  std::array<char, 8> bytes_{};
};

/// Collective. `keys` are this rank's part of all the ids in order.
Dictionary sorted_dictionary(const Comm& comm, IdKind kind, Strings keys);

/// Blocks whose ends are indices into `keys`.
struct KeyedBlocks {
  Strings keys;
  std::span<EdgeBlock> blocks;
};

/// Collective. The dictionary of the keys in all ranks' `parts`. The ends become vertex numbers.
Dictionary number_keys(const Comm& comm, IdKind kind, std::vector<KeyedBlocks> parts, int threads);

/// Collective. As `Dictionary::of_integers`, but never with gaps.
Dictionary number_integers(const Comm& comm, std::span<EdgeBlock> blocks, int threads = 1);

/// The least and the greatest of some ids. If there are none, the least is the greater.
struct IdSpan {
  std::uint64_t least = no_vertex_number;
  std::uint64_t greatest = 0;

  void include(IdSpan other) {
    least = std::min(least, other.least);
    greatest = std::max(greatest, other.greatest);
  }
  /// Collective.
  IdSpan on_all_ranks(const Comm& comm) const { return {comm.min(least), comm.max(greatest)}; }
};

/// Collective. As `Dictionary::of_integers`, where the span of all ranks' ends is known.
Dictionary number_integers_within(const Comm& comm, IdSpan span, std::span<EdgeBlock> blocks,
                                  int threads);

bool all_within(const NumberList& numbers, IdSpan span);

void subtract_from_ends(std::span<EdgeBlock> blocks, std::uint64_t amount, int threads = 1);

/// Collective. As `Dictionary::ids` without an allocation an id. `no_vertex_number` gives "".
Strings id_texts(const Dictionary& ids, std::span<const VertexNumber> numbers);

}  // namespace io

struct Dictionary::Share {
  Comm comm;
  io::IdKind kind;
  std::uint64_t count;

  std::uint64_t first = 0;  ///< Of a range.
  bool gaps = false;

  io::Strings keys{};                   ///< This rank's part of the ids, in order.
  std::vector<std::uint64_t> starts{};  ///< The number of each rank's first key, and the end.
};

}  // namespace brink
