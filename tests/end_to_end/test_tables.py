"""The reading options, and the advice of a refusal, through the command line."""

import gzip
import re
import shlex

import networkx as nx

from harness import BrinkTest


class TablesTest(BrinkTest):
    def setUp(self):
        super().setUp()
        self.graph = nx.gnm_random_graph(40, 90, seed=5, directed=True)
        self.graph.add_node(99)

    def write(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def assert_depths(self, ranks, graph, *arguments):
        rows = self.table(ranks, "bfs", *arguments, "--source", 0)
        depths = nx.single_source_shortest_path_length(graph, 0)
        self.assert_close(rows, "depth", {str(vertex): depth for vertex, depth in depths.items()})
        return rows

    def test_the_advice_of_a_refusal_can_be_copied(self):
        self.write("log.csv", (f"2020-02-{1 + u % 28:02},{u},{v}" for u, v in self.graph.edges))
        message = self.run_brink(3, "bfs", "log.csv", status=2).stderr
        self.assertRegex(message, r'\n +"2020-02-01" +"0" ')
        advice = shlex.split(re.search(r"add: (.*)", message)[1])
        self.assert_depths(1, self.graph, "log.csv", *advice)

    def test_a_folder_of_shards_with_a_table_of_vertices_is_reversed(self):
        (self.folder / "edges").mkdir()
        rows = [f"{u},{v}\n" for u, v in self.graph.edges]
        for shard in range(3):
            packed = gzip.compress("".join(["src,dst\n", *rows[shard::3]]).encode())
            (self.folder / "edges" / f"part-{shard:05}.csv.gz").write_bytes(packed)
        self.write("edges/_SUCCESS", [])
        self.write("nodes.csv", ["id,label", *(f"{vertex},x" for vertex in self.graph)])
        arguments = ["edges", "--vertices", "nodes.csv", "--reverse"]
        self.assertEqual(len(self.assert_depths(3, self.graph.reverse(), *arguments)), 41)
        for name in "nodes.csv", "edges/part-00001.csv.gz":
            self.assert_refused(0, ["bfs", *arguments, "--output", name], name)

    def test_what_networkx_writes_is_read(self):
        nx.write_adjlist(self.graph, self.folder / "g.adjlist")
        self.assertEqual(len(self.assert_depths(3, self.graph, "g.adjlist")), 41)
        nx.set_edge_attributes(self.graph, "red", "colour")
        nx.set_edge_attributes(self.graph, 2, "weight")
        nx.write_edgelist(self.graph, self.folder / "g.csv", delimiter=",")
        self.assert_depths(0, self.graph, "g.csv")

    def test_a_snapshot_is_reversed(self):
        nx.write_edgelist(self.graph, self.folder / "g.el", data=False)
        self.run_brink(0, "convert", "g.el", "--output", "g.brink")
        self.assert_depths(3, self.graph.reverse(), "g.brink", "--reverse")
        for graph in "g.brink", "road:4":
            self.assert_refused(0, ["bfs", graph, "--weight-column", "w"], graph, "columns")
