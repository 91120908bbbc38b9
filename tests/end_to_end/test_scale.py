"""Many ranks, on every grid."""

import json
import subprocess

from harness import BrinkTest, command


def grids(ranks):
    return [f"{ranks // columns}x{columns}" for columns in range(1, ranks + 1)
            if ranks % columns == 0]


class Scale(BrinkTest):
    def setUp(self):
        super().setUp()
        launcher = subprocess.run([command(1)[0], "--version"], capture_output=True, text=True)
        if "HYDRA" in launcher.stdout:
            self.skipTest("MPICH's ranks spin, so they cannot share cores")

    def test_answers_are_the_same_on_every_grid(self):
        def answers(ranks, grid):
            return self.table(ranks, "bfs", "kronecker:11", "--random-sources=2", "--validate",
                              "--grid", grid)

        expected = answers(1, "1x1")
        settings = [(ranks, grid) for ranks in (*range(2, 10), 12, 16) for grid in grids(ranks)]
        for ranks, grid in [*settings, (64, "8x8")]:
            self.assertTrue(answers(ranks, grid) == expected, grid)

    def test_a_search_talks_only_along_its_grid_row_and_column(self):
        self.run_brink(16, "bfs", "kronecker:12", "--grid=4x4", "--profile=p.json",
                       "--profile-only=^search$")
        traffic = json.loads((self.folder / "p.json").read_text())["traffic"]["bytes"]
        self.assertEqual(partners(traffic), {
            (a, b) for a in range(16) for b in range(16)
            if a != b and (a % 4 == b % 4 or a // 4 == b // 4)})


def partners(traffic):
    return {(a, b) for a, row in enumerate(traffic) for b, sent in enumerate(row) if sent}
