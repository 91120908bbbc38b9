#pragma once

// A push takes each frontier vertex's message along its arcs.

#include <span>
#include <utility>

#include "brink/engine/detail/arc_walk.hpp"
#include "brink/engine/detail/inbox.hpp"
#include "brink/engine/detail/intake.hpp"
#include "brink/engine/detail/sightings.hpp"

namespace brink::detail {

/// For a visit-once kernel: the first message to reach a vertex is delivered or mailed at once.
struct PushOnce {
  static constexpr const char* label = "push";

  template <class K, class Room>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel, const Room& room) {
    if (Mailer<MessageOf<K>, Room>::alone && ArcWalk::leaves_idle(crew, shared, course)) return;
    OwnCopy<Field> field = shared;
    Mailer<MessageOf<K>, Room> mailer(crew, room);
    Intake<K> intake(crew, field, course, kernel);
    const ListedRows<K> rows(field, course, kernel);
    const ArcWalk walk(crew, field, course);
    const auto index_of = [&](std::uint32_t column) {
      return column - field.layout.first_own_column;
    };
    const auto is_elsewhere = [&](std::uint32_t column) {
      return !mailer.alone && index_of(column) >= field.layout.stride;
    };

    if constexpr (Sievable<K>) {
      Sightings sightings;
      const auto sieve = [&] {
        sightings.claim(crew, field.seen);
        if (mailer.has_others()) {
          sightings.take_if(is_elsewhere, [&](std::uint32_t column, std::uint32_t sender) {
            mailer.post(column, rows.message(sender));
          });
        }
        sightings.deliver(intake, field.layout.first_own_column,
                          [&](std::uint32_t sender) { return rows.message(sender); });
      };
      walk(
          mailer, [&](const Stretch& stretch) { sightings.add(field.out.columns, stretch); },
          sieve);
    } else {
      // On a device, looking first would add a trip to memory to each of many short steps.
      const bool looks_first = runs_on_host || field.has_long_rows();
      // The next step's row is fetched while the claim is under way.
      const bool looks_ahead = mailer.alone && !looks_first;
      const auto follow = [&](std::uint64_t arc, MessageOf<K> message) {
        const std::uint32_t column = field.out.columns[arc];
        if (looks_first && field.seen.test(column)) return;
        if (!cross(kernel, field.out, arc, message)) return;
        if (is_elsewhere(column)) {
          if (field.seen.set(crew, column)) mailer.post(column, message);
          return;
        }
        const std::uint64_t next_row = looks_ahead ? field.out.offsets[column] : 0;
        const bool claimed = intake.deliver_once(index_of(column), message);
        if (looks_ahead && claimed) prefetch(field.out.columns + next_row);
      };
      walk(
          mailer, [&](const Stretch& stretch) { rows.for_each_arc(stretch, follow); }, [] {});
    }
  }
};

/// For any other kernel: the messages meet in the inbox.
struct PushToInbox {
  static constexpr const char* label = "push";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& shared, const Course& course,
                                   const K& kernel) {
    if (ArcWalk::leaves_idle(crew, shared, course)) return;
    OwnCopy<Field> field = shared;
    Mailer<MessageOf<K>, NoMail> spans(crew, {});
    InboxWriter<K> inbox(crew, field, course, kernel);
    const ListedRows<K> rows(field, course, kernel);
    const auto follow = [&](std::uint64_t arc, MessageOf<K> message) {
      if (cross(kernel, field.out, arc, message)) inbox.deposit(field.out.columns[arc], message);
    };
    const ArcWalk walk(crew, field, course);
    if constexpr (runs_on_host) {
      // Listing a span's targets first lets the prefetches run on across the ends of rows.
      Sightings targets;
      Stretch stretches[span_limit];
      std::size_t count = 0;
      const auto deposit_span = [&] {
        std::size_t next = 0;
        for (; next < 32; ++next) inbox.expect(targets.column_near(next));
        for (const Stretch& stretch : std::span(stretches, std::exchange(count, 0))) {
          rows.for_each_arc(stretch, [&](std::uint64_t arc, const MessageOf<K>& message) {
            inbox.expect(targets.column_near(next++));
            follow(arc, message);
          });
        }
        targets.clear();
      };
      const auto note = [&](const Stretch& stretch) {
        if constexpr (LooksAtEdges<K>) field.out.weights.prefetch(stretch.first);
        rows.expect(stretch.listed);
        targets.add(field.out.columns, stretches[count++] = stretch);
      };
      walk(spans, note, deposit_span);
    } else {
      walk(
          spans, [&](const Stretch& stretch) { rows.for_each_arc(stretch, follow); }, [] {});
    }
  }
};

}  // namespace brink::detail
