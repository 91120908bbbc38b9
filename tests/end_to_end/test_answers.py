"""Every command against NetworkX, on seeded graphs with names."""

import random

import networkx as nx
from harness import BrinkTest
from networkx.algorithms.link_analysis.pagerank_alg import _pagerank_python


class Answers(BrinkTest):
    def graphs(self):
        for ranks, kind, flag in ((3, nx.DiGraph, "--directed"), (2, nx.Graph, "--undirected")):
            draw = random.Random(ranks)
            graph = kind()
            graph.add_edge("v0", "v1", weight=1)
            graph.add_edge("alone", "with me", weight=0)
            for _ in range(400):
                u, v = (f"v{int(draw.random() ** 2 * 150)}" for _ in range(2))
                graph.add_edge(u, v, weight=draw.randrange(40) / 4)
            lines = [f"{u},{v},{weight}\n" for u, v, weight in graph.edges(data="weight")]
            (self.folder / "g.csv").write_text("source,target,weight\n" + "".join(lines))
            yield graph, lambda name, *more: self.table(ranks, name, "g.csv", flag, *more)

    def test_searches(self):
        for graph, table in self.graphs():
            self.assert_close(table("bfs", "--source", "v0", "--validate"), "depth",
                              nx.single_source_shortest_path_length(graph, "v0"))
            self.assert_close(table("sssp", "--source", "v0", "--validate"), "distance",
                              nx.single_source_dijkstra_path_length(graph, "v0"))
            self.assert_close(
                table("nearest", "--source", "v0", "--source", "alone"), "depth",
                nx.multi_source_dijkstra_path_length(graph, {"v0", "alone"}, weight=lambda *_: 1))

    def test_components_and_cores(self):
        for graph, table in self.graphs():
            groups = {}
            for row in table("components"):
                groups.setdefault(row["component"], set()).add(row["vertex"])
            self.assertCountEqual(groups.values(), nx.connected_components(graph.to_undirected()))
            graph.remove_edges_from(list(nx.selfloop_edges(graph)))
            self.assert_close(table("kcore"), "core", nx.core_number(graph))

    def test_centralities(self):
        for graph, table in self.graphs():
            rows = table("closeness")
            self.assert_close(rows, "closeness", nx.closeness_centrality(graph))
            self.assert_close(rows, "harmonic", nx.harmonic_centrality(graph))
            self.assert_close(rows, "eccentricity", {
                v: max(depths.values()) for v, depths in nx.all_pairs_shortest_path_length(graph)})
            exact = nx.betweenness_centrality(graph)
            self.assert_close(table("betweenness"), "betweenness", exact)
            self.assert_close(table("betweenness", "--random-sources", 70), "betweenness", exact,
                              tolerance=0.5 * max(exact.values()))

    def test_pagerank(self):
        for graph, table in self.graphs():
            for seeds in ([], ["v0", "alone"]):
                expected = _pagerank_python(
                    graph, personalization=dict.fromkeys(seeds, 1) or None, weight=None, tol=1e-13,
                    max_iter=1000)
                options = [f"--source={seed}" for seed in seeds]
                self.assert_close(table("pagerank", *options), "pagerank", expected, 1e-7)
