"""The interface of the program: options, outputs and refusals."""

import json
import subprocess

from harness import KNIGHT, PROJECT, BrinkTest, command


class CommandLine(BrinkTest):
    def test_summary_and_path(self):
        summary = self.summary(4, "bfs", KNIGHT, "--source", "a1", "--target", "h8", "--grid=2x2")
        graph, search = summary["graph"], summary["searches"][0]
        self.assertEqual((graph["vertices"], graph["edges"], graph["directed"]), (64, 168, False))
        self.assertEqual((summary["ranks"], summary["hosts"], summary["grid"]), (4, 1, "2x2"))
        self.assertEqual((search["reached"], search["max_depth"], search["sum_of_depths"]),
                         (64, 6, 220))
        path = search["path"]
        self.assertEqual((path[0], path[-1], len(path)), ("a1", "h8", 7))
        for here, there in zip(path, path[1:]):
            self.assertEqual(sorted(abs(ord(a) - ord(b)) for a, b in zip(here, there)), [1, 2])

    def test_default_source_and_depth_limit(self):
        done = self.run_brink(0, "bfs", KNIGHT, "--max-depth", 1, "--validate", "--output=out.csv")
        self.assertIn("starting at c3", done.stderr)
        rows = self.rows()
        self.assertEqual(sum(row["parent"] == "c3" for row in rows), 9)
        self.assertEqual(sum(row["depth"] == row["parent"] == "" for row in rows), 55)

    def test_several_sources(self):
        (self.folder / "ids.txt").write_text("h8\r\n\r\nb1\r\n")
        rows = self.table(3, "bfs", KNIGHT, "--source", "a1", "--sources", "ids.txt")
        self.assertEqual(list(rows[0]), ["source", "vertex", "depth", "parent"])
        self.assertEqual([row["source"] for row in rows], ["a1"] * 64 + ["h8"] * 64 + ["b1"] * 64)
        (self.folder / "ids.txt").write_text("h8\n\nz9\n")
        self.assert_refused(2, ["bfs", KNIGHT, "--source", "a1", "--sources", "ids.txt"],
                            "ids.txt: line 3: source z9 is not a vertex")

    def test_generate_convert_and_snapshot_keep_the_graph(self):
        self.run_brink(2, "generate", "kronecker", "--scale", 9, "--weights", "--output", "k.mtx")
        self.run_brink(3, "convert", "k.mtx", "--output", "k.brink")
        self.run_brink(1, "convert", "k.brink", "--output", "again.mtx")
        distances = [
            [row["distance"] for row in self.table(2, "sssp", graph, "--validate")]
            for graph in ("kronecker:9", "k.mtx", "k.brink", "again.mtx")]
        self.assertEqual(len(distances[0]), 512)
        self.assertEqual(distances, distances[:1] * 4)

    def test_info(self):
        (self.folder / "g.el").write_text("1 2\n2 1\n2 2\n1 2\n2 5\n")
        info = self.summary(2, "info", "g.el", "--undirected")
        self.assertEqual([info[key] for key in ("distinct_edges", "loops", "repeats")], [3, 1, 2])
        self.assertEqual(info["out_degrees"], [{"from": 1, "to": 1, "vertices": 2},
                                               {"from": 2, "to": 3, "vertices": 1}])

    def test_graph500(self):
        for ranks, grid in ((3, "3x1"), (2, "1x2")):
            fields = self.summary(ranks, "graph500", "--scale", 8, "--sssp", "--grid", grid)
            self.assertEqual([fields[key] for key in ("SCALE", "edgefactor", "NBFS")], [8, 16, 64])
            for kernel in ("bfs", "sssp"):
                self.assertTrue(4000 < fields[f"{kernel}_median_nedge"] <= 4096)
                rates = [fields[f"{kernel}_{name}_TEPS"]
                         for name in ("min", "harmonic_mean", "max")]
                self.assertEqual(rates, sorted(rates))

    def test_ranks_with_unequal_threads(self):
        words = command(1, "bfs", "kronecker:15", "--validate", "--json")
        first, second = ([*words[1:3], "env", f"OMP_NUM_THREADS={n}", *words[3:]] for n in (1, 2))
        done = subprocess.run([words[0], *first, ":", *second], text=True, capture_output=True,
                              timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIs(json.loads(done.stdout)["searches"][0]["validated"], True)

    def test_profile_files(self):
        done = self.run_brink(3, "bfs", "--profile", "kronecker:16", "--trace", "t.json")
        self.assertRegex(done.stdout, r"\bpull\b")
        self.assertIn("traceEvents", json.loads((self.folder / "t.json").read_text()))
        summary = self.summary(2, "bfs", "kronecker:16", "--profile", "p.json", "--report=r.html")
        profile = json.loads((self.folder / "p.json").read_text())
        phases = {phase["name"] for phase in profile["phases"]}
        self.assertLessEqual({"build", "search/scan", "search/pull", "search/compaction"}, phases)
        self.assertEqual(len(profile["levels"]), summary["searches"][0]["max_depth"] + 1)
        self.assertIn("kronecker:16", (self.folder / "r.html").read_text())

    def test_refusals(self):
        (self.folder / "bad.el").write_text("1 2 1\n2 3 -4\n")
        self.assert_refused(3, ["sssp", "bad.el"], "bad.el", "line 2", "-4")
        self.assert_refused(2, ["bfs", "nowhere.el"], "nowhere.el")
        self.assert_refused(2, ["bfs", KNIGHT, "--source", "z9"], "source z9")
        self.assert_refused(0, ["bfs", KNIGHT, "--target", "\x1b[2J"], r"target \x1b[2J")
        self.assert_refused(2, ["bfs", KNIGHT, "--grid", "3x1"], "3x1")
        self.assert_refused(0, ["bfs", KNIGHT, "--max-depth", "-1"], "-1")
        self.assert_refused(0, ["bfs", "bad.el", "--output", "bad.el"], "bad.el")
        self.assert_refused(0, ["bfs", "nowhere.el", "--output", "no/out.csv"], "no/out.csv")
        self.assert_refused(0, ["bfs", KNIGHT, "--output", "out.json"], ".jsonl")
        self.assert_refused(0, ["closeness", KNIGHT, "--checkpoint-every=nan"], "seconds")
        self.assert_refused(0, ["sssp", PROJECT / "tests/io/version1.brink", "--weight-column=4"],
                            "only an edge list")
        self.assert_refused(0, ["bsf", KNIGHT], "bsf is not a command")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["bad.el"])
