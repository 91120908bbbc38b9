"""The tables and the chart of a comparison."""

import html
import math
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean

from workload import Result

ALGORITHMS = ["bfs", "sssp", "components", "pagerank", "betweenness", "kcore"]


@dataclass(frozen=True)
class Contest:
    brink: Result
    best_peer: Result

    @property
    def speedup(self) -> float:
        return self.best_peer.seconds / self.brink.seconds


def groups(results: list[Result]) -> list[list[Result]]:
    """Each begins with Brink's result."""
    return [list(group) for _, group in groupby(results, lambda row: (row.task, row.graph))]


def contests(results: list[Result]) -> list[Contest]:
    return [Contest(brink, min(others, key=lambda peer: peer.seconds))
            for brink, *others in groups(results) if others and brink.task in ALGORITHMS]


def figure(value: float | None, unit: float) -> str:
    if value is None:
        return ""
    return f"{value / unit:,.0f}" if value >= 100 * unit else f"{value / unit:.3g}"


def markdown(rows: list[list[str]], text_columns: int) -> str:
    rule = ["---"] * text_columns + ["---:"] * (len(rows[0]) - text_columns)
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n"
                   for row in [rows[0], rule, *rows[1:]])


def details(results: list[Result]) -> str:
    rows = [["task", "graph", "program", "ms", "times Brink's", "construction, s", "peak, MB"]]
    rows += [[result.task, result.graph, result.program, figure(result.seconds, 1e-3),
              figure(result.seconds / group[0].seconds, 1), figure(result.construction, 1),
              figure(result.peak_bytes, 1e6)] for group in groups(results) for result in group]
    return markdown(rows, 3)


def summary(results: list[Result]) -> str:
    """Brink's milliseconds beside the best peer's, with the geometric means and the worst case."""
    every = contests(results)
    if not every:
        return ""
    tasks = [task for task in ALGORITHMS if any(one.brink.task == task for one in every)]
    pairs = {(one.brink.graph, one.brink.task): pair(one) for one in every}
    graphs = dict.fromkeys(graph for graph, _ in pairs)
    means = [geometric_mean(one.speedup for one in every if one.brink.task == task)
             for task in tasks]
    rows = [["ms, Brink / the best peer", *tasks],
            *([graph, *(pairs.get((graph, task), "") for task in tasks)] for graph in graphs),
            ["peer over Brink, geometric mean", *(f"{mean:.2f}" for mean in means)]]
    worst = min(every, key=lambda one: one.speedup)
    return (f"{markdown(rows, 1)}\nThe mean of all {len(every)} is "
            f"{geometric_mean(one.speedup for one in every):.2f}, and Brink is behind in "
            f"{sum(one.speedup < 1 for one in every)}. The worst is {worst.speedup:.2f}, for "
            f"`{worst.brink.task}` on {worst.brink.graph}.\n")


def pair(one: Contest) -> str:
    cells = "" if one.brink.cells is None else f" (cells {figure(one.brink.cells, 1e-3)})"
    return f"{figure(one.brink.seconds, 1e-3)}{cells} / {figure(one.best_peer.seconds, 1e-3)}"


def title(cores: int) -> str:
    return f"The best peer's time over Brink's, on {cores} cores"


def chart(results: list[Result], cores: int) -> str:
    """A bar for each contest, on a logarithmic scale: to the right where Brink is faster."""
    bars = sorted(contests(results), key=lambda one: ALGORITHMS.index(one.brink.task))
    labels, level, top, step = 300, 420, 44, 16
    widest = max((abs(math.log2(one.speedup)) for one in bars), default=0)
    height = top + step * len(bars) + 10
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="750" height="{height}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="10" y="22" font-weight="bold">{html.escape(title(cores))}</text>']
    for row, one in enumerate(bars):
        y = top + row * step
        end = level + max(280 * math.log2(one.speedup) / max(widest, 2), labels - level)
        label = html.escape(f"{one.brink.task}, {one.brink.graph}, {one.best_peer.program}")
        parts += [
            f'<text x="{labels - 8}" y="{y + 10}" text-anchor="end">{label}</text>',
            f'<rect x="{min(end, level):.0f}" y="{y}" width="{abs(end - level):.0f}" height="12" '
            f'fill="{"#3b76af" if one.speedup >= 1 else "#c4552d"}"/>',
            f'<text x="{max(end, level) + 6:.0f}" y="{y + 10}">{one.speedup:.1f}</text>']
    parts.append(f'<path d="M{level} {top - 6}V{height - 8}" stroke="black"/></svg>')
    return "\n".join(parts) + "\n"


def update(page: Path, cores: int, results: list[Result]) -> None:
    """Replaces what stands between two lines "<!-- N cores -->"."""
    mark = f"<!-- {cores} cores -->\n"
    parts = page.read_text().split(mark)
    if len(parts) != 3:
        sys.exit(f"{page} needs two lines {mark.strip()}, between which the table goes")
    picture = page.with_name(f"{page.stem}-{cores}.svg")
    picture.write_text(chart(results, cores))
    parts[1] = f"\n{summary(results)}\n![{title(cores)}]({picture.name})\n\n"
    page.write_text(mark.join(parts))
