#include "io/text/body.hpp"

#include <algorithm>
#include <utility>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/profile/region.hpp"
#include "io/parallel.hpp"

namespace brink::io {
namespace {

using VisitRound = std::function<void(const Round&)>;

/// The first record that begins at `goal` or later, if one begins at `from`.
std::uint64_t record_start(const Input& input, std::uint64_t from, std::uint64_t goal,
                           const Dialect& dialect, std::size_t buffer_bytes) {
  FileRange range(input.file(), from, input.size());
  while (range.position() < goal) {
    const std::size_t count = std::min<std::uint64_t>(buffer_bytes, goal - range.position());
    range.skip(peek_records(range, count, dialect).size());
  }
  return range.position();
}

/// Where the pieces of all ranks begin, and the end of the file.
std::vector<std::uint64_t> find_pieces(const Input& input, const TextFormat& format,
                                       std::size_t buffer_bytes, int threads) {
  const Region region("find pieces");
  const Comm& comm = input.comm();
  const int first = comm.rank() * threads;
  const detail::EvenSplit split(input.size() - format.body.offset, comm.size() * threads);
  const auto goal = [&](int piece) { return format.body.offset + split.begin(piece); };

  // First guess that no quoted field holds the line break before a piece.
  std::vector<std::uint64_t> ends(threads);
  const Dialect unquoted{.longest_record = format.dialect.longest_record};
  comm.run_and_share_errors([&] {
    for (int i = 0; i < threads; ++i) {
      const std::uint64_t end = goal(first + i + 1);
      ends[i] = end == input.size() ? end : record_start(input, end - 1, end, unquoted, 1);
    }
  });
  const auto gather_starts = [&] {
    std::vector<std::uint64_t> starts = detail::share_with_all<std::uint64_t>(comm, ends).items;
    starts.insert(starts.begin(), format.body.offset);
    return starts;
  };
  std::vector<std::uint64_t> starts = gather_starts();
  if (format.dialect.separator == blanks) return starts;

  // Each thread follows the quotes from its start to the next piece. The first piece begins right,
  // and each pass makes at least one more right; one or two passes are the rule.
  for (std::vector<std::uint64_t> before; starts != before;) {
    comm.run_and_share_errors([&] {
      parallel_for(threads, threads, [&](std::size_t i) {
        const std::size_t piece = first + i;
        const bool moved = before.empty() || before[piece] != starts[piece];
        if (!moved || goal(piece + 1) == input.size()) return;
        ends[i] = record_start(input, starts[piece], goal(piece + 1), format.dialect, buffer_bytes);
      });
    });
    before = std::exchange(starts, gather_starts());
  }
  return starts;
}

void read_plain(Input& input, const TextFormat& format, std::size_t buffer_bytes, int threads,
                const VisitRound& visit) {
  const Comm& comm = input.comm();
  threads = std::clamp<std::uint64_t>(input.size() / comm.size() / buffer_bytes, 1, threads);
  const std::vector<std::uint64_t> starts = find_pieces(input, format, buffer_bytes, threads);
  Round round;
  for (int thread = 0; thread < threads; ++thread) {
    const std::uint64_t begin = starts[comm.rank() * threads + thread];
    const std::uint64_t end = starts[comm.rank() * threads + thread + 1];
    round.pieces.emplace_back([&, thread, begin, end](const VisitText& visit_text) {
      for (FileRange range(input.file(), begin, end); range.position() < end;) {
        const std::string_view text = peek_records(range, buffer_bytes, format.dialect);
        visit_text(text);
        range.skip(text.size());
        if (thread == 0) input.report(range.position() - begin, end - begin);
      }
    });
  }
  visit(round);
}

/// Decompressing is slower than parsing and cannot be split, so the main thread of rank 0 does
/// nothing else, unless it is the only thread of all.
void read_stream(Input& input, const TextFormat& format, std::size_t buffer_bytes, int threads,
                 const VisitRound& visit) {
  constexpr std::size_t longest_round = std::size_t{1} << 26;  // Rank 0 holds a whole round.
  const Comm& comm = input.comm();
  const int pieces = std::max(comm.size() * threads - 1, 1);
  // The ranks meet after each round, so it must be long enough to even out their page faults.
  const std::size_t round_bytes = std::min(buffer_bytes * std::max(2 * pieces, 16), longest_round);
  const auto pieces_of = [&](int rank) {
    return rank == 0 ? pieces - (comm.size() - 1) * threads : threads;
  };
  std::vector<std::string_view> parts(comm.size());
  bool more = false;
  const auto decompress = [&] {
    const std::string_view text = peek_records(input.stream(), round_bytes, format.dialect);
    input.stream().skip(text.size());
    input.report();
    more = !text.empty();
    const std::vector<std::string_view> runs = split_records(text, pieces, format.dialect);
    const char* at = text.data();
    for (int rank = 0, run = 0; rank < comm.size(); at += parts[rank++].size()) {
      run += pieces_of(rank);
      parts[rank] = {at, run == 0 ? at : runs[run - 1].data() + runs[run - 1].size()};
    }
  };
  comm.run_and_share_errors([&] {
    if (!comm.is_root()) return;
    input.stream().skip(format.body.offset);
    decompress();
  });
  std::vector<char> mine;
  for (comm.broadcast(more); more; comm.broadcast(more)) {
    input.scatter(parts, mine);
    Round round;
    if (comm.is_root()) round.read_ahead = decompress;
    for (const std::string_view text :
         split_records({mine.data(), mine.size()}, pieces_of(comm.rank()), format.dialect)) {
      round.pieces.emplace_back([text](const VisitText& visit_text) { visit_text(text); });
    }
    visit(round);
  }
}

}  // namespace

void for_each_round(Input& input, const TextFormat& format, std::size_t buffer_bytes, int threads,
                    const VisitRound& visit) {
  (input.is_plain() ? read_plain : read_stream)(
      input, format, std::max<std::size_t>(buffer_bytes, 1), threads, visit);
}

}  // namespace brink::io
