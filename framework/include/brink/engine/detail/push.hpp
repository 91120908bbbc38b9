#pragma once

// A push takes each frontier vertex's message along its arcs.

#include "brink/engine/detail/inbox.hpp"
#include "brink/engine/detail/intake.hpp"
#include "brink/engine/detail/mail.hpp"

namespace brink::detail {

/// Walks the arcs of the listed rows, and calls `follow(arc, message)` for each.
template <class K, class Mail>
class ArcWalk {
 public:
  BRINK_CREW_FUNCTION ArcWalk(const Crew& crew, const Field& field, const Course& course,
                              const K& kernel, Mail& mailer)
      : crew_(crew),
        field_(field),
        course_(course),
        kernel_(kernel),
        mailer_(mailer),
        rows_(field.listed_rows(course)) {}

  template <class Follow>
  BRINK_CREW_FUNCTION void operator()(Follow follow) {
    if (field_.has_long_rows()) {
      by_edge(follow);
    } else {
      by_vertex(follow);
    }
    count_examined(crew_, field_, course_, examined_);
  }

 private:
  /// A few lanes share a short row, so that its arcs are in flight together.
  static constexpr unsigned lanes_a_row = Crew::group_size == 1 ? 1 : 4;

  template <class Follow>
  BRINK_CREW_FUNCTION void by_vertex(Follow follow) {
    const std::uint32_t count = course_.listed;
    const std::uint32_t span_rows =
        Crew::group_size != 1
            ? Crew::group_size / lanes_a_row
            : span_size(count, 32, span_limit / greater<std::uint64_t>(field_.longest_row, 1));
    mailer_.for_each_span(divide_up(count, span_rows), [&](std::uint64_t span) {
      const std::uint32_t end = lesser<std::uint64_t>(count, (span + 1) * span_rows);
      for (std::uint32_t i = span * span_rows + crew_.lane() / lanes_a_row; i < end;
           i += Crew::group_size / lanes_a_row) {
        prefetch_rows_after(i);
        const MessageOf<K> message = message_of(i);
        const std::uint64_t row_end = field_.out.offsets[rows_[i] + 1];
        for (std::uint64_t arc = field_.out.offsets[rows_[i]] + crew_.lane() % lanes_a_row;
             arc < row_end; arc += lanes_a_row) {
          follow(arc, message);
          ++examined_;
        }
      }
    });
  }

  template <class Follow>
  BRINK_CREW_FUNCTION void by_edge(Follow follow) {
    const std::uint64_t* const starts = field_.frontier_offsets;
    const std::uint64_t count = course_.listed_edges;
    const std::uint32_t span_edges = span_size(count, word_bits, span_limit);
    std::uint32_t i = 0;
    mailer_.for_each_span(divide_up(count, span_edges), [&](std::uint64_t span) {
      const std::uint64_t span_end = lesser(count, (span + 1) * span_edges);
      for (std::uint64_t edge = span * span_edges + crew_.lane(); edge < span_end;) {
        i = row_holding(edge, i);
        prefetch_rows_after(i);
        const MessageOf<K> message = message_of(i);
        const std::uint64_t to_arc = field_.out.offsets[rows_[i]] - starts[i];
        const std::uint64_t end = lesser(span_end, starts[i + 1]);
        for (; edge < end; edge += Crew::group_size) {
          follow(edge + to_arc, message);
          ++examined_;
        }
      }
    });
  }

  /// An even share of `count` for each group, in whole multiples of `least` and within `most`.
  BRINK_CREW_FUNCTION std::uint32_t span_size(std::uint64_t count, std::uint32_t least,
                                              std::uint32_t most) const {
    if (count >= std::uint64_t{most} * crew_.groups()) return most;
    const auto shares = static_cast<std::uint32_t>(count) / (least * crew_.groups());
    return lesser((shares + 1) * least, most);
  }

  /// The listed row that has the frontier's `edge`th arc. It is not before `low`.
  BRINK_CREW_FUNCTION std::uint32_t row_holding(std::uint64_t edge, std::uint32_t low) const {
    const std::uint64_t* const starts = field_.frontier_offsets;
    if (starts[low + 1] > edge) return low;
    if (starts[low + 2] > edge) return low + 1;
    for (std::uint32_t high = course_.listed; high - low > 1;) {
      const std::uint32_t middle = low + (high - low) / 2;
      (starts[middle] <= edge ? low : high) = middle;
    }
    return low;
  }

  BRINK_CREW_FUNCTION MessageOf<K> message_of(std::uint32_t i) const {
    if (field_.layout.whole_rows()) {
      return message_from(kernel_, field_.layout.vertex(rows_[i]));
    }
    return static_cast<const MessageOf<K>*>(field_.row_messages)[i];
  }

  BRINK_CREW_FUNCTION void prefetch_rows_after(std::uint32_t i) const {
    constexpr std::uint32_t lookahead = 8;
    if (!runs_on_host || i + 2 * lookahead >= course_.listed) return;
    prefetch(field_.out.offsets + rows_[i + 2 * lookahead]);
    prefetch(field_.out.columns + field_.out.offsets[rows_[i + lookahead]]);
  }

  const Crew& crew_;
  const Field& field_;
  const Course& course_;
  const K& kernel_;
  Mail& mailer_;
  const std::uint32_t* rows_;
  std::uint64_t examined_ = 0;
};

/// For a visit-once kernel: the first message to reach a vertex is delivered or mailed at once.
struct PushOnce {
  static constexpr const char* label = "push";

  template <class K, class Room>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel, const Room& room) {
    OwnCopy<Field> field = shared;
    Mailer<MessageOf<K>, Room> mailer(crew, room);
    Intake<K> intake(crew, field, course, kernel);
    ArcWalk(crew, field, course, kernel, mailer)([&](std::uint64_t arc, MessageOf<K> message) {
      const std::uint32_t column = field.out.columns[arc];
      // On a device, looking first would add a trip to memory to each of many short steps.
      const bool looks_first = runs_on_host || field.has_long_rows();
      if ((looks_first && field.seen.test(column)) || !cross(kernel, field.out, arc, message))
        return;
      const std::uint32_t index = column - field.layout.first_own_column;
      if (mailer.alone || index < field.layout.stride) {
        intake.deliver_once(index, message);
      } else if (field.seen.set(crew, column)) {
        mailer.post(column, message);
      }
    });
  }
};

/// For any other kernel: the messages meet in the inbox.
struct PushToInbox {
  static constexpr const char* label = "push";

  template <class K, class Room>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel, const Room& room) {
    OwnCopy<Field> field = shared;
    Mailer<MessageOf<K>, Room> mailer(crew, room);
    InboxWriter<K> inbox(crew, field, course, kernel);
    ArcWalk(crew, field, course, kernel, mailer)([&](std::uint64_t arc, MessageOf<K> message) {
      if (cross(kernel, field.out, arc, message)) inbox.deposit(field.out.columns[arc], message);
    });
  }
};

}  // namespace brink::detail
