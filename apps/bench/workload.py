"""One graph in the formats of all the programs, and what they measure on it."""

import statistics
import struct
import sys
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

PAGERANK_TOLERANCE = 1e-4  # GAP's default, on the same measure: the change summed over vertices.


@dataclass(frozen=True)
class Result:
    """Times are in seconds."""

    task: str
    graph: str
    program: str
    seconds: float
    construction: float | None = None
    peak_bytes: int | None = None
    cells: float | None = None


def median_of_three(first_run: Callable[[], float]) -> float:
    return statistics.median(first_run() for _ in range(3))


@dataclass(frozen=True)
class Workload:
    name: str
    given: Path  # What Brink reads: a text edge list, or `rows`.
    rows: Path  # GAP's serialised graph, with weights if the task needs them.
    directed: bool
    sources: list[str]
    scratch: Path

    def csr(self) -> tuple[int, int, bytes, bytes]:
        """The counts of vertices and arcs, and the offsets and columns of the out-arcs."""
        with self.rows.open("rb") as file:
            _, arcs, vertices = struct.unpack("<?qq", file.read(17))
            return vertices, arcs, file.read(8 * (vertices + 1)), file.read(4 * arcs)

    @cached_property
    def pasgal_file(self) -> Path:
        vertices, arcs, offsets, columns = self.csr()
        header = struct.pack("<qqq", vertices, arcs, 24 + len(offsets) + len(columns))
        return self.write("graph.bin", header, offsets, columns)

    @cached_property
    def ecl_file(self) -> Path:
        vertices, arcs, offsets, columns = self.csr()
        if arcs >= 1 << 31:
            sys.exit(f"{self.name} has too many arcs for ECL's format")
        narrow = array("i", array("q", offsets)).tobytes()
        return self.write("graph.egr", struct.pack("<ii", vertices, arcs), narrow, columns)

    def write(self, name: str, *parts: bytes) -> Path:
        with (self.scratch / name).open("wb") as file:
            file.writelines(parts)
        return self.scratch / name
