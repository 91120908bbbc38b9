#pragma once

// The pull of a kernel that combines messages reads all of a vertex's in-arcs, or until the vertex
// is satisfied. It needs no atomics.

#include "brink/engine/detail/inbox.hpp"
#include "brink/engine/detail/intake.hpp"
#include "brink/engine/detail/pull.hpp"

namespace brink::detail {

template <class K>
class RowGather {
 public:
  using Message = MessageOf<K>;
  using Combine = typename K::Combine;

  BRINK_CREW_FUNCTION RowGather(const Crew& crew, const Field& field, const Course& course,
                                const K& kernel)
      : crew_(crew),
        field_(field),
        kernel_(kernel),
        frontier_(field.frontier_bits[course.side()]),
        everyone_(course.everyone) {}

  /// Combines the messages of the open rows of one word, and returns those that got any.
  BRINK_CREW_FUNCTION SubGroupMask operator()(std::uint32_t first_row, bool own,
                                              Crew::Lanes<Message>& combined) {
    const SubGroupMask open = open_lanes<K>(field_, first_row);
    const auto is_long = [&](unsigned lane) {
      return Crew::group_size > 1 && field_.in.length(first_row + lane) > solo_arcs;
    };
    SubGroupMask reached = group_ballot(crew_, open, [&](unsigned lane) {
      return !is_long(lane) && gather(first_row + lane, 0, 1, own, combined[lane]);
    });
    if constexpr (Crew::group_size > 1) {
      for (SubGroupMask rows = group_ballot(crew_, open, is_long); rows.any(); rows.reset_low()) {
        const unsigned owner = rows.find_low();
        Message part;
        const SubGroupMask got = group_ballot(crew_, word_mask(~0U), [&](unsigned lane) {
          return gather(first_row + owner, lane, word_bits, own, part);
        });
        if (got.none()) continue;
        for (unsigned distance = 1; distance < word_bits; distance *= 2) {
          part = Combine{}(part, crew_.value_in_lane(part, crew_.lane() ^ distance));
        }
        if (crew_.lane() == owner) combined[owner] = part;
        reached.set(owner);
      }
    }
    return reached;
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  /// Combines every `step`th arc of a row, from its `first`.
  BRINK_CREW_FUNCTION bool gather(std::uint32_t row, unsigned first, unsigned step,
                                  [[maybe_unused]] bool own, Message& result) {
    constexpr std::uint64_t lookahead = 32;
    const Rows& in = field_.in;
    const std::uint64_t last_arc = in.offsets[field_.layout.row_count] - 1;
    const std::uint64_t end = in.offsets[row + 1];
    Message combined = identity_of<Combine, Message>();
    bool any = false;
    for (std::uint64_t arc = in.offsets[row] + first; arc < end; arc += step) {
      ++examined_;
      if constexpr (runs_on_host && sizeof(Message) > 16) {
        prefetch(static_cast<const Message*>(field_.outbox) +
                 in.columns[lesser(arc + lookahead, last_arc)]);
      }
      if (!everyone_ && !frontier_.test(in.columns[arc])) continue;
      Message message = message_in_column<K>(field_, in.columns[arc]);
      if (!cross(kernel_, in, arc, message)) continue;
      combined = Combine{}(combined, message);
      any = true;
      if constexpr (Satisfiable<K>) {
        const Vertex v = field_.layout.vertex(row - field_.layout.first_own_row);
        if (own && kernel_.satisfied(v, combined)) break;
      }
    }
    result = combined;
    return any;
  }

  const Crew& crew_;
  const Field& field_;
  const K& kernel_;
  Bitmap frontier_;
  bool everyone_;
  std::uint64_t examined_ = 0;
};

struct PullAll {
  static constexpr const char* label = "pull";

  template <class K, class Room>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel, const Room& room) {
    OwnCopy<Field> field = shared;
    Mailer<MessageOf<K>, Room> mailer(crew, room);
    InboxWriter<K> inbox(crew, field, course, kernel);
    Intake<K> intake(crew, field, course, kernel);
    NextWords next(crew, field, course, intake.next());
    RowGather<K> gather(crew, field, course, kernel);

    for_each_row_span(field, mailer, [&](const RowSpan& span) {
      for (std::uint32_t i = 0; i < span.words; ++i) {
        const std::uint32_t word = span.first_word + i;
        Crew::Lanes<MessageOf<K>> combined;
        const SubGroupMask reached = gather(span.row(i), span.own, combined);
        if (mailer.alone || field.layout.whole_rows()) {
          next.put(word, group_ballot(crew, reached, [&](unsigned lane) {
                     return intake.receive(word * word_bits + lane, combined[lane]);
                   }));
          continue;
        }
        // The rest of the row is on other ranks, so the parts meet in the owner's inbox.
        crew.for_each_lane(reached, [&](unsigned lane) {
          if (!span.own) return mailer.post(span.row(i) + lane, combined[lane]);
          inbox.deposit(field.layout.first_own_column + word * word_bits + lane, combined[lane]);
        });
      }
    });
    count_examined(crew, field, course, gather.examined());
  }
};

}  // namespace brink::detail
