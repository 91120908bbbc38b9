#!/usr/bin/env python3
"""Runs Brink and built peers in turn, on the same graphs, sources and cores."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import report
from launch import Machine
from programs import Brink, Gap, Result, fugaku, pasgal

TASKS = ["bfs", "sssp", "components", "betweenness", "pagerank", "graph500"]


def full_path(text: str) -> Path:
    return Path(text).resolve()


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+", help="generators, or files with integer ids")
    parser.add_argument("--brink", type=full_path, default="build/bin/brink")
    parser.add_argument("--gap", type=full_path, help="the folder of GAP's programs")
    parser.add_argument("--pasgal", type=full_path, help="PASGAL's bfs; needs --gap")
    parser.add_argument("--fugaku", type=full_path, help="the Fugaku code's runnable")
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=["bfs"])
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--ranks", type=int, help="Brink's; one a core by default")
    parser.add_argument("--sources", type=int, default=15)
    parser.add_argument("--roots", type=int, default=64, help="for graph500")
    parser.add_argument("--output", type=Path, help="write OUTPUT.md and OUTPUT.svg")
    return parser.parse_args()


def compare(args: argparse.Namespace, machine: Machine, graph: str) -> Iterable[Result]:
    brink = Brink(machine, args.brink, args.ranks or machine.cores)
    gap = Gap(machine, args.gap) if args.gap else None
    for weighted in (False, True):
        tasks = [task for task in args.tasks if task != "graph500" and (task == "sssp") == weighted]
        if not tasks:
            continue
        work = brink.prepare(graph, weighted, args.sources)
        built = gap.serialise(work) if gap else None
        for task in tasks:
            yield from brink.measure(task, work)
            if gap and built:
                yield gap.measure(task, work, built)
            if args.pasgal and built and task == "bfs":
                yield pasgal(machine, args.pasgal, work, built)
    if "graph500" in args.tasks and graph.startswith("kronecker:"):
        scale = int(graph.split(":")[1])
        yield brink.graph500(scale, args.roots)
        if args.fugaku:
            yield fugaku(machine, args.fugaku, scale, args.roots)


def main() -> None:
    args = options()
    results = []
    for graph in args.graphs:
        with tempfile.TemporaryDirectory() as scratch:
            name = str(full_path(graph)) if Path(graph).exists() else graph
            for result in compare(args, Machine(args.cores, Path(scratch)), name):
                print(result, file=sys.stderr, flush=True)
                results.append(result)
    print(report.table(results), end="")
    if args.output:
        title = f"Search time as a multiple of Brink's, on {args.cores} cores"
        args.output.with_suffix(".md").write_text(report.table(results))
        args.output.with_suffix(".svg").write_text(report.chart(results, title))


if __name__ == "__main__":
    main()
