"""Runs a program on a fixed set of cores, and measures its time and memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PEAK_MEMORY = Path(__file__).resolve().with_name("peak_memory.py")


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_bytes: int  # Summed over the ranks.


def median_run(run: Callable[[], Finished]) -> Finished:
    return sorted((run() for _ in range(3)), key=lambda finished: finished.seconds)[1]


@dataclass(frozen=True)
class Machine:
    cores: int
    scratch: Path

    def run(self, words: list[object], ranks: int = 0, threads: int = 0) -> Finished:
        """With 0 ranks, runs without MPI. With 0 threads, the ranks share all the cores out."""
        threads = threads or self.cores // max(ranks, 1)
        environment = os.environ | {
            "OMP_NUM_THREADS": str(threads),
            "PARLAY_NUM_THREADS": str(threads),
            "OMP_PROC_BIND": "close",
            "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        }
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[: self.cores]))
        launcher = ["taskset", "--cpu-list", allowed]
        if ranks:
            launcher += ["mpirun", "-n", str(ranks), "--use-hwthread-cpus", "--bind-to", "hwthread",
                         "--map-by", f"slot:PE={threads}"]
        with tempfile.NamedTemporaryFile("r") as peaks:
            measured = [sys.executable, "-IS", str(PEAK_MEMORY), peaks.name, *map(str, words)]
            start = time.perf_counter()
            done = subprocess.run(launcher + measured, env=environment, cwd=self.scratch, text=True,
                                  capture_output=True)
            seconds = time.perf_counter() - start
            if done.returncode != 0:
                sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
            return Finished(done.stdout + done.stderr, seconds, sum(map(int, peaks)))
