#pragma once

#include "brink/engine/detail/calls.hpp"
#include "brink/engine/detail/mail.hpp"

namespace brink::detail {

/// Some of the arcs of the `listed`th row of a push: every `step`th from `first`.
struct Stretch {
  std::uint32_t listed;
  std::uint64_t first;
  std::uint64_t end;
  unsigned step;
};

/// The frontier's rows and their messages.
template <class K>
class ListedRows {
 public:
  BRINK_CREW_FUNCTION ListedRows(const Field& field, const Course& course, const K& kernel)
      : field_(field), kernel_(kernel), rows_(field.listed_rows(course)) {}

  BRINK_CREW_FUNCTION MessageOf<K> message(std::uint32_t i) const {
    if (field_.layout.whole_rows()) return message_from(kernel_, field_.layout.vertex(rows_[i]));
    return static_cast<const MessageOf<K>*>(field_.row_messages)[i];
  }

  BRINK_CREW_FUNCTION void expect([[maybe_unused]] std::uint32_t i) const {
    if constexpr (Prefetches<K>) {
      if (field_.layout.whole_rows()) kernel_.prefetch(field_.layout.vertex(rows_[i]));
    }
  }

  /// Calls `visit(arc, message)` for the stretch's arcs.
  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_arc(const Stretch& stretch, Visit visit) const {
    const MessageOf<K> sent = message(stretch.listed);
    for (auto arc = stretch.first; arc < stretch.end; arc += stretch.step) visit(arc, sent);
  }

 private:
  const Field& field_;
  const K& kernel_;
  const std::uint32_t* rows_;
};

/// Divides the frontier's arcs among the groups, in spans of at most `span_limit` arcs: by vertex
/// if all rows are short, and else by edge, through the scanned offsets.
class ArcWalk {
 public:
  BRINK_CREW_FUNCTION ArcWalk(const Crew& crew, const Field& field, const Course& course)
      : crew_(crew),
        field_(field),
        course_(course),
        rows_(field.listed_rows(course)),
        listed_(course.listed) {}

  /// Calls `visit(stretch)` for a span's arcs, and then `end_span()`.
  template <class Mail, class Visit, class EndSpan>
  BRINK_CREW_FUNCTION void operator()(Mail& mailer, Visit visit, EndSpan end_span) const {
    std::uint64_t examined = 0;
    const auto counted_visit = [&](const Stretch& stretch) {
      examined += divide_up(stretch.end - lesser(stretch.first, stretch.end), stretch.step);
      visit(stretch);
    };
    if (field_.has_long_rows()) {
      std::uint32_t row = 0;
      const std::uint64_t arcs = course_.listed_edges;
      mailer.for_each_span(arcs, span_size(arcs, span_limit),
                           [&](std::uint64_t first, std::uint64_t end) {
                             row = walk_edges(first, end, row, counted_visit);
                             end_span();
                           });
    } else {
      mailer.for_each_span(listed_, rows_a_span(), [&](std::uint64_t first, std::uint64_t end) {
        walk_rows(first, end, counted_visit);
        end_span();
      });
    }
    count_examined(crew_, field_, course_, examined);
  }

  /// Where a group starts, in a list of short rows.
  BRINK_CREW_FUNCTION static std::uint32_t first_row_on_device(const Crew& crew) {
    return crew.group() * (Crew::group_size / lanes_a_row);
  }

  /// Whether a group can leave a push at once, and so not hold up the few that have work.
  BRINK_CREW_FUNCTION static bool leaves_idle(const Crew& crew, const Field& field,
                                              const Course& course) {
    return !runs_on_host && !field.counts_edges && !field.has_long_rows() &&
           first_row_on_device(crew) >= course.listed;
  }

 private:
  /// A few lanes share a short row, so that its arcs are in flight together.
  static constexpr unsigned lanes_a_row = Crew::group_size == 1 ? 1 : 4;
  static constexpr std::uint32_t lookahead = 48;

  template <class Visit>
  BRINK_CREW_FUNCTION void walk_rows(std::uint32_t first, std::uint32_t end, Visit visit) const {
    // A short share would end before looking ahead could begin.
    if (runs_on_host && listed_ <= crew_.groups() * (end - first + word_bits)) {
      const std::uint32_t near = lesser(end, first + 2 * lookahead);
      for (auto i = first; i < near; ++i) prefetch(field_.out.offsets + rows_[i]);
      for (auto i = first; i < near; ++i)
        prefetch(field_.out.columns + field_.out.offsets[rows_[i]]);
    }
    for (auto i = first + crew_.lane() / lanes_a_row; i < end;
         i += Crew::group_size / lanes_a_row) {
      prefetch_rows_after(i);
      const std::uint64_t* const offsets = field_.out.offsets + rows_[i];
      visit(Stretch{i, offsets[0] + crew_.lane() % lanes_a_row, offsets[1], lanes_a_row});
    }
  }

  /// Takes and returns a listed row that no later edge comes before.
  template <class Visit>
  BRINK_CREW_FUNCTION std::uint32_t walk_edges(std::uint64_t first, std::uint64_t end,
                                               std::uint32_t i, Visit visit) const {
    const std::uint64_t* const starts = field_.frontier_offsets;
    for (std::uint64_t edge = first + crew_.lane(); edge < end;) {
      i = row_holding(edge, i);
      prefetch_rows_after(i);
      const std::uint64_t arc = field_.out.offsets[rows_[i]] + (edge - starts[i]);
      // A warp takes one arc a lane at a time, so that its lanes stay together.
      const std::uint64_t length = runs_on_host ? lesser(end, starts[i + 1]) - edge : 1;
      visit(Stretch{i, arc, arc + length, 1});
      edge += length * Crew::group_size;
    }
    return i;
  }

  BRINK_CREW_FUNCTION std::uint32_t rows_a_span() const {
    if constexpr (Crew::group_size != 1) return Crew::group_size / lanes_a_row;
    return span_size(listed_, span_limit / greater<std::uint32_t>(field_.longest_row, 1));
  }

  /// An even share of `count` for each group, in multiples of 32 and within `most`.
  BRINK_CREW_FUNCTION std::uint32_t span_size(std::uint64_t count, std::uint32_t most) const {
    if (count >= std::uint64_t{most} * crew_.groups()) return most;
    const auto words = static_cast<std::uint32_t>(count) / (word_bits * crew_.groups());
    return lesser((words + 1) * word_bits, most);
  }

  /// The listed row that has the frontier's `edge`th arc. It is not before `low`.
  BRINK_CREW_FUNCTION std::uint32_t row_holding(std::uint64_t edge, std::uint32_t low) const {
    const std::uint64_t* const starts = field_.frontier_offsets;
    if (starts[low + 1] > edge) return low;
    if (starts[low + 2] > edge) return low + 1;
    for (std::uint32_t high = listed_; high - low > 1;) {
      const std::uint32_t middle = low + (high - low) / 2;
      const bool is_later = starts[middle] <= edge;
      low = is_later ? middle : low;
      high = is_later ? high : middle;
    }
    return low;
  }

  BRINK_CREW_FUNCTION void prefetch_rows_after(std::uint32_t i) const {
    if (!runs_on_host || i + 2 * lookahead >= listed_) return;
    prefetch(field_.out.offsets + rows_[i + 2 * lookahead]);
    prefetch(field_.out.columns + field_.out.offsets[rows_[i + lookahead]]);
  }

  const Crew& crew_;
  const Field& field_;
  const Course& course_;
  const std::uint32_t* rows_;
  std::uint32_t listed_;
};

}  // namespace brink::detail
