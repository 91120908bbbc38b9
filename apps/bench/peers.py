"""How to ask each peer for the same work, at its best settings."""

import re
import statistics
from collections.abc import Callable
from functools import cache
from pathlib import Path

from launch import Finished, Machine, median_run
from workload import PAGERANK_TOLERANCE, Result, Workload, median_of_three

# Takes the machine, the peer's program and the workload. None is for a graph that it cannot take.
Measure = Callable[[Machine, Path, Workload], float | None]


def numbers_after(label: str, finished: Finished) -> list[float]:
    return [float(number) for number in re.findall(label + r":\s+(\S+)", finished.output)]


def trial(machine: Machine, program: Path, work: Workload, *words: object) -> float:
    """The median of a program that has GAP's options."""
    finished = machine.run([program, "-f", work.rows, *words])
    return statistics.median(numbers_after("Trial Time", finished))


def best_delta(time: Callable[[int], float]) -> int:
    """Walks downhill among the powers of two, first in long strides."""
    time = cache(time)
    delta = 64
    for stride in (8, 2):
        while (best := min(delta, max(delta // stride, 1), delta * stride, key=time)) != delta:
            delta = best
    return delta


def gap_bfs(machine: Machine, program: Path, work: Workload) -> float:
    return statistics.median(trial(machine, program, work, "-n3", "-r", s) for s in work.sources)


def delta_stepping(machine: Machine, program: Path, work: Workload) -> float:
    """GAP's or Wasp's."""
    def time(source: str, delta: int, trials: int) -> float:
        return trial(machine, program, work, "-n", trials, "-r", source, "-d", delta)

    delta = best_delta(lambda delta: time(work.sources[0], delta, 1))
    return statistics.median(time(source, delta, 3) for source in work.sources)


def gap_betweenness(machine: Machine, program: Path, work: Workload) -> float:
    return statistics.mean(trial(machine, program, work, "-n1", "-r", s) for s in work.sources)


def gap_components(machine: Machine, program: Path, work: Workload) -> float:
    return median_of_three(lambda: trial(machine, program, work, "-n1"))


def gap_pagerank(machine: Machine, program: Path, work: Workload) -> float:
    return median_of_three(
        lambda: trial(machine, program, work, "-n1", "-i", 1000, "-t", PAGERANK_TOLERANCE))


def pasgal(machine: Machine, program: Path, work: Workload, *words: object) -> Finished:
    return machine.run([program, "-i", work.pasgal_file, *["-s"] * (not work.directed), *words])


def pasgal_bfs(machine: Machine, program: Path, work: Workload) -> float:
    runs = (pasgal(machine, program, work, "-r", source) for source in work.sources[:5])
    return statistics.median(numbers_after("Average time", run)[0] for run in runs)


def pasgal_kcore(machine: Machine, program: Path, work: Workload) -> float | None:
    """It would merge opposite arcs, which count twice in Brink's cores."""
    if work.directed:
        return None
    return median_of_three(lambda: numbers_after("Warmup Round", pasgal(machine, program, work))[0])


def ecl_components(machine: Machine, program: Path, work: Workload) -> float | None:
    if work.directed:
        return None
    return median_of_three(
        lambda: numbers_after("compute time", machine.run([program, work.ecl_file]))[0])


GAP_PROGRAMS: dict[str, tuple[str, Measure]] = {
    "bfs": ("bfs", gap_bfs), "sssp": ("sssp", delta_stepping), "components": ("cc", gap_components),
    "pagerank": ("pr", gap_pagerank), "betweenness": ("bc", gap_betweenness)}

# By option: the peer's name, its task, and how to measure it.
SINGLE_PROGRAMS: dict[str, tuple[str, str, Measure]] = {
    "wasp": ("Wasp", "sssp", delta_stepping), "pasgal": ("PASGAL", "bfs", pasgal_bfs),
    "pasgal_kcore": ("PASGAL", "kcore", pasgal_kcore),
    "ecl_cc": ("ECL-CC", "components", ecl_components)}


def serialise(machine: Machine, gap: Path, text: Path, directed: bool) -> Path:
    weighted = text.suffix == ".wel"
    rows = text.with_suffix(".wsg" if weighted else ".sg")
    machine.run([gap / "converter", "-f", text, *["-s"] * (not directed), *["-w"] * weighted,
                 "-b", rows])
    return rows


def gap_first_answer(machine: Machine, gap: Path, work: Workload) -> Result:
    first = median_run(lambda: machine.run([gap / "bfs", "-f", work.given, "-n1", "-r",
                                            work.sources[0], *["-s"] * (not work.directed)]))
    return Result("load", work.name, "GAP", first.seconds, sum(numbers_after("Build Time", first)),
                  first.peak_bytes)


def fugaku(machine: Machine, program: Path, scale: int, roots: int) -> Result:
    """It makes its own graph, and is fastest with one thread a rank."""
    finished = machine.run([program, scale, "-A", "-C", "-n", roots], machine.cores)
    return Result("graph500", f"kronecker:{scale}", "Fugaku code",
                  numbers_after("median_time", finished)[0],
                  numbers_after("construction_time", finished)[0])
