#pragma once

// Phases that call a kernel on this rank's own vertices.

#include "brink/engine/detail/inbox.hpp"
#include "brink/engine/detail/intake.hpp"
#include "brink/engine/detail/mail.hpp"
#include "brink/engine/detail/sightings.hpp"

namespace brink::detail {

struct Reset {
  static constexpr const char* label = "reset";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course&, const K&) {
    const Layout& layout = field.layout;
    for_each_item(crew, layout.column_count / word_bits,
                  [&](std::uint64_t word) { field.seen.words()[word] = 0; });
    if constexpr (!VisitsOnce<K> && Sends<K>) {
      auto* const blank = static_cast<MessageOf<K>*>(field.outbox) + layout.column_count;
      if (leads(crew)) *blank = identity_of<typename K::Combine, MessageOf<K>>();
    }
    if constexpr (!VisitsOnce<K>) {
      for (std::uint32_t first = 0; first < layout.column_count; first += layout.stride) {
        auto* const inbox = static_cast<MessageOf<K>*>(field.inbox) + first;
        for_each_item(crew, layout.connected, [&](std::uint64_t i) {
          inbox[i] = identity_of<typename K::Combine, MessageOf<K>>();
        });
      }
    }
    if constexpr (Prioritised<K>) {
      for_each_item(crew, layout.owned, [&](std::uint64_t i) { field.piled[i] = Piled::no; });
    }
  }
};

struct Seed {
  static constexpr const char* label = "reset";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel, const VertexSet::Members& sources) {
    Intake<K> intake(crew, field, course, kernel);
    std::uint32_t* const list = field.frontier_lists[course.next_side()];
    OwnCopy<VertexSet::Members> members = sources;
    for_each_item(crew, members.size, [&](std::uint64_t i) {
      if constexpr (VisitsOnce<K>) field.own(field.seen).set(crew, members[i]);
      if constexpr (Starts<K>) kernel.start(field.layout.vertex(members[i]));
      if constexpr (Prioritised<K>) {
        intake.schedule(members[i]);
      } else {
        list[i] = members[i];
      }
    });
    if (!Prioritised<K> && leads(crew)) field.tally(course).size = members.size;
  }
};

/// Sorts the pile into the frontier and a new pile, under a new priority.
struct Refill {
  static constexpr const char* label = "refill";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel, std::uint32_t old_size) {
    Intake<K> intake(crew, field, course, kernel);
    const std::uint32_t* const old_pile = field.piles[1 - course.pile_side];
    for_each_item(crew, old_size, [&](std::uint64_t i) {
      const bool due = field.piled[old_pile[i]] == Piled::due;
      field.piled[old_pile[i]] = Piled::no;
      if (due) intake.schedule(old_pile[i]);
    });
  }
};

/// Writes this rank's part of the grid row's frontier, from place `first`.
struct Announce {
  static constexpr const char* label = "send";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel, std::uint32_t first) {
    auto* const messages = static_cast<MessageOf<K>*>(field.row_messages);
    for_each_item(crew, course.size, [&](std::uint64_t i) {
      const std::uint32_t index = field.frontier_lists[course.side][i];
      field.row_list[first + i] = field.layout.first_own_row + index;
      messages[first + i] = message_from(kernel, field.layout.vertex(index));
    });
  }
};

/// Mails what the inbox holds for other ranks.
struct Forward {
  static constexpr const char* label = "forward";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K&, const MailRoom& room) {
    const std::uint64_t count = field.tally(course).touched_elsewhere;
    Mailer<MessageOf<K>, MailRoom> mailer(crew, room);
    mailer.for_each_span(count, span_limit, [&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t i = first + crew.lane(); i < end; i += Crew::group_size) {
        mailer.post(field.touched_elsewhere[i], collect<K>(field, field.touched_elsewhere[i]));
      }
    });
  }
};

struct OpenLetters {
  static constexpr const char* label = "deliver";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel, const void* arrived, std::uint64_t count) {
    const auto* const letters = static_cast<const Letter<MessageOf<K>>*>(arrived);
    if constexpr (Sievable<K>) {
      Intake<K> intake(crew, field, course, kernel);
      Sightings sightings;
      for_each_span(crew, count, span_limit, [&](std::uint64_t first, std::uint64_t end) {
        for (auto i = first; i < end; ++i) sightings.add(letters[i].address, i - first);
        sightings.claim(crew, field.own(field.seen));
        sightings.deliver(intake, 0, [&](std::uint32_t i) { return letters[first + i].message; });
      });
    } else if constexpr (VisitsOnce<K>) {
      Intake<K> intake(crew, field, course, kernel);
      for_each_item(crew, count, [&](std::uint64_t i) {
        if (field.own(field.seen).test(letters[i].address)) return;
        intake.deliver_once(letters[i].address, letters[i].message);
      });
    } else {
      InboxWriter<K> inbox(crew, field, course, kernel);
      for_each_item(crew, count, [&](std::uint64_t i) {
        inbox.deposit(field.layout.first_own_column + letters[i].address, letters[i].message);
      });
    }
  }
};

struct EmptyInbox {
  static constexpr const char* label = "deliver";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course& course,
                                   const K& kernel) {
    Intake<K> intake(crew, field, course, kernel);
    const std::uint64_t count = field.tally(course).touched;
    for_each_item(crew, count, [&](std::uint64_t i) {
      constexpr std::uint64_t lookahead = 24;
      if (runs_on_host && i + lookahead < count) intake.expect(field.touched[i + lookahead]);
      const std::uint32_t index = field.touched[i];
      intake.deliver(index, collect<K>(field, field.layout.first_own_column + index));
    });
  }
};

struct MarkUnreached {
  static constexpr const char* label = "unreached";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const Course&,
                                   const K& kernel) {
    const std::uint32_t* const visited = field.own(field.seen).words();
    for_each_set_word(
        crew, divide_up(field.layout.owned, word_bits),
        [&](std::uint32_t word) { return field.owned_lanes(word) & ~word_mask(visited[word]); },
        [&](std::uint32_t word, SubGroupMask lanes) {
          crew.for_each_lane(lanes, [&](unsigned lane) {
            kernel.unreached(field.layout.vertex(word * word_bits + lane));
          });
        });
  }
};

}  // namespace brink::detail
