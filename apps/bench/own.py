"""How to ask Brink for each task, at its default settings."""

import json
import shutil
import statistics
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

from launch import Finished, Machine, median_run
from workload import PAGERANK_TOLERANCE, Result, Workload


def json_of(finished: Finished) -> Any:
    return json.loads(finished.output.splitlines()[0])


@dataclass(frozen=True)
class Brink:
    machine: Machine
    path: Path
    ranks: int

    def run(self, *words: object) -> Finished:
        return self.machine.run([self.path, *words, "--json"], self.ranks)

    def draw_sources(self, graph: object, count: int) -> tuple[bool, list[str]]:
        """Also says whether the graph is directed."""
        summary = json_of(self.run("bfs", graph, "--random-sources", count))
        return summary["graph"]["directed"], [search["source"] for search in summary["searches"]]

    def list_edges(self, graph: str, weighted: bool) -> Path:
        text = self.machine.scratch / ("graph.wel" if weighted else "graph.el")
        listed = self.machine.scratch / "listed.el"
        self.run("convert", graph, "--output", listed, *["--no-weights"] * (not weighted))
        # GAP stops in silence at a comment.
        with listed.open("rb") as lines, text.open("wb") as bare:
            while (line := lines.readline()).startswith((b"#", b"%")):
                continue
            bare.write(line)
            shutil.copyfileobj(lines, bare)
        listed.unlink()
        return text

    def measure(self, task: str, work: Workload) -> Result:
        def summary(*words: str) -> Any:
            return json_of(self.run(task, work.given, *direction_of(work), *words))

        sources = [f"--source={source}" for source in work.sources]
        if task in ("bfs", "sssp"):
            run = summary(*sources)
            seconds = statistics.median(found["seconds"] for found in run["searches"])
        elif task == "betweenness":
            run = summary(*sources)
            seconds = run["seconds"] / len(sources)
        else:
            options = [f"--tolerance={PAGERANK_TOLERANCE}"] * (task == "pagerank")
            run = sorted((summary(*options) for _ in range(3)), key=itemgetter("seconds"))[1]
            seconds = run["seconds"]
        return Result(task, work.name, "Brink", seconds, cells=run.get("cells_seconds"))

    def first_answer(self, work: Workload, from_snapshot: bool) -> Result:
        graph = work.scratch / "graph.brink" if from_snapshot else work.given
        if from_snapshot:
            self.run("convert", work.given, *direction_of(work), "--output", graph)
        first = median_run(
            lambda: self.run("bfs", graph, *direction_of(work), f"--source={work.sources[0]}"))
        return Result("load", work.name, "Brink, snapshot" if from_snapshot else "Brink",
                      first.seconds, json_of(first)["build_seconds"], first.peak_bytes)

    def graph500(self, scale: int, roots: int) -> Result:
        fields = json_of(self.run("graph500", "--scale", scale, "--roots", roots))
        return Result("graph500", f"kronecker:{scale}", "Brink", fields["bfs_median_time"],
                      fields["construction_time"])


def direction_of(work: Workload) -> list[str]:
    """GAP's own files say it."""
    if work.given == work.rows:
        return []
    return ["--directed" if work.directed else "--undirected"]
