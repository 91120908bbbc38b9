#include "io/text/body.hpp"

#include <algorithm>
#include <vector>

#include "brink/comm/even_split.hpp"
#include "brink/profile/region.hpp"

namespace brink::io {
namespace {

/// The first record that begins at `goal` or later, if one begins at `from`.
std::uint64_t record_start(const Input& input, std::uint64_t from, std::uint64_t goal,
                           const Syntax& syntax, std::size_t buffer_bytes) {
  FileRange range(input.file(), from, input.size());
  while (range.position() < goal) {
    const std::size_t count = std::min<std::uint64_t>(buffer_bytes, goal - range.position());
    range.skip(peek_records(range, count, syntax).size());
  }
  return range.position();
}

/// Where each rank's share begins, and the end of the file.
std::vector<std::uint64_t> find_shares(const Input& input, const Layout& layout,
                                       std::size_t buffer_bytes) {
  const Region region("find shares");
  const Comm& comm = input.comm();
  const EvenSplit split(input.size() - layout.body_offset, comm.size());
  const auto goal = [&](int rank) { return layout.body_offset + split.begin(rank); };

  // First guess that no quoted field holds the line break before the share.
  std::uint64_t begin = goal(comm.rank());
  comm.agree([&] {
    if (begin == layout.body_offset) return;
    begin = record_start(input, begin - 1, begin, {blanks, layout.syntax.longest_record}, 1);
  });
  std::vector<std::uint64_t> starts = comm.gather_all(begin);
  starts.push_back(input.size());
  if (layout.syntax.separator == blanks) return starts;

  // Each rank follows the quotes from its start to the next rank's. Rank 0 begins right, and each
  // pass makes at least one more rank right; one or two passes are the rule.
  std::uint64_t end = input.size();
  for (bool moved = true;; begin = starts[comm.rank()]) {
    comm.agree([&] {
      if (!moved || comm.rank() + 1 == comm.size()) return;
      end = record_start(input, begin, goal(comm.rank() + 1), layout.syntax, buffer_bytes);
    });
    const std::vector<std::uint64_t> ends = comm.gather_all(end);
    if (std::equal(ends.begin(), ends.end(), starts.begin() + 1)) return starts;
    std::ranges::copy(ends, starts.begin() + 1);
    moved = starts[comm.rank()] != begin;
  }
}

void read_plain(Input& input, const Layout& layout, std::size_t buffer_bytes,
                const std::function<void(const Share&)>& round) {
  const std::vector<std::uint64_t> starts = find_shares(input, layout, buffer_bytes);
  const std::uint64_t begin = starts[input.comm().rank()];
  const std::uint64_t end = starts[input.comm().rank() + 1];
  round([&](const VisitText& visit) {
    for (FileRange range(input.file(), begin, end); range.position() < end;) {
      const std::string_view text = peek_records(range, buffer_bytes, layout.syntax);
      visit(text);
      range.skip(text.size());
      input.report(range.position() - begin, end - begin);
    }
  });
}

void read_stream(Input& input, const Layout& layout, std::size_t buffer_bytes,
                 const std::function<void(const Share&)>& round) {
  const Comm& comm = input.comm();
  if (comm.is_root()) input.stream().skip(layout.body_offset);
  // Rank 0 holds a chunk for each rank.
  buffer_bytes = std::min<std::size_t>(buffer_bytes, std::max((1 << 26) / comm.size(), 1 << 12));
  std::vector<std::string> chunks(comm.size());
  std::vector<char> mine;
  for (bool more = true; more;) {
    comm.agree([&] {
      if (!comm.is_root()) return;
      const Region region("decompress");
      for (std::string& chunk : chunks) {
        chunk = peek_records(input.stream(), buffer_bytes, layout.syntax);
        input.stream().skip(chunk.size());
      }
      more = !chunks.back().empty();
      input.report();
    });
    comm.broadcast(more);
    input.scatter(std::vector<std::string_view>(chunks.begin(), chunks.end()), mine);
    round([&](const VisitText& visit) { visit({mine.data(), mine.size()}); });
  }
}

}  // namespace

void for_each_round(Input& input, const Layout& layout, std::size_t buffer_bytes,
                    const std::function<void(const Share&)>& round) {
  (input.is_plain() ? read_plain : read_stream)(input, layout,
                                                std::max<std::size_t>(buffer_bytes, 1), round);
}

}  // namespace brink::io
