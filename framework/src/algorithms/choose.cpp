#include "brink/algorithms/choose.hpp"

#include <algorithm>

#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {
namespace {

struct Contender {
  std::uint64_t degree;
  VertexNumber number;
  GlobalVertex vertex;
};

struct HigherDegree {
  KOKKOS_FUNCTION static Contender identity() { return {0, no_vertex_number, no_vertex}; }
  KOKKOS_FUNCTION Contender operator()(const Contender& a, const Contender& b) const {
    return a.degree > b.degree || (a.degree == b.degree && a.number < b.number) ? a : b;
  }
};

using Ticket = Keyed<std::uint64_t, GlobalVertex>;

struct Lottery {
  Numbering numbering;
  std::uint64_t key;

  KOKKOS_FUNCTION std::uint64_t draw(Vertex v) const { return scramble(key + numbering.number(v)); }
};

std::vector<Ticket> own_tickets(const Graph& graph, const VertexSet& holders,
                                const Lottery& lottery) {
  const VertexSet::Members members = holders.members();
  const Layout layout = graph.layout();
  const auto tickets = allocate<Ticket>("brink::tickets", members.size);
  for_each_index(
      "brink::draw_tickets", members.size, KOKKOS_LAMBDA(std::uint64_t i) {
        const Vertex v = layout.vertex(members[i]);
        tickets[i] = {lottery.draw(v), v.id};
      });
  return to_host(tickets);
}

}  // namespace

GlobalVertex highest_degree_vertex(const Graph& graph) {
  const auto degree = graph.out_degrees();
  const Numbering numbering = graph.numbering();
  return reduce_vertices<HigherDegree, Contender>(
             graph,
             KOKKOS_LAMBDA(Vertex v) {
               return Contender{degree[v], numbering.number(v), v.id};
             })
      .vertex;
}

Sample random_vertices(const Graph& graph, std::uint64_t count, std::uint64_t seed) {
  const auto degree = graph.out_degrees();
  const auto loops = graph.loops();
  const Lottery lottery{graph.numbering(), scramble(seed)};
  Sample sample{{},
                reduce_vertices<Sum, std::uint64_t>(
                    graph, KOKKOS_LAMBDA(Vertex v) { return degree[v] > loops[v] ? 1 : 0; })};
  count = std::min(count, sample.population);

  // The lowest draws win. Only those under a limit, raised until there are enough, are gathered.
  std::vector<Ticket> tickets;
  for (double share = 2.0 * count / greater(sample.population, std::uint64_t{1});
       tickets.size() < count; share *= 2) {
    const std::uint64_t limit =
        share < 1 ? static_cast<std::uint64_t>(share * 0x1p64) : ~std::uint64_t{0};
    const VertexSet holders = filter_vertices(
        graph,
        KOKKOS_LAMBDA(Vertex v) { return degree[v] > loops[v] && lottery.draw(v) <= limit; });
    tickets = share_with_all<Ticket>(graph.comm(), own_tickets(graph, holders, lottery)).items;
  }
  std::sort(tickets.begin(), tickets.end());
  for (std::uint64_t i = 0; i < count; ++i) sample.vertices.push_back(tickets[i].value);
  return sample;
}

}  // namespace brink
