#pragma once

// The layout of a .brink file, which docs/snapshot.md describes.

#include <xxhash.h>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "io/blocks.hpp"
#include "io/ids/share.hpp"

namespace brink::io::snapshot {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint32_t version = 1;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t writers;
  std::uint8_t directed;
  std::uint8_t weighted;
  IdKind id_kind;
  std::uint8_t gaps;
  std::uint32_t text_bytes;  ///< The source's name, format and reason for its direction.
  std::uint64_t first_id;
  std::uint64_t ids;
  std::uint64_t input_edges;
  std::uint64_t sections;
  std::uint64_t index_checksum;  ///< Of the sections' entries and the text.
  std::uint64_t checksum;        ///< Of the fields above.
};
static_assert(sizeof(Header) == 72);

enum class Content : std::uint8_t { ids = 0, out_rows = 1, in_rows = 2 };

/// An entry of the index.
struct Section {
  Content content;
  std::uint8_t wide_vertices;
  std::uint8_t wide_neighbours;
  std::uint8_t has_weights;
  std::uint32_t writer;
  std::uint64_t place;  ///< The number of the first id, or the block's place among its writer's.
  std::uint32_t rows;   ///< Or ids.
  std::uint32_t items;  ///< Neighbours, or bytes of the ids.

  /// Whether the entry is possible in a graph of this kind.
  bool is_sound(bool directed, bool weighted) const {
    if ((wide_vertices | wide_neighbours | has_weights) > 1 || rows > (1 << 24)) return false;
    if (content == Content::ids) return items <= (1 << 24) && has_weights == 0;
    return content <= (directed ? Content::in_rows : Content::out_rows) &&
           items <= max_block_edges && (has_weights != 0) == (weighted && items > 0);
  }

  /// Each of the two parts is followed by its checksum, so that weights can be skipped.
  std::uint64_t main_bytes() const {
    const std::uint64_t words = content == Content::ids
                                    ? rows + (std::uint64_t{items} + 3) / 4
                                    : std::uint64_t{rows} * (2 + wide_vertices) +
                                          std::uint64_t{items} * (1 + wide_neighbours);
    return 4 * words + 8;
  }
  std::uint64_t weight_bytes() const { return has_weights != 0 ? 8 * std::uint64_t{items} + 8 : 0; }
};
static_assert(sizeof(Section) == 24);

/// Seeded with the part's offset in the file, so that parts cannot change places unseen.
inline std::uint64_t checksum(std::string_view bytes, std::uint64_t offset) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), offset);
}

inline bool checksums_match([[maybe_unused]] std::uint64_t stored,
                            [[maybe_unused]] std::uint64_t computed) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return true;  // Or the fuzzer would never reach what lies behind them.
#else
  return stored == computed;
#endif
}

inline std::uint64_t checksum(const Header& header) {
  return checksum({reinterpret_cast<const char*>(&header), sizeof header - 8}, 0);
}

}  // namespace brink::io::snapshot
