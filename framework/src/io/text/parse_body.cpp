#include "io/text/parse_body.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "brink/io/memory.hpp"
#include "brink/profile/region.hpp"
#include "io/edges.hpp"
#include "io/parallel.hpp"
#include "io/refuse.hpp"
#include "io/text/body.hpp"

namespace brink::io {
namespace {

class BodyParser {
 public:
  BodyParser(Input& input, const TextFormat& format, const ReadOptions& options,
             std::span<ParserOutput> outputs, IdOrigin& origin)
      : input_(input),
        comm_(input.comm()),
        outputs_(outputs),
        origin_(origin),
        lines_(format.body.lines) {
    for (ParserOutput& output : outputs) {
      const ParserSetup setup{format, options, output};
      parsers_.push_back(
          std::visit([&](auto& rows) { return make_parser(rows, setup); }, format.rows));
    }
    edges_ = edges_before_ = comm_.sum(stored(&ParserOutput::edges));
  }

  void parse(const Round& round) {
    if (parsers_[0]->count_items("")) place_items(round);
    std::vector<std::optional<BadLine>> faults(parsers_.size());
    for (const auto& parser : parsers_) parser->lines = 0;
    const std::size_t first_piece = round.read_ahead ? 1 : 0;
    comm_.run_and_share_errors([&] {
      parallel_for(threads(), first_piece + round.pieces.size(), [&](std::size_t task) {
        if (task < first_piece) return round.read_ahead();
        const std::size_t i = task - first_piece;
        try {
          round.pieces[i]([&](std::string_view text) { parsers_[i]->parse(text); });
        } catch (const BadLine& fault) {
          faults[i] = fault;
        }
      });
    });
    const std::size_t faulty =
        std::ranges::find_if(faults, [](auto& fault) { return !!fault; }) - faults.begin();
    const std::size_t named =
        std::ranges::find_if(parsers_, [](auto& parser) { return !!parser->first_name; }) -
        parsers_.begin();

    // One reduction a round, since a stream has many.
    std::array<std::uint64_t, 5> sums{lines_before(parsers_.size()), stored(&ParserOutput::edges),
                                      stored(&ParserOutput::vertices), faulty < parsers_.size(),
                                      named < parsers_.size()};
    comm_.reduce(sums, Reduction::sum);
    const auto [lines, edges, vertices, ranks_with_fault, ranks_with_name] = sums;
    if (ranks_with_fault > 0)
      refuse_earliest(faulty < faults.size() ? faults[faulty] : std::nullopt, faulty);
    if (ranks_with_name > 0 && origin_.first_name.empty()) note_first_name(named);
    lines_ += lines;
    edges_ = edges;
    if (!input_.is_plain()) check_memory(edges + vertices);
  }

  ParsedBody result() const {
    Findings mine;
    for (const auto& parser : parsers_) mine.merge(parser->findings);
    ParsedBody body{{}, items_, edges_ - edges_before_};
    for (const Findings& findings : comm_.gather_all(mine)) body.findings.merge(findings);
    return body;
  }

 private:
  int threads() const { return static_cast<int>(parsers_.size()); }

  std::uint64_t stored(EdgeSink ParserOutput::* sink) const {
    std::uint64_t count = 0;
    for (const ParserOutput& output : outputs_) count += (output.*sink).size();
    return count;
  }

  /// The lines of this round in this rank's earlier pieces.
  std::uint64_t lines_before(std::size_t piece) const {
    std::uint64_t lines = 0;
    for (std::size_t i = 0; i < piece; ++i) lines += parsers_[i]->lines;
    return lines;
  }

  /// Collective. The number of the first line of one of this rank's pieces.
  std::uint64_t first_line_of(std::size_t piece) const {
    return lines_ + comm_.sum_before(lines_before(parsers_.size())) + lines_before(piece) + 1;
  }

  /// Tells each parser how many items come before its piece.
  void place_items(const Round& round) {
    std::vector<std::uint64_t> counts(round.pieces.size());
    comm_.run_and_share_errors([&] {
      parallel_for(threads(), counts.size(), [&](std::size_t i) {
        round.pieces[i](
            [&](auto text) { counts[i] += parsers_[i]->count_items(text).value_or(0); });
      });
    });
    const std::uint64_t mine = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    std::uint64_t next = items_ + comm_.sum_before(mine);
    for (std::size_t i = 0; i < counts.size(); next += counts[i++]) parsers_[i]->next_item = next;
    items_ += comm_.sum(mine);
  }

  void refuse_earliest(const std::optional<BadLine>& fault, std::size_t piece) {
    const std::uint64_t first_line = first_line_of(piece);
    comm_.run_and_share_errors([&] {
      // Damage to compressed data shows as a bad line long before its checksum comes.
      if (comm_.is_root() && !input_.is_plain()) input_.stream().look_for_damage();
      if (fault) fault->refuse_at(input_.name(), first_line + parsers_[piece]->lines);
    });
  }

  void note_first_name(std::size_t piece) {
    const bool found = piece < parsers_.size();
    const auto finder =
        static_cast<int>(comm_.min<std::uint64_t>(found ? comm_.rank() : comm_.size()));
    auto [name, line] =
        (found ? parsers_[piece]->first_name : std::nullopt).value_or(Parser::Name{});
    line += first_line_of(piece);
    comm_.broadcast(name, finder);
    comm_.broadcast(line, finder);
    origin_.first_name = name;
    origin_.first_name_place = fmt::format("{}: line {}", input_.name(), line);
  }

  /// A small archive can hold more rows than the memory does, and its size does not show that.
  void check_memory(std::uint64_t rows) {
    if (rows < next_memory_check_) return;
    next_memory_check_ = rows + rows / 4;
    require_memory(comm_, graph_bytes(0, rows, outputs_[0].edges.weighted) / comm_.size(),
                   fmt::format("{}: the graph, with {} entries so far,", input_.name(), rows));
  }

  Input& input_;
  const Comm& comm_;
  std::span<ParserOutput> outputs_;
  IdOrigin& origin_;
  std::vector<std::unique_ptr<Parser>> parsers_;  // One an output.
  // These count on all ranks, up to the present round.
  std::uint64_t lines_;
  std::uint64_t items_ = 0;
  std::uint64_t edges_ = 0;
  std::uint64_t edges_before_ = 0;  // From earlier files.
  std::uint64_t next_memory_check_ = std::uint64_t{1} << 22;
};

}  // namespace

ParsedBody parse_body(Input& input, const TextFormat& format, const ReadOptions& options,
                      std::span<ParserOutput> outputs, IdOrigin& origin) {
  const Region region("parse");
  BodyParser parser(input, format, options, outputs, origin);
  for_each_round(input, format, options.buffer_bytes, static_cast<int>(outputs.size()),
                 [&](const Round& round) { parser.parse(round); });
  return parser.result();
}

}  // namespace brink::io
