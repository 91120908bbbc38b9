"""Files that a released Brink wrote open whole. Never write those in stored/ again.

All come from commit 18085e1:

road15-v1.brink            `convert road:15`, on 3 ranks
named15-v1.brink           `convert` on 2 ranks, of road:15:2 as arcs between the names v0, v1, ...
closeness-v1.checkpoint    `closeness kronecker:15`, stopped at 20,992 vertices
betweenness-v1.checkpoint  `betweenness road:15 --random-sources 300`, stopped at 201
knight-v1.checkpoint       `betweenness inputs/knight-moves.csv`
"""

import lzma
from pathlib import Path

from harness import KNIGHT, BrinkTest

STORED = Path(__file__).with_name("stored")


class Stored(BrinkTest):
    def unpack(self, name):
        packed = STORED / f"{name}.xz"
        content = (lzma.decompress(packed.read_bytes()) if packed.exists()
                   else (STORED / name).read_bytes())
        (self.folder / name).write_bytes(content)
        return name

    def arcs(self, ranks, graph):
        self.run_brink(ranks, "convert", graph, "--directed", "--output=arcs.el")
        lines = (self.folder / "arcs.el").read_text().splitlines()
        return {tuple(line.split()) for line in lines if not line.startswith("#")}

    def test_snapshots(self):
        roads = self.arcs(0, "road:15")
        roads |= {(v, u, weight) for u, v, weight in roads}
        named = {(f"v{u}", f"v{v}") for u, v, _ in self.arcs(0, "road:15:2")}
        distances = self.table(0, "sssp", "road:15", "--source=1000")
        for ranks in (0, 3):
            road = self.unpack("road15-v1.brink")
            self.assertTrue(self.arcs(ranks, road) == roads)
            self.assertTrue(self.arcs(ranks, self.unpack("named15-v1.brink")) == named)
            rows = self.table(ranks, "sssp", road, "--source=1000")
            self.assertTrue([row["distance"] for row in rows] ==
                            [row["distance"] for row in distances])

    def test_checkpoints(self):
        for name, ranks, done, arguments in (
                ("closeness", 2, "20992 of 32768", ["closeness", "kronecker:15"]),
                ("betweenness", 2, "201 of 300",
                 ["betweenness", "road:15", "--random-sources=300"]),
                ("knight", 3, " of 64", ["betweenness", KNIGHT])):
            expected = self.table(0, *arguments)
            run = self.run_brink(ranks, *arguments, "--resume", "--output=out.csv",
                                 "--checkpoint", self.unpack(f"{name}-v1.checkpoint"))
            self.assertRegex(run.stderr, f"resuming at .*{done}")
            self.assert_same_table(expected)
