#pragma once

// A pull has each vertex look among its in-arcs for the frontier, which is a bitmap. This is what
// the two kinds of pull share.

#include "brink/engine/detail/calls.hpp"
#include "brink/engine/detail/mail.hpp"
#include "brink/primitives/list_writer.hpp"

namespace brink::detail {

/// Whether a pull needs `Offer` first. If not, it skips exactly the visited vertices, or none.
template <class K>
KOKKOS_INLINE_FUNCTION bool needs_closed_set(const Field& field) {
  return Wants<K> || (VisitsOnce<K> && !field.layout.whole_rows());
}

/// Writes down the frontier's messages and who is closed to messages, before any state changes.
struct Offer {
  static constexpr const char* label = "send";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel) {
    const Layout& layout = field.layout;
    for_each_word(crew, field.connected_words(), [&](std::uint32_t word) {
      const auto vertex = [&](unsigned lane) { return layout.vertex(word * word_bits + lane); };
      SubGroupMask lanes = field.owned_lanes(word);
      if constexpr (Sends<K>) {
        auto* const outbox = static_cast<MessageOf<K>*>(field.outbox) + layout.first_own_column;
        const std::uint32_t* const frontier = field.own(field.frontier_bits[course.side]).words();
        crew.for_each_lane(course.everyone ? lanes : word_mask(frontier[word]), [&](unsigned lane) {
          outbox[vertex(lane).index] = kernel.send(vertex(lane));
        });
      }
      if (!needs_closed_set<K>(field)) return;
      if constexpr (VisitsOnce<K>) lanes &= ~word_mask(field.own(field.seen).words()[word]);
      lanes =
          group_ballot(crew, lanes, [&](unsigned lane) { return is_wanted(kernel, vertex(lane)); });
      if (crew.lane() == 0) field.closed.from(layout.first_own_row).words()[word] = word_of(~lanes);
    });
  }
};

/// Consecutive words of rows, all of one rank's vertices.
struct RowSpan {
  static constexpr std::uint32_t most_words = runs_on_host ? 16 : 8;
  static_assert(most_words * word_bits <= span_limit);

  std::uint32_t first_row;   ///< Of that rank.
  std::uint32_t first_word;  ///< Among that rank's.
  std::uint32_t words;
  bool own;

  KOKKOS_FUNCTION std::uint32_t row(std::uint32_t word) const {
    return first_row + (first_word + word) * word_bits;
  }
};

template <class Mail, class Visit>
BRINK_CREW_FUNCTION void for_each_row_span(const Crew& crew, const Field& field, Mail& mailer,
                                           Visit visit) {
  const Layout& layout = field.layout;
  const std::uint32_t words = words_a_turn(crew, field.connected_words(), RowSpan::most_words);
  const std::uint32_t spans_a_rank = (field.connected_words() + words - 1) / words;
  const std::uint32_t ranks = Mail::alone ? 1 : layout.row_count / layout.stride;
  mailer.for_each_span(spans_a_rank * ranks, 1, [&](std::uint32_t span, std::uint64_t) {
    const std::uint32_t rank = ranks == 1 ? 0 : span / spans_a_rank;
    const std::uint32_t first_word = (span - rank * spans_a_rank) * words;
    visit(RowSpan{rank * layout.stride, first_word,
                  lesser(words, field.connected_words() - first_word),
                  Mail::alone || rank * layout.stride == layout.first_own_row});
  });
}

template <class K>
BRINK_CREW_FUNCTION SubGroupMask open_lanes(const Field& field, std::uint32_t first_row) {
  if (needs_closed_set<K>(field)) return ~word_mask(field.closed.words()[first_row / word_bits]);
  if (VisitsOnce<K>) return ~word_mask(field.own(field.seen).words()[first_row / word_bits]);
  return word_mask(~0U);
}

/// A lane scans this many arcs alone, and then its whole group helps.
inline constexpr std::uint64_t solo_arcs = runs_on_host ? ~std::uint32_t{0} : 32;

/// Builds the next frontier a word at a time: as bits if it can, or else as a list.
class NextWords {
 public:
  BRINK_CREW_FUNCTION NextWords(const Crew& crew, const Field& field, const Course& course,
                                ListWriter& list)
      : crew_(crew),
        list_(list),
        words_(field.pulls_into_bits ? field.own(field.frontier_bits[course.next_side()]).words()
                                     : nullptr),
        size_(&field.tally(course).size) {}

  BRINK_CREW_FUNCTION ~NextWords() {
    if (words_ != nullptr) add_up(crew_, size_, count_);
  }

  BRINK_CREW_FUNCTION void put(std::uint32_t word, SubGroupMask lanes) {
    if (words_ == nullptr) return list_.append(lanes, word * word_bits);
    if (crew_.lane() != 0) return;
    words_[word] = word_of(lanes);
    count_ += lanes.count();
  }

  /// As `put` with no lanes, but for one thread to call alone.
  BRINK_CREW_FUNCTION void skip(std::uint32_t word) const {
    if (words_ != nullptr) words_[word] = 0;
  }

 private:
  const Crew& crew_;
  ListWriter& list_;
  std::uint32_t* words_;
  std::uint64_t* size_;
  std::uint32_t count_ = 0;
};

}  // namespace brink::detail
