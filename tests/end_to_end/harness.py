"""Runs the program under MPI in a scratch folder."""

import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
KNIGHT = PROJECT / "inputs" / "knight-moves.csv"


def command(ranks, *arguments):
    launcher = [os.environ["MPIEXEC"], "-n", str(ranks)] if ranks else []
    return [*launcher, os.environ["BRINK"], *map(str, arguments)]


def rank_processes(launcher):
    """The ids of the brink processes below a launcher."""
    found = []
    for listing in Path(f"/proc/{launcher}/task").glob("*/children"):
        for child in map(int, listing.read_text().split()):
            is_brink = Path(f"/proc/{child}/comm").read_text() == "brink\n"
            found += [child] if is_brink else rank_processes(child)
    return found


class BrinkTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_brink(self, ranks, *arguments, status=0, **options):
        """With 0 ranks, runs without a launcher."""
        done = subprocess.run(
            command(ranks, *arguments), cwd=self.folder, text=True, capture_output=True,
            timeout=300, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def start(self, ranks, *arguments):
        job = subprocess.Popen(
            command(ranks, *arguments), cwd=self.folder, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(job.stderr.close)
        self.addCleanup(job.wait)
        self.addCleanup(job.terminate)
        return job

    def wait_for(self, job, text):
        """Reads the job's standard error up to a line with the text."""
        self.assertTrue(any(text in line for line in job.stderr), f"it ended without '{text}'")

    def summary(self, ranks, *arguments):
        return json.loads(self.run_brink(ranks, *arguments, "--json").stdout)

    def rows(self, name="out.csv"):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def table(self, ranks, *arguments):
        self.run_brink(ranks, *arguments, "--output", "out.csv")
        return self.rows()

    def assert_refused(self, ranks, arguments, *facts, **options):
        done = self.run_brink(ranks, *arguments, status=2, **options)
        self.assertEqual(done.stdout, "")
        self.assertEqual(len(re.findall(r"(?<!\.)brink: ", done.stderr)), 1, done.stderr)
        for fact in facts:
            self.assertIn(fact, done.stderr)

    def assert_close(self, rows, column, expected, tolerance=1e-9):
        got = {row["vertex"]: float(row[column]) for row in rows if row[column]}
        self.assertEqual(got.keys(), expected.keys())
        for vertex, value in expected.items():
            self.assertAlmostEqual(got[vertex], value, delta=tolerance, msg=f"{column} {vertex}")

    def assert_same_table(self, expected):
        rows = self.rows()
        for column in list(expected[0])[1:]:
            self.assert_close(rows, column, {row["vertex"]: float(row[column]) for row in expected})
