// Each edge is a function of the seed and its own position, so any rank can make any part.

#include "brink/graph/generators.hpp"

#include "brink/comm/detail/even_split.hpp"
#include "brink/io/memory.hpp"
#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"

namespace brink {
namespace {

constexpr std::uint64_t edges_per_vertex = 16;

struct Candidate {
  std::uint64_t source;
  std::uint64_t target;
};

class RandomBits {
 public:
  KOKKOS_FUNCTION RandomBits(std::uint64_t key, std::uint64_t position)
      : state_(detail::scramble(key + position)) {}
  KOKKOS_FUNCTION std::uint64_t next() { return detail::scramble(state_ += 0x9e3779b97f4a7c15); }

 private:
  std::uint64_t state_;
};

KOKKOS_INLINE_FUNCTION constexpr std::uint32_t chance(double probability) {
  return static_cast<std::uint32_t>(probability * 4294967296.0);
}

struct Kronecker {
  static constexpr bool keeps_all = true;
  unsigned scale;
  std::uint64_t key;

  /// A permutation of the labels, so that they say nothing of the degrees.
  KOKKOS_FUNCTION std::uint64_t relabel(std::uint64_t label) const {
    const std::uint64_t mask = (std::uint64_t{1} << scale) - 1;
    for (unsigned round = 0; round < 3; ++round) {
      label = (label + (key >> 7 * round)) * 0x9e3779b97f4a7c15 & mask;
      label ^= label >> (scale / 2 + 1);
    }
    return label;
  }

  KOKKOS_FUNCTION Candidate edge(std::uint64_t position) const {
    RandomBits random(key, position);
    std::uint64_t source = 0;
    std::uint64_t target = 0;
    const auto descend = [&](std::uint32_t draw) {
      const bool lower = draw >= chance(0.57 + 0.19);
      source = 2 * source + lower;
      target = 2 * target + ((draw >= chance(0.57)) ^ lower ^ (draw >= chance(0.57 + 0.19 + 0.19)));
    };
    for (unsigned level = 0; level < scale; level += 2) {
      const std::uint64_t two_draws = random.next();
      descend(static_cast<std::uint32_t>(two_draws));
      descend(static_cast<std::uint32_t>(two_draws >> 32));
    }
    return {relabel(source >> scale % 2), relabel(target >> scale % 2)};
  }
};

struct Uniform {
  static constexpr bool keeps_all = true;
  unsigned scale;
  std::uint64_t key;

  KOKKOS_FUNCTION Candidate edge(std::uint64_t position) const {
    RandomBits random(key, position);
    const std::uint64_t mask = (std::uint64_t{1} << scale) - 1;
    return {random.next() & mask, random.next() & mask};
  }
};

/// Each vertex has two candidates: the edge to its right, and the one below it.
struct Road {
  static constexpr bool keeps_all = false;
  unsigned scale;
  std::uint64_t key;

  KOKKOS_FUNCTION std::uint64_t width() const { return std::uint64_t{1} << (scale + 1) / 2; }
  KOKKOS_FUNCTION Candidate edge(std::uint64_t position) const {
    return {position / 2, position / 2 + (position % 2 == 0 ? 1 : width())};
  }
  KOKKOS_FUNCTION bool keeps(std::uint64_t position) const {
    const std::uint64_t target = edge(position).target;
    const bool inside = position % 2 == 0 ? (target & (width() - 1)) != 0 : target >> scale == 0;
    return inside && static_cast<std::uint32_t>(RandomBits(key, position).next()) < chance(0.7);
  }
};

template <class Shape>
struct KeptCount {
  Shape shape;
  std::uint64_t first;
  KOKKOS_FUNCTION std::uint64_t operator()(std::uint64_t i) const { return shape.keeps(first + i); }
};

bool has_wide_ends(const Generator& generator) {
  return generator.wide_ends || generator.scale > 32;
}

template <class Shape>
std::vector<detail::EdgeBlock> make_blocks(const Comm& comm, const Generator& generator,
                                           std::uint64_t candidates) {
  const Shape shape{static_cast<unsigned>(generator.scale), detail::scramble(generator.seed)};
  const detail::EvenSplit shares(candidates, comm.size());
  const std::uint64_t room = detail::min(detail::max_block_edges, shares.size(comm.rank()));
  const bool wide = has_wide_ends(generator);
  const GeneratedWeights kind = generator.weights;
  const auto places = detail::allocate<std::uint64_t>("brink::places", room + 1);
  const auto low = detail::allocate<std::uint32_t>("brink::low_halves", 2 * room);
  const auto high = detail::allocate<std::uint32_t>("brink::high_halves", 2 * room);
  const auto weights = detail::allocate<double>("brink::weights", room);

  std::vector<detail::EdgeBlock> blocks;
  for (auto first = shares.begin(comm.rank()); first < shares.end(comm.rank()); first += room) {
    const std::uint64_t count = detail::min(room, shares.end(comm.rank()) - first);
    std::uint64_t kept = count;
    if constexpr (!Shape::keeps_all) {
      kept =
          scan_offsets("brink::kept_edges", places.data(), count, KeptCount<Shape>{shape, first});
    }
    detail::for_each_index(
        "brink::generate", count, KOKKOS_LAMBDA(std::uint64_t i) {
          const std::uint64_t place = Shape::keeps_all ? i : places[i];
          if (!Shape::keeps_all && place == places[i + 1]) return;
          const Candidate edge = shape.edge(first + i);
          low[2 * place] = static_cast<std::uint32_t>(edge.source);
          low[2 * place + 1] = static_cast<std::uint32_t>(edge.target);
          if (wide) {
            high[2 * place] = edge.source >> 32;
            high[2 * place + 1] = edge.target >> 32;
          }
          if (kind == GeneratedWeights::none) return;
          const std::uint64_t draw = RandomBits(~shape.key, first + i).next();
          weights[place] = kind == GeneratedWeights::whole
                               ? static_cast<double>(1 + draw % 255)
                               : static_cast<double>(draw >> 40) * 0x1p-24;
        });
    blocks.push_back(
        {{detail::to_host(low.data(), 2 * kept), detail::to_host(high.data(), wide ? 2 * kept : 0)},
         detail::to_host(weights.data(), kind == GeneratedWeights::none ? 0 : kept)});
  }
  return blocks;
}

}  // namespace

GraphInput generate(const Comm& comm, const Generator& generator) {
  const Region region("generate");
  const std::string name = generator.kind + ":" + std::to_string(generator.scale);
  const bool road = generator.kind == "road";
  if (!road && generator.kind != "kronecker" && generator.kind != "uniform") {
    throw InputError("'" + generator.kind + "' is not kronecker, uniform or road");
  }
  if (generator.scale > Generator::most_scale) {
    throw InputError(name + ": the scale can be at most " + std::to_string(Generator::most_scale));
  }
  const bool weighted = generator.weights != GeneratedWeights::none;
  const std::uint64_t vertices = std::uint64_t{1} << generator.scale;
  const std::uint64_t candidates = vertices * (road ? 2 : edges_per_vertex);
  const double bytes_per_edge =
      (weighted ? 16 : 8) * (detail::cpu_backend ? 2 : 1) + (has_wide_ends(generator) ? 8 : 0);
  require_memory(comm, static_cast<double>(candidates) * bytes_per_edge / comm.size(), name);

  const auto make = road                          ? make_blocks<Road>
                    : generator.kind == "uniform" ? make_blocks<Uniform>
                                                  : make_blocks<Kronecker>;
  std::vector<detail::EdgeBlock> blocks;
  comm.run_and_share_errors([&] { blocks = make(comm, generator, candidates); });
  std::uint64_t edges = 0;
  for (const detail::EdgeBlock& block : blocks) edges += block.size();
  return {{.name = name,
           .format = "generator, seed " + std::to_string(generator.seed),
           .directed = false,
           .direction_reason = "generated graphs are",
           .weighted = weighted,
           .edges = comm.sum(edges),
           .has_weights = weighted},
          Dictionary::range(comm, 0, vertices, false),
          std::move(blocks),
          {}};
}

}  // namespace brink
