#!/usr/bin/env python3
"""Runs Brink and built peers in turn, on the same graphs, sources and cores."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import peers
import report
from launch import Machine
from own import Brink
from workload import Result, Workload


def full_path(text: str) -> Path:
    return Path(text).resolve()


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+", help="generators, files with integer ids, or GAP's "
                        ".sg files, each with a .wsg beside it for sssp")
    parser.add_argument("--brink", type=full_path, default="build/bin/brink")
    parser.add_argument("--gap", type=full_path,
                        help="the folder of GAP's programs, whose converter the other peers need")
    for option, (name, task, _) in peers.SINGLE_PROGRAMS.items():
        parser.add_argument("--" + option.replace("_", "-"), type=full_path,
                            help=f"{name}'s program for {task}")
    parser.add_argument("--fugaku", type=full_path, help="the Fugaku code's runnable")
    parser.add_argument("--tasks", nargs="+", choices=[*report.ALGORITHMS, "load", "graph500"],
                        default=report.ALGORITHMS, help="load is from a file to the first answer")
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--ranks", type=int, help="Brink's; one a core by default")
    parser.add_argument("--sources", type=int, default=15)
    parser.add_argument("--roots", type=int, default=64, help="for graph500")
    parser.add_argument("--output", type=Path, help="write OUTPUT.md and OUTPUT.svg")
    parser.add_argument("--update", type=Path, metavar="PAGE.md",
                        help="replace the page's table for this many cores, and its chart")
    args = parser.parse_args()
    if not args.gap and any(vars(args)[option] for option in peers.SINGLE_PROGRAMS):
        parser.error("the other peers' input is made by GAP's converter, so give --gap too")
    return args


def prepare(args: argparse.Namespace, brink: Brink, graph: str, weighted: bool) -> Workload:
    directed, sources = brink.draw_sources(graph, args.sources)
    if graph.endswith(".sg"):
        name = Path(graph).stem
        given = rows = Path(graph).with_suffix(".wsg" if weighted else ".sg")
    else:
        name = Path(graph).name
        given = brink.list_edges(graph, weighted)
        rows = peers.serialise(brink.machine, args.gap, given, directed) if args.gap else given
    return Workload(name, given, rows, directed, sources, brink.machine.scratch)


def measure(args: argparse.Namespace, brink: Brink, task: str, work: Workload) -> Iterable[Result]:
    if task == "load":
        yield from (brink.first_answer(work, from_snapshot) for from_snapshot in (False, True))
        if args.gap:
            yield peers.gap_first_answer(brink.machine, args.gap, work)
        return
    yield brink.measure(task, work)
    rivals = [(name, vars(args)[option], how)
              for option, (name, own_task, how) in peers.SINGLE_PROGRAMS.items()
              if own_task == task and vars(args)[option]]
    if args.gap and task in peers.GAP_PROGRAMS:
        program, how = peers.GAP_PROGRAMS[task]
        rivals.insert(0, ("GAP", args.gap / program, how))
    for name, path, how in rivals:
        if (seconds := how(brink.machine, path, work)) is not None:
            yield Result(task, work.name, name, seconds)


def compare(args: argparse.Namespace, machine: Machine, graph: str) -> Iterable[Result]:
    brink = Brink(machine, args.brink, args.ranks or machine.cores)
    for weighted in (False, True):
        tasks = [task for task in args.tasks if task != "graph500" and (task == "sssp") == weighted]
        if tasks:
            work = prepare(args, brink, graph, weighted)
            for task in tasks:
                yield from measure(args, brink, task, work)
    if "graph500" in args.tasks and graph.startswith("kronecker:"):
        scale = int(graph.split(":")[1])
        yield brink.graph500(scale, args.roots)
        if args.fugaku:
            yield peers.fugaku(machine, args.fugaku, scale, args.roots)


def main() -> None:
    args = options()
    results = []
    for graph in args.graphs:
        with tempfile.TemporaryDirectory() as scratch:
            name = str(full_path(graph)) if Path(graph).exists() else graph
            for result in compare(args, Machine(args.cores, Path(scratch)), name):
                print(result, file=sys.stderr, flush=True)
                results.append(result)
    tables = f"{report.details(results)}\n{report.summary(results)}"
    print(tables, end="")
    if args.output:
        Path(f"{args.output}.md").write_text(tables)
        Path(f"{args.output}.svg").write_text(report.chart(results, args.cores))
    if args.update:
        report.update(args.update, args.cores, results)


if __name__ == "__main__":
    main()
