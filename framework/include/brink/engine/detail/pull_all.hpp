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
        frontier_(field.frontier_bits[course.side]),
        everyone_(course.everyone),
        arcs_(field.in.offsets[field.layout.row_count]) {}

  /// Combines the messages of the open rows of one word, and returns those that got any.
  BRINK_CREW_FUNCTION SubGroupMask operator()(std::uint32_t first_row, bool own,
                                              Crew::Lanes<Message>& combined) {
    const SubGroupMask open = open_lanes<K>(field_, first_row);
    const auto is_long = [&](unsigned lane) {
      return Crew::group_size > 1 && field_.in.length(first_row + lane) > solo_arcs;
    };
    SubGroupMask reached = group_ballot(crew_, open, [&](unsigned lane) {
      if constexpr (runs_on_host && Sends<K> && !LooksAtEdges<K>) {
        return everyone_ ? gather_in_fours<true>(first_row + lane, own, combined[lane])
                         : gather_in_fours<false>(first_row + lane, own, combined[lane]);
      } else {
        return !is_long(lane) && gather(first_row + lane, 0, 1, own, combined[lane]);
      }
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
  BRINK_CREW_FUNCTION bool gather(std::uint32_t row, unsigned first, unsigned step, bool own,
                                  Message& result) {
    const Rows& in = field_.in;
    const std::uint64_t end = in.offsets[row + 1];
    Message combined = identity_of<Combine, Message>();
    bool any = false;
    for (std::uint64_t arc = in.offsets[row] + first; arc < end; arc += step) {
      ++examined_;
      if (!everyone_ && !frontier_.test(in.columns[arc])) continue;
      Message message = message_in_column<K>(field_, in.columns[arc]);
      if (!cross(kernel_, in, arc, message)) continue;
      combined = Combine{}(combined, message);
      any = true;
      if (own && is_satisfied(row, combined)) break;
    }
    result = combined;
    return any;
  }

  /// The same for a CPU, which would mispredict both the frontier test and the end of a short row.
  /// An arc that does not count reads the outbox's blank instead.
  template <bool everyone>
  BRINK_CREW_FUNCTION bool gather_in_fours(std::uint32_t row, bool own, Message& result) {
    static_assert(column_slack >= 4);
    const auto* const outbox = static_cast<const Message*>(field_.outbox);
    const std::uint32_t* const columns = field_.in.columns;
    const std::uint32_t blank = field_.layout.column_count;
    const std::uint64_t first = field_.in.offsets[row];
    const std::uint64_t end = field_.in.offsets[row + 1];
    std::uint32_t hits = 0;
    const auto place = [&](std::uint64_t arc, bool in_row) {
      const std::uint32_t hit =
          -static_cast<std::uint32_t>(in_row & (everyone || frontier_.test(columns[arc])));
      hits |= hit;
      return outbox + ((columns[arc] & hit) | (blank & ~hit));
    };
    Message combined = identity_of<Combine, Message>();
    std::uint64_t arc = first;
    const auto add_four = [&](bool whole) {
      if constexpr (sizeof(Message) > 16) prefetch_messages(arc);
      const auto at = [&](unsigned k) { return *place(arc + k, whole || arc + k < end); };
      const Combine both{};
      combined = both(combined, both(both(at(0), at(1)), both(at(2), at(3))));
      arc += 4;
    };
    bool satisfied = false;
    while (arc + 4 < end && !satisfied) {
      add_four(true);
      satisfied = own && hits != 0 && is_satisfied(row, combined);
    }
    if (!satisfied) add_four(false);
    examined_ += lesser(arc, end) - first;
    result = combined;
    return hits != 0;
  }

  BRINK_CREW_FUNCTION void prefetch_messages(std::uint64_t arc) const {
    constexpr std::uint64_t lookahead = 48;
    const std::uint32_t* const later = field_.in.columns + lesser(arc + lookahead, arcs_);
    for (unsigned k = 0; k < 4; ++k) {
      const std::uint32_t hit = -std::uint32_t{everyone_ || frontier_.test(later[k])};
      prefetch(static_cast<const Message*>(field_.outbox) + (later[k] & hit));
    }
  }

  BRINK_CREW_FUNCTION bool is_satisfied([[maybe_unused]] std::uint32_t row,
                                        [[maybe_unused]] const Message& combined) const {
    if constexpr (Satisfiable<K>) {
      return kernel_.satisfied(field_.layout.vertex(row - field_.layout.first_own_row), combined);
    } else {
      return false;
    }
  }

  const Crew& crew_;
  const Field& field_;
  const K& kernel_;
  Bitmap frontier_;
  bool everyone_;
  std::uint64_t arcs_;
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

    for_each_row_span(crew, field, mailer, [&](const RowSpan& span) {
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
