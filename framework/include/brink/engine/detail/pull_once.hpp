#pragma once

// The pull of a visit-once kernel stops at a vertex's first in-arc from the frontier (Beamer,
// Asanovic and Patterson, "Direction-optimizing breadth-first search", SC 2012).

#include "brink/engine/detail/intake.hpp"
#include "brink/engine/detail/pull.hpp"
#include "brink/primitives/probe.hpp"

namespace brink::detail {

/// The search of 32 rows for a frontier vertex.
template <class K>
struct WordSearch {
  std::uint32_t found;
  std::uint32_t undecided;
  Crew::Lanes<std::uint32_t> column;
  Crew::Lanes<std::uint64_t> arc;  ///< Only for a kernel that looks at edges.

  /// The heads do not say which arc they are, so they serve only kernels that do not ask.
  BRINK_CREW_FUNCTION static unsigned head_depth(const Field& field) {
    return LooksAtEdges<K> ? 0 : field.in.heads.depth;
  }

  /// Each `try_` function returns the number of arcs that this thread examined.
  BRINK_CREW_FUNCTION std::uint64_t try_heads(const Crew& crew, const Field& field, Bitmap frontier,
                                              std::uint32_t first_row) {
    const SubGroupMask open = open_lanes<K>(field, first_row);
    Probed probed{0, word_of(open), 0};
    if constexpr (!LooksAtEdges<K>) {
      const LaneLists& heads = field.in.heads;
      probed = probe(crew, {heads.entries + first_row, heads.pitch, heads.depth}, frontier, open,
                     column);
    }
    found = probed.found;
    undecided = probed.undecided;
    if constexpr (runs_on_host) {
      crew.for_each_lane(word_mask(undecided), [&](unsigned lane) {
        prefetch(field.in.columns + field.in.offsets[first_row + lane] + head_depth(field));
      });
    }
    return probed.tests;
  }

  BRINK_CREW_FUNCTION std::uint64_t try_rows(const Crew& crew, const Field& field, Bitmap frontier,
                                             const K& kernel, std::uint32_t first_row) {
    if (undecided == 0) return 0;
    const Rows& in = field.in;
    const auto leads_to_frontier = [&](std::uint64_t candidate) {
      if (!frontier.test(in.columns[candidate])) return false;
      if constexpr (Filters<K>) {
        MessageOf<K> message = message_in_column<K>(field, in.columns[candidate]);
        return cross(kernel, in, candidate, message);
      }
      return true;
    };
    // Testing four arcs at a time takes one wait for memory, and one guess of a branch.
    const auto hit_among_four = [&](std::uint64_t first, std::uint64_t end) {
      unsigned hits = 1U << column_slack;
      for (unsigned k = 0; k < column_slack; ++k) {
        if (!Filters<K> || first + k < end) hits |= unsigned{leads_to_frontier(first + k)} << k;
      }
      return lesser(first + word_mask(hits).find_low(), end);
    };
    const auto take = [&](unsigned lane, std::uint64_t hit) {
      column[lane] = in.columns[hit];
      if constexpr (LooksAtEdges<K>) arc[lane] = hit;
    };

    std::uint64_t examined = 0;
    std::uint64_t next = 0;
    std::uint64_t end = 0;
    found |= word_of(group_ballot(crew, word_mask(undecided), [&](unsigned lane) {
      const std::uint64_t first = in.offsets[first_row + lane] + head_depth(field);
      end = in.offsets[first_row + lane + 1];
      const std::uint64_t stop = runs_on_host ? end : lesser(end, first + solo_arcs);
      next = first;
      for (std::uint64_t four = first; next == four && four < stop; four += column_slack) {
        next = hit_among_four(four, stop);
      }
      examined += next - first + (next < stop);
      if (next < stop) take(lane, next);
      return next < stop;
    }));
    if constexpr (Crew::group_size > 1) {
      SubGroupMask long_rows =
          group_ballot(crew, word_mask(undecided & ~found), [&](unsigned) { return next < end; });
      for (; long_rows.any(); long_rows.reset_low()) {
        const unsigned owner = long_rows.find_low();
        const std::uint64_t row_end = crew.value_in_lane(end, owner);
        for (auto first = crew.value_in_lane(next, owner); first < row_end;
             first += column_slack * word_bits) {
          std::uint64_t hit = 0;
          const SubGroupMask hits = group_ballot(crew, word_mask(~0U), [&](unsigned lane) {
            const std::uint64_t four = lesser(first + column_slack * lane, row_end);
            const std::uint64_t stop = lesser(four + column_slack, row_end);
            examined += stop - four;
            hit = hit_among_four(four, stop);
            return hit < stop;
          });
          if (hits.none()) continue;
          hit = crew.value_in_lane(hit, hits.find_low());
          if (crew.lane() == owner) take(owner, hit);
          found |= 1U << owner;
          break;
        }
      }
    }
    return examined;
  }

  BRINK_CREW_FUNCTION MessageOf<K> message(const Field& field, const K& kernel, unsigned lane) {
    MessageOf<K> sent = message_in_column<K>(field, column[lane]);
    if constexpr (Carries<K>) cross(kernel, field.in, arc[lane], sent);
    return sent;
  }
};

struct PullOnce {
  static constexpr const char* label = "pull";

  template <class K, class Room>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel, const Room& room) {
    OwnCopy<Field> field = shared;
    const Bitmap frontier = shared.frontier_bits[course.side];
    std::uint32_t* const visited = field.own(field.seen).words();
    Mailer<MessageOf<K>, Room> mailer(crew, room);
    Intake<K> intake(crew, field, course, kernel);
    NextWords next(crew, field, course, intake.next());
    std::uint64_t examined = 0;

    for_each_row_span(crew, field, mailer, [&](const RowSpan& span) {
      const SubGroupMask open_words = group_ballot(crew, first_lanes(span.words), [&](unsigned i) {
        const bool open = open_lanes<K>(field, span.row(i)).any();
        if (!open && span.own) next.skip(span.first_word + i);
        return open;
      });
      // A CPU tries all the heads first, so that the rows that are needed have time to arrive.
      WordSearch<K> searches[runs_on_host ? RowSpan::most_words : 1];
      for (SubGroupMask words = open_words; runs_on_host && words.any(); words.reset_low()) {
        const unsigned i = words.find_low();
        examined += searches[i].try_heads(crew, field, frontier, span.row(i));
        if (span.own) intake.expect(span.first_word + i, word_mask(searches[i].found));
      }
      for (SubGroupMask words = open_words; words.any(); words.reset_low()) {
        const unsigned i = words.find_low();
        WordSearch<K>& search = searches[runs_on_host ? i : 0];
        if (!runs_on_host) examined += search.try_heads(crew, field, frontier, span.row(i));
        examined += search.try_rows(crew, field, frontier, kernel, span.row(i));
        if (!span.own) {
          crew.for_each_lane(word_mask(search.found), [&](unsigned lane) {
            mailer.post(span.row(i) + lane, search.message(field, kernel, lane));
          });
          continue;
        }
        // A letter of an earlier round may have come first.
        const std::uint32_t word = span.first_word + i;
        const std::uint32_t before = visited[word];
        const SubGroupMask fresh = word_mask(search.found & ~before);
        next.put(word, group_ballot(crew, fresh, [&](unsigned lane) {
                   return intake.receive(word * word_bits + lane,
                                         search.message(field, kernel, lane));
                 }));
        if (fresh.any() && crew.lane() == 0) visited[word] = before | search.found;
      }
    });
    count_examined(crew, field, course, examined);
  }
};

}  // namespace brink::detail
