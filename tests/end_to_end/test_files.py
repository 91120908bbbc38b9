"""No run loses a file, another run's work, or a file's permissions."""

import json
import os
import shutil
import signal
import subprocess
import unittest

from harness import KNIGHT, BrinkTest, command

NOBODY = 65534


class Files(BrinkTest):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_one_file_cannot_have_two_roles(self):
        (self.folder / "g.el").write_text("5 900\n900 7\n")
        (self.folder / "ids.txt").write_text("5\n")
        (self.folder / "soft.el").symlink_to("g.el")
        (self.folder / "g.mtx.ids.csv").hardlink_to(self.folder / "g.el")
        (self.folder / "dangling").symlink_to("o.csv")
        (self.folder / "here").symlink_to(".")
        before = self.names()
        for ranks, arguments in (
                (0, "closeness g.el --output o.csv --checkpoint ./o.csv"),
                (3, "closeness g.el --output o.csv --checkpoint here/dangling"),
                (0, "closeness g.el --output o --trace o.checkpoint"),
                (0, "betweenness g.el --checkpoint soft.el --resume"),
                (3, "bfs g.el --sources ids.txt --output ids.txt"),
                (0, "bfs g.el --trace t.json --profile here/t.json"),
                (0, "bfs g.el --output - --trace /dev/stdout"),
                (0, "bfs - --sources -"),
                (0, "bfs g.el soft.el"),
                (0, "convert g.el --output soft.el"),
                (0, "convert g.el --output g.mtx"),
                (0, "generate road --scale 4 --output o.el --report ./o.el")):
            with self.subTest(arguments):
                self.assert_refused(ranks, arguments.split(), "are the same file", input="1 2\n")
        with open(self.folder / "g.el") as graph:
            self.assert_refused(0, ["convert", "-", "--output=g.el"], "never overwritten",
                                stdin=graph)
        self.assertEqual(self.names(), before)
        self.assertEqual((self.folder / "g.el").read_text(), "5 900\n900 7\n")
        self.run_brink(0, "closeness", "g.el", "--output=/dev/null", "--trace=/dev/null")

    def test_a_format_that_is_not_written_is_refused(self):
        for ranks, option, name in ((3, "--output", "x.parquet"), (0, "--output", "x.XLSX"),
                                    (0, "--output", "x.mtx"), (0, "--report", "x.pdf"),
                                    (0, "--trace", "x.json.gz")):
            self.assert_refused(ranks, ["bfs", KNIGHT, option, name], name)
        self.assert_refused(0, ["convert", KNIGHT, "--output-format=csv", "--output=x.parquet"])
        self.assertEqual(self.names(), [])
        self.run_brink(0, "bfs", KNIGHT, "--output=depths.1")
        self.assertEqual(len(self.rows("depths.1")), 64)

    def test_standard_output_carries_only_the_table(self):
        for ranks in (0, 3):
            self.run_brink(ranks, "closeness", KNIGHT, "--output=out.csv")
            done = self.run_brink(ranks, "closeness", KNIGHT, "--output", "-", "--profile",
                                  "--checkpoint-every=0")
            self.assertEqual(done.stdout, (self.folder / "out.csv").read_text())
            self.assertIn("top:", done.stderr)
        done = self.run_brink(0, "betweenness", KNIGHT, "--output", "-", "--checkpoint-every=0")
        self.assertNotIn("saved in", done.stderr)
        done = self.run_brink(0, "generate", "road", "--scale=2", "--output=/dev/stdout",
                              "--output-format=csv", "--json")
        edges = json.loads(done.stderr)["graph"]["edges"]
        self.assertEqual(len(done.stdout.splitlines()), edges + 1)
        done = self.run_brink(0, "bfs", KNIGHT, "--trace=-")
        self.assertIn("traceEvents", json.loads(done.stdout))
        self.assert_refused(0, ["closeness", KNIGHT, "--checkpoint=-"], "regular file")
        self.assertEqual(self.names(), ["out.csv"])

    def test_a_second_job_leaves_the_first_alone(self):
        (self.folder / "out.csv").touch(0o600)
        arguments = ["betweenness", "road:16", "--output=out.csv", "--resume"]
        first = self.start(0, *arguments, "--checkpoint-every=0")
        self.wait_for(first, "saved in")
        first.send_signal(signal.SIGSTOP)
        self.addCleanup(first.kill)
        checkpoint = self.folder / "out.csv.checkpoint"
        saved = checkpoint.read_bytes()
        self.assertEqual(checkpoint.stat().st_mode & 0o777, 0o600)
        for ranks, second in ((3, arguments), (0, ["bfs", KNIGHT, "--output=./out.csv"]),
                              (0, ["closeness", KNIGHT, "--checkpoint", checkpoint])):
            self.assert_refused(ranks, second, "another job")
        self.assertTrue(checkpoint.read_bytes() == saved)

        # A killed job blocks nobody, and the next clears up after it.
        first.kill()
        first.wait()
        checkpoint.unlink()
        self.run_brink(0, "closeness", KNIGHT, "--output=out.csv")
        self.assertEqual(self.names(), ["out.csv"])

    @unittest.skipUnless(os.geteuid() == 0 and shutil.which("setpriv"), "needs root and setpriv")
    def test_a_replaced_file_keeps_its_owner(self):
        def facts():
            status = output.stat()
            return status.st_uid, status.st_gid, status.st_mode & 0o777

        output = self.folder / "out.csv"
        for ranks in (0, 3):
            output.write_text("earlier\n")
            os.chown(output, NOBODY, NOBODY)
            output.chmod(0o640)
            self.assertEqual(len(self.table(ranks, "bfs", KNIGHT)), 64)
            self.assertEqual(facts(), (NOBODY, NOBODY, 0o640))

        # Like any other user, root without this capability cannot give a file away.
        expected = output.read_text()
        for ranks in (0, 3):
            output.write_text("earlier\n" * 1000)
            subprocess.run(["setpriv", "--bounding-set=-chown", "--inh-caps=-chown",
                            *command(ranks, "bfs", KNIGHT, "--output", output)],
                           check=True, capture_output=True, timeout=300)
            self.assertEqual(output.read_text(), expected)
            self.assertEqual(facts(), (NOBODY, NOBODY, 0o640))
            self.assertEqual(self.names(), ["out.csv"])
