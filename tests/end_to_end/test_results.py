"""Tables and summaries say what they seem to say."""

import json
import os
import random
import re
import shlex

import networkx as nx
from harness import KNIGHT, BrinkTest


class Results(BrinkTest):
    def test_the_same_bytes_on_any_grid(self):
        draw = random.Random(1)
        graph = nx.gnm_random_graph(300, 420, seed=1)
        lines = [f"{u} {v} {draw.choice([0, 0, 1, 2])}\n" for u, v in graph.edges]
        (self.folder / "g.el").write_text("".join(lines))
        hub = max(graph, key=graph.degree)
        sources = [v for v in (250, 7, 120) if graph.degree(v)]
        written = {}
        for name, options in (("bfs", [f"--source={hub}", "--validate"]),
                              ("sssp", [f"--source={hub}", "--validate"]),
                              ("nearest", [f"--source={v}" for v in sources]), ("components", [])):
            tables = [self.table(ranks, name, "g.el", "--undirected", *options, f"--grid={grid}")
                      for ranks, grid in ((0, "1x1"), (3, "3x1"), (3, "1x3"))]
            self.assertTrue(tables == tables[:1] * 3, name)
            written[name] = {int(row["vertex"]): list(row.values())[-1] for row in tables[0]}

        parents = nx.predecessor(graph, hub)
        depths = {v: nx.single_source_shortest_path_length(graph, v) for v in sources}
        for v in written["bfs"]:
            parent = min(parents[v], default=hub) if v in parents else ""
            self.assertEqual(written["bfs"][v], str(parent))
            offers = [(depths[source][v], source) for source in sources if v in depths[source]]
            self.assertEqual(written["nearest"][v], str(min(offers)[1]) if offers else "")
            self.assertEqual(written["components"][v],
                             str(min(nx.node_connected_component(graph, v))))

    def test_cells_are_made_for_many_searches_and_change_no_table(self):
        draw = random.Random(2)
        lattice = nx.grid_2d_graph(150, 150)
        # Not every number between the ids is a vertex.
        ids = dict(zip(lattice, draw.sample(range(30000), len(lattice))))
        lines = [f"{ids[u]} {ids[v]} {draw.randrange(4)}\n" for u, v in lattice.edges]
        (self.folder / "g.el").write_text("".join(lines))
        given = ["g.el", "--undirected"]
        for command in (["bfs", "--validate"], ["sssp", "--validate"], ["components"], ["kcore"]):
            self.assertTrue(self.table(3, *command, *given, "--cells=on")
                            == self.table(0, *command, *given), command)
        few = self.summary(0, "bfs", *given)
        self.assertNotIn("cells_seconds", few)
        self.assertIn("cells_seconds", self.summary(0, "bfs", *given, "--cells=on"))
        if few["backend"] in ("Serial", "OpenMP") and os.environ.get("BRINK_PORTABLE") != "1":
            many = ["bfs", *given, "--random-sources=300"]
            self.assertIn("cells_seconds", self.summary(2, *many))
            self.assertNotIn("cells_seconds", self.summary(2, *many, "--cells=off"))

    def test_a_target_has_its_distance(self):
        (self.folder / "g.el").write_text(
            "1 3 0.5\n1 2 0.5\n3 4 1234567890\n2 4 1234567890\n5 1 1\n")
        for ranks in (0, 3):
            for name, key, value in (("sssp", "target_distance", 1234567890.5),
                                     ("bfs", "target_depth", 2)):
                found = self.summary(ranks, name, "g.el", "--source=2", "--source=1", "--target=3")
                self.assertEqual([found["searches"][0][fact] for fact in (key, "path")], [None, []])
                found = self.summary(ranks, name, "g.el", "--source=1", "--target=4")
                self.assertEqual([found["searches"][0][fact] for fact in (key, "path")],
                                 [value, ["1", "2", "4"]])
        text = self.run_brink(0, "sssp", "g.el", "--source=1", "--target=4").stdout
        self.assertRegex(text, r"\Asearches:\n  source 1, target 4, target distance 1234567890\.5,")

    def test_the_graph_is_described_truly(self):
        (self.folder / "g.el").write_text("1 2 4\n2 1 4\n2 2 4\n1 2 4\n2 5 4\n")
        keys = ("edges", "distinct_edges", "weighted", "weights")
        for ranks, arguments, expected in (
                (3, ["bfs", "g.el", "--undirected"], [5, 3, True, "present and unused"]),
                (0, ["sssp", "g.el"], [5, 4, True, "used"]),
                (0, ["bfs", KNIGHT], [168, 168, False, None])):
            facts = self.summary(ranks, *arguments)["graph"]
            self.assertEqual([facts.get(key) for key in keys], expected)

    def test_guarded_ids_are_counted_and_read_back(self):
        (self.folder / "g.csv").write_text("source,target\n@alice,bob\n@alice,=1+1\nbob,-5\n")
        for ranks in (0, 3):
            done = self.run_brink(ranks, "bfs", "g.csv", "--source='@alice", "--output=out.csv",
                                  "--json")
            self.assertEqual(json.loads(done.stdout)["guarded_ids"], 2)
            self.assertRegex(done.stderr, "2 ids were .* --exact-ids")
            cells = [row["vertex"] for row in self.rows()]
            self.assertEqual(cells, ["-5", "'=1+1", "'@alice", "bob"])
            (self.folder / "ids.txt").write_text("\n".join(cells))
            rows = self.table(ranks, "closeness", "g.csv", "--sources=ids.txt", "--exact-ids")
            self.assertEqual([row["vertex"] for row in rows], ["-5", "=1+1", "@alice", "bob"])
        for output, table in (("h.csv", "h.csv"), ("h.mtx", "h.mtx.ids.csv")):
            guarded = self.summary(3, "convert", "g.csv", "--output", output)
            self.assertEqual(guarded["guarded_ids"], 2)
            self.assertIn("'@alice", (self.folder / table).read_text())
            exact = self.summary(0, "convert", "g.csv", "--output", output, "--exact-ids")
            self.assertNotIn("guarded_ids", exact)
            self.assertNotIn("'", (self.folder / table).read_text())

    def test_an_id_that_could_be_two_vertices(self):
        def sources(listed, *options):
            (self.folder / "ids.txt").write_text(listed)
            found = self.summary(0, "bfs", "g.csv", "--sources=ids.txt", *options)
            return [search["source"] for search in found["searches"]]

        (self.folder / "g.csv").write_text("source,target\n@x,'@x\n")
        self.assertEqual(sources("''@x\n'@x\n"), ["'@x", "@x"])
        self.assertEqual(sources("'@x\n", "--exact-ids"), ["'@x"])
        self.assert_refused(3, ["bfs", "g.csv", "--sources=ids.txt"], "line 1", "--exact-ids")

    def test_repeated_sources_count_once(self):
        (self.folder / "ids.txt").write_text("h8\na1\nh8\n")
        for ranks in (0, 3):
            rows = self.table(ranks, "bfs", KNIGHT, "--source=a1", "--sources=ids.txt")
            self.assertEqual([row["source"] for row in rows], ["a1"] * 64 + ["h8"] * 64)

    def test_an_estimate_is_marked(self):
        for ranks, options, expected in ((3, ["--random-sources=5"], [True, False, 5]),
                                         (0, ["--random-sources=99"], [False, False, 64]),
                                         (0, ["--source=a1"], [False, True, 1]),
                                         (0, [], [False, False, 64])):
            found = self.summary(ranks, "betweenness", KNIGHT, *options)
            self.assertEqual([found[key] for key in ("estimated", "partial", "sources")], expected)

    def test_progress_counts_vertices(self):
        (self.folder / "g.el").write_text("1 5\n5 9\n")
        for ranks in (0, 3):
            done = self.run_brink(ranks, "betweenness", "g.el", "--checkpoint-every=0")
            self.assertEqual(re.findall(r"\d+ of \d+", done.stderr), ["1 of 3", "2 of 3"])

    def test_each_command_has_an_example_that_runs(self):
        overview = self.run_brink(0, "help").stdout
        names = re.findall(r"^  (\w+) ", overview.lower().split("subcommands:")[1], re.MULTILINE)
        self.assertGreaterEqual(len(names), 12)
        # The others read the graph that this one writes.
        for name in sorted(names, key=lambda name: name != "generate"):
            example = re.search(r"Example:\s+(.*)", self.run_brink(0, "help", name).stdout)[1]
            self.assertEqual(shlex.split(example)[:2], ["brink", name])
            self.run_brink(0, *shlex.split(example)[1:])
        self.assert_refused(3, ["help", "bsf"], "bsf is not a command")

    def test_graph500_follows_the_specification(self):
        # With this seed, no tuple names the last vertex.
        self.run_brink(0, "generate", "kronecker", "--scale=8", "--seed=4", "--output=g.csv")
        vertices = 1 + max(max(int(row["source"]), int(row["target"]))
                           for row in self.rows("g.csv"))
        self.assertLess(vertices, 256)
        for ranks in (0, 3):
            fields = self.summary(ranks, "graph500", "--scale=8", "--seed=4")
            self.assertEqual((fields["graph"]["vertices"], fields["edgefactor"]), (vertices, 16))
            self.assertGreaterEqual(fields["tuple_bits_per_vertex"], 48)
            names = [key[4:] for key in fields if key.startswith("bfs_")]
            self.assertEqual([fields[f"sssp_{name}"] for name in names], [0] * 21)
