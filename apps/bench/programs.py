"""How to ask Brink and each peer for the same work, with each peer at its best settings."""

import json
import re
import shutil
import statistics
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from launch import Finished, Machine

PAGERANK_TOLERANCE = 1e-4  # GAP's default, on the same measure: the change summed over vertices.


@dataclass(frozen=True)
class Result:
    """Times are in seconds."""

    task: str
    graph: str
    program: str
    search: float
    construction: float | None = None
    process: float | None = None
    peak_bytes: int | None = None


def numbers_after(label: str, finished: Finished) -> list[float]:
    return [float(number) for number in re.findall(label + r":\s+(\S+)", finished.output)]


def median_run(run: Callable[[], Finished]) -> Finished:
    return sorted((run() for _ in range(3)), key=lambda finished: finished.seconds)[1]


def json_of(finished: Finished) -> Any:
    return json.loads(finished.output.splitlines()[0])


@dataclass(frozen=True)
class Workload:
    """One graph as a text edge list, which every program starts from."""

    name: str
    text: Path
    directed: bool
    sources: list[str]


@dataclass(frozen=True)
class Brink:
    machine: Machine
    path: Path
    ranks: int

    def run(self, *words: object) -> Finished:
        return self.machine.run([self.path, *words, "--json"], self.ranks)

    def prepare(self, graph: str, weighted: bool, sources: int) -> Workload:
        text = self.machine.scratch / ("graph.wel" if weighted else "graph.el")
        listed = self.machine.scratch / "listed.el"
        weights = [] if weighted else ["--no-weights"]
        facts = json_of(self.run("convert", graph, "--output", listed, *weights))["graph"]
        # GAP stops in silence at a comment.
        with listed.open("rb") as lines, text.open("wb") as bare:
            while (line := lines.readline()).startswith((b"#", b"%")):
                continue
            bare.write(line)
            shutil.copyfileobj(lines, bare)
        listed.unlink()
        drawn = json_of(self.run("bfs", graph, "--random-sources", sources))["searches"]
        return Workload(Path(graph).name, text, facts["directed"], [s["source"] for s in drawn])

    def measure(self, task: str, work: Workload) -> Iterable[Result]:
        direction = "--directed" if work.directed else "--undirected"
        sources = [f"--source={source}" for source in work.sources]
        options: dict[str, list[str]] = {
            "components": [], "pagerank": [f"--tolerance={PAGERANK_TOLERANCE}"]}
        summary = json_of(self.run(task, work.text, direction, *options.get(task, sources)))
        if "searches" in summary:
            search = statistics.median(found["seconds"] for found in summary["searches"])
        else:
            search = summary["seconds"] / (len(sources) if task == "betweenness" else 1)
        if task != "bfs":
            yield Result(task, work.name, "Brink", search)
            return
        snapshot = work.text.with_suffix(".brink")
        self.run("convert", work.text, direction, "--output", snapshot)
        for program, graph in (("Brink", work.text), ("Brink, snapshot", snapshot)):
            first = median_run(partial(self.run, task, graph, direction, sources[0]))
            yield Result(task, work.name, program, search, json_of(first)["build_seconds"],
                         first.seconds, first.peak_bytes)

    def graph500(self, scale: int, roots: int) -> Result:
        fields = json_of(self.run("graph500", "--scale", scale, "--roots", roots))
        return Result("graph500", f"kronecker:{scale}", "Brink", fields["bfs_median_time"],
                      fields["construction_time"])


@dataclass(frozen=True)
class Gap:
    machine: Machine
    folder: Path

    def run(self, program: str, *words: object) -> Finished:
        return self.machine.run([self.folder / program, *words])

    def serialise(self, work: Workload) -> Path:
        weighted = work.text.suffix == ".wel"
        built = work.text.with_suffix(".wsg" if weighted else ".sg")
        self.run("converter", "-f", work.text, *["-s"] * (not work.directed), *["-w"] * weighted,
                 "-b", built)
        return built

    def measure(self, task: str, work: Workload, built: Path) -> Result:
        def time(program: str, *words: object) -> float:
            finished = self.run(program, "-f", built, *words)
            return statistics.median(numbers_after("Trial Time", finished))

        def times(program: str, *words: object) -> list[float]:
            return [time(program, "-r", source, *words) for source in work.sources]

        if task == "bfs":
            first = median_run(partial(self.run, "bfs", "-f", work.text, "-n1", "-r",
                                       work.sources[0], *["-s"] * (not work.directed)))
            return Result(task, work.name, "GAP", statistics.median(times("bfs", "-n3")),
                          sum(numbers_after("Build Time", first)), first.seconds, first.peak_bytes)
        if task == "sssp":
            delta = min((1, 2, 4, 16, 64, 256, 1024, 4096),
                        key=lambda delta: time("sssp", "-n1", "-r", work.sources[0], "-d", delta))
            search = statistics.median(times("sssp", "-n1", "-d", delta))
        elif task == "betweenness":
            search = statistics.mean(times("bc", "-n1"))
        elif task == "components":
            search = time("cc", "-n5")
        else:
            search = time("pr", "-n3", "-i", 1000, "-t", PAGERANK_TOLERANCE)
        return Result(task, work.name, "GAP", search)


def pasgal(machine: Machine, program: Path, work: Workload, gap_graph: Path) -> Result:
    """Its binary format is GAP's rows behind another header."""
    rows = gap_graph.with_suffix(".bin")
    with gap_graph.open("rb") as source, rows.open("wb") as target:
        _, arcs, vertices = struct.unpack("<?qq", source.read(17))
        size = 24 + 8 * (vertices + 1) + 4 * arcs
        target.write(struct.pack("<qqq", vertices, arcs, size))
        shutil.copyfileobj(source, target)
        target.truncate(size)
    runs = (machine.run([program, "-i", rows, *["-s"] * (not work.directed), "-r", source])
            for source in work.sources[:5])
    return Result("bfs", work.name, "PASGAL",
                  statistics.median(numbers_after("Average time", run)[0] for run in runs))


def fugaku(machine: Machine, program: Path, scale: int, roots: int) -> Result:
    """It makes its own graph, and is fastest with one thread a rank."""
    finished = machine.run([program, scale, "-A", "-C", "-n", roots], machine.cores)
    return Result("graph500", f"kronecker:{scale}", "Fugaku code",
                  numbers_after("median_time", finished)[0],
                  numbers_after("construction_time", finished)[0])
