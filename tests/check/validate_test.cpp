#include "brink/check/validate.hpp"

#include "brink/algorithms/bfs.hpp"
#include "brink/check/disagreement.hpp"
#include "brink/engine/combine.hpp"
#include "support/graphs.hpp"

using namespace brink;
using namespace brink::test;

namespace {

constexpr VertexNumber none = no_vertex_number;

struct WholeTree {
  std::vector<double> distances;
  std::vector<VertexNumber> parents;
  double horizon = infinity;
};

Verdict judge(const TestGraph& graph, const WholeTree& tree, bool use_weights = false) {
  const Comm& comm = world();
  detail::EdgeBlock block;
  for (std::size_t i = comm.rank(); i < graph.edges.size(); i += comm.size()) {
    block.ends.push_back(graph.edges[i].source);
    block.ends.push_back(graph.edges[i].target);
    block.weights.push_back(graph.edges[i].weight);
  }
  const Reading reading{"", "", graph.directed, "", true, graph.edges.size()};
  const GraphInput input{reading, Dictionary::range(comm, 0, graph.vertices, false), {block}, {}};
  const detail::EvenSplit shares(graph.vertices, comm.size());
  ClaimedTree share{0, {}, {}, {}, tree.horizon};
  for (VertexNumber v = shares.begin(comm.rank()); v < shares.end(comm.rank()); ++v) {
    share.vertices.push_back(v);
    share.distances.push_back(tree.distances[v]);
    share.parents.push_back(tree.parents[v]);
  }
  return TreeValidator(comm, input).check(share, use_weights);
}

// A square 0 1 3 2 with a tail 3 4, and apart from them 5 6.
const TestGraph kite{
    "", 7, false, {{0, 1}, {2, 0}, {1, 3}, {3, 2}, {3, 4}, {5, 6}, {4, 4}, {0, 1}}};
const WholeTree right{{0, 1, 1, 2, 3, infinity, infinity}, {0, 0, 0, 1, 3, none, none}};

std::string fault_after(VertexNumber v, double distance, VertexNumber parent) {
  WholeTree tree = right;
  tree.distances[v] = distance;
  tree.parents[v] = parent;
  return judge(kite, tree).fault.value_or("");
}

}  // namespace

TEST_CASE("a right tree passes, and its edges are counted as Graph500 counts them") {
  const Verdict verdict = judge(kite, right);
  CHECK(!verdict.fault);
  CHECK(verdict.edges_reached == 7);
  CHECK(fault_after(3, 2, 2).empty());
}

TEST_CASE("each kind of corrupted tree is rejected") {
  CHECK(contains(fault_after(0, 0, 1), "vertex 0 is the source"));
  CHECK(contains(fault_after(0, 1, 0), "vertex 0 is the source"));
  CHECK(contains(fault_after(4, infinity, none), "vertex 4 is reachable"));
  CHECK(contains(fault_after(5, infinity, 6), "vertex 5 is unreached but"));
  CHECK(contains(fault_after(4, 3, none), "vertex 4 has no input edge"));
  CHECK(contains(fault_after(4, 2, 1), "vertex 4 has no input edge"));
  CHECK(contains(fault_after(4, 2, 3), "vertex 4 has no input edge"));
  CHECK(contains(fault_after(4, 3, 4), "vertex 4 has no input edge"));
  CHECK(contains(fault_after(3, 2, 4), "vertex 3 has no input edge"));
  CHECK(contains(fault_after(4, 3, 99), "vertex 4 has no input edge"));
  CHECK(contains(fault_after(2, 3, 3), "vertex 2 has a shorter path"));
  CHECK(contains(fault_after(5, 0, 5), "vertex 5 has no input edge"));

  TestGraph one_way = kite;
  one_way.directed = true;
  CHECK(contains(judge(one_way, right).fault.value_or(""), "vertex 2 has no input edge"));
}

TEST_CASE("a limit on the depth is held to") {
  CHECK(
      !judge(kite, {{0, 1, 1, 2, infinity, infinity, infinity}, {0, 0, 0, 1, none, none, none}, 2})
           .fault);
  CHECK(contains(judge(kite, {right.distances, right.parents, 2}).fault.value_or(""), "beyond"));
}

TEST_CASE("a cycle of edges of weight zero is rejected") {
  const TestGraph flat{"", 4, false, {{0, 1, 2.5}, {1, 2, 0}, {2, 3, 0}, {3, 1, 0}}};
  CHECK(!judge(flat, {{0, 2.5, 2.5, 2.5}, {0, 0, 1, 2}}, true).fault);
  CHECK(
      contains(judge(flat, {{0, 2.5, 2.5, 2.5}, {0, 3, 1, 2}}, true).fault.value_or(""), "cycle"));
}

TEST_CASE("the helper for kernel authors finds a result that depends on the direction") {
  const auto depths = [](bool stops_pulls_early) {
    return [=](const Graph& graph, TraverseOptions options) {
      if (stops_pulls_early && options.direction == Direction::pull) options.max_steps = 1;
      return bfs(graph, vertex(graph, 1), options).depth;
    };
  };
  CHECK(!find_disagreement(world(), "uniform:7", depths(false)));
  CHECK(contains(find_disagreement(world(), "uniform:7", depths(true)).value_or(""), "under pull"));
}
