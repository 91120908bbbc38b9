#pragma once

// Phases that change a frontier's form, the same for every kernel.

#include "brink/engine/detail/state.hpp"
#include "brink/primitives/list_writer.hpp"
#include "brink/primitives/scan.hpp"

namespace brink::detail {

struct ListFrontier {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course) {
    const std::uint32_t* const words = field.own(field.frontier_bits[course.side]).words();
    ListWriter list(crew, field.frontier_lists[course.side], &field.tally(course).listed);
    for_each_set_word(
        crew, field.connected_words(), [&](std::uint32_t word) { return word_mask(words[word]); },
        [&](std::uint32_t word, SubGroupMask lanes) { list.append(lanes, word * word_bits); });
  }
};

struct ClearFrontierBits {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course) {
    std::uint32_t* const words = field.own(field.frontier_bits[course.side]).words();
    for_each_item(crew, field.connected_words(), [&](std::uint64_t word) { words[word] = 0; });
  }
};

struct SetFrontierBits {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course) {
    const Bitmap bits = field.own(field.frontier_bits[course.side]);
    const std::uint32_t* const list = field.frontier_lists[course.side];
    for_each_item(crew, course.size, [&](std::uint64_t i) { bits.set(crew, list[i]); });
  }
};

using DegreeScan = CrewScan<std::uint64_t, Sum>;

BRINK_CREW_FUNCTION DegreeScan degree_scan(const Field& field, const Course& course) {
  return {field.frontier_offsets, field.slice_totals, course.listed, 0, {}};
}

struct ScanDegrees {
  static constexpr const char* label = "scan";

  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course) {
    const std::uint32_t* const rows = field.listed_rows(course);
    degree_scan(field, course).scan_slices(crew, [&](std::uint64_t i) {
      return field.out.length(rows[i]);
    });
  }
};

struct AdjustOffsets {
  static constexpr const char* label = "scan";

  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course) {
    degree_scan(field, course).adjust_slices(crew);
  }
};

}  // namespace brink::detail
