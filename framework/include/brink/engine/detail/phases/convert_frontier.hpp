#pragma once

// Phases that turn a frontier from a bitmap into a list or back, the same for every kernel.

#include "brink/engine/detail/buffers.hpp"

namespace brink::detail {

struct ListFrontier {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const GraphView& graph,
                                   const FrontierBuffers& frontier, const LevelState& state) {
    const std::uint32_t* const words = graph.indexing.own(frontier.bits[state.side]).words();
    ListWriter<LocalIndex> list(crew, frontier.lists[state.side].data,
                                &frontier.counters(state).listed);
    for_each_set_word(
        crew, graph.indexing.connected_words(),
        [&](std::uint32_t word) { return word_mask(words[word]); },
        [&](std::uint32_t word, SubGroupMask lanes) { list.append(lanes, index_at(word, 0)); });
  }
};

struct ClearFrontierBits {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const GraphView& graph,
                                   const FrontierBuffers& frontier, const LevelState& state) {
    std::uint32_t* const words = graph.indexing.own(frontier.bits[state.side]).words();
    crew.for_each_item(graph.indexing.connected_words(),
                       [&](std::uint64_t word) { words[word] = 0; });
  }
};

struct SetFrontierBits {
  static constexpr const char* label = "compaction";

  BRINK_CREW_PHASE static void run(const Crew& crew, const GraphView& graph,
                                   const FrontierBuffers& frontier, const LevelState& state) {
    const BitmapOf<LocalIndex> bits = graph.indexing.own(frontier.bits[state.side]);
    const IndexList<LocalIndex> list = frontier.lists[state.side];
    crew.for_each_item(state.size, [&](std::uint64_t i) { bits.set(crew, list[i]); });
  }
};

}  // namespace brink::detail
