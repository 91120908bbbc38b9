// Ligra's AdjacencyGraph: n offsets, m targets and perhaps m weights, in one list of numbers. The
// numbers of one arc lie far apart, so they are parsed first and then sent to the rank of that arc.

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

/// Where the three arrays end in the list.
struct CsrSizes {
  explicit CsrSizes(const TextFormat& format)
      : vertices(format.vertices.value_or(0)),
        arcs(format.entries.value_or(0)),
        numbers(vertices + arcs * (format.has_weights ? 2 : 1)) {}

  std::uint64_t vertices;
  std::uint64_t arcs;
  std::uint64_t numbers;
};

class CsrParser final : public Parser {
 public:
  explicit CsrParser(const ParserSetup& setup) : Parser(setup), sizes_(setup.format) {}

  std::optional<std::uint64_t> count_items(std::string_view text) const override {
    std::uint64_t numbers = 0;
    while (!text.empty()) {
      const Record record = first_record(text);
      for (auto row = content_of(record).value_or(""); !take_word(row).empty();) ++numbers;
      text.remove_prefix(record.size);
    }
    return numbers;
  }

 private:
  void parse_row(std::string_view row) override {
    constexpr std::size_t longest_run = std::size_t{1} << 20;  // Each is one exchange.
    std::vector<NumberRun>& runs = output_.runs;
    for (std::string_view word; !(word = take_word(row)).empty(); ++next_item) {
      if (runs.empty() || runs.back().first + runs.back().numbers.size() != next_item ||
          runs.back().numbers.size() == longest_run) {
        runs.push_back({next_item, {}});
      }
      runs.back().numbers.push_back(value_of(word));
    }
  }

  std::uint64_t value_of(std::string_view word) const {
    if (next_item >= sizes_.numbers)
      throw BadLine("there are more numbers than the header declares");
    if (next_item >= sizes_.vertices + sizes_.arcs) {
      return output_.edges.weighted
                 ? std::bit_cast<std::uint64_t>(parse_weight(word, options_.weights))
                 : 0;
    }
    const auto value = to_integer(word);
    const bool is_offset = next_item < sizes_.vertices;
    const std::uint64_t end = !is_offset ? sizes_.vertices : next_item == 0 ? 1 : sizes_.arcs + 1;
    if (value && *value < end) return *value;
    throw BadLine("expected {} below {}, not {}", is_offset ? "an offset" : "a vertex", end,
                  shown(word));
  }

  CsrSizes sizes_;
};

struct PlacedNumber {
  std::uint64_t place;
  std::uint64_t value;

  bool operator<(const PlacedNumber& other) const { return place < other.place; }
};

/// This rank's even share of the arcs.
struct CsrShare {
  std::vector<PlacedNumber> offsets;  // Those that point into the share. Their place is a vertex.
  std::vector<std::uint64_t> targets;
  std::vector<double> weights;
};

CsrShare collect_share(const Comm& comm, const CsrSizes& sizes, const detail::EvenSplit& split,
                       std::span<ParserOutput> outputs) {
  std::vector<NumberRun> runs;
  for (ParserOutput& output : outputs) {
    std::ranges::move(std::exchange(output.runs, {}), std::back_inserter(runs));
  }
  CsrShare share;
  share.targets.resize(split.size(comm.rank()));
  if (outputs[0].edges.weighted) share.weights.resize(share.targets.size());
  const auto arc_of = [&](const PlacedNumber& number) {
    return number.place < sizes.vertices ? number.value
                                         : (number.place - sizes.vertices) % sizes.arcs;
  };
  runs.resize(comm.max<std::uint64_t>(runs.size()));
  for (NumberRun& run : runs) {
    const auto item = [&](std::size_t i) { return PlacedNumber{run.first + i, run.numbers[i]}; };
    const auto home = [&](std::size_t i) {
      return std::min(split.home(arc_of(item(i))), comm.size() - 1);
    };
    const auto arrived = detail::all_to_all(
        comm, detail::bucket_by_rank(comm.size(), run.numbers.size(), home, item));
    run.numbers = std::vector<std::uint64_t>();
    for (const PlacedNumber& number : arrived.items) {
      const std::uint64_t arc = arc_of(number) - split.begin(comm.rank());
      if (number.place < sizes.vertices) {
        share.offsets.push_back(number);
      } else if (number.place < sizes.vertices + sizes.arcs) {
        share.targets[arc] = number.value;
      } else if (!share.weights.empty()) {
        share.weights[arc] = std::bit_cast<double>(number.value);
      }
    }
  }
  std::sort(share.offsets.begin(), share.offsets.end());
  return share;
}

}  // namespace

std::unique_ptr<Parser> make_parser(const CsrArrays& /*arrays*/, const ParserSetup& setup) {
  return std::make_unique<CsrParser>(setup);
}

void assemble_csr(const Comm& comm, const std::string& file, const TextFormat& format,
                  std::span<ParserOutput> outputs) {
  const CsrSizes sizes(format);
  std::uint64_t found = 0;
  for (const ParserOutput& output : outputs) {
    for (const NumberRun& run : output.runs) found += run.numbers.size();
  }
  if (found = comm.sum(found); found != sizes.numbers) {
    refuse(file, "{} numbers declared, {} found, so the file is truncated", sizes.numbers, found);
  }
  const detail::EvenSplit split(sizes.arcs, comm.size());
  const CsrShare share = collect_share(comm, sizes, split, outputs);

  // If the offsets never fall, each rank has those of the vertices that follow the lower ranks'.
  const std::vector<PlacedNumber>& offsets = share.offsets;
  const std::uint64_t before = comm.sum_before(offsets.size());
  const bool is_sound = std::ranges::is_sorted(offsets, {}, &PlacedNumber::value) &&
                        (offsets.empty() || offsets.back().place + 1 == before + offsets.size());
  if (comm.any(!is_sound)) refuse(file, "its offsets are not in rising order");

  std::size_t begun = 0;  // The offsets that are not past the arc.
  for (std::size_t i = 0; i < share.targets.size(); ++i) {
    while (begun < offsets.size() && offsets[begun].value <= split.begin(comm.rank()) + i) ++begun;
    outputs[0].edges.add(before + begun - 1, share.targets[i],
                         share.weights.empty() ? 1 : share.weights[i]);
  }
}

}  // namespace brink::io
