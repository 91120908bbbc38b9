"""Long jobs survive being killed. BRINK_KILLS sets how often each command is."""

import contextlib
import os
import random
import re
import signal
import time
from pathlib import Path

from harness import BrinkTest, rank_processes

JOBS = {"betweenness": "road:11", "closeness": "road:13"}


def catches(process, number):
    mask = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process}/status").read_text())[1]
    return int(mask, 16) >> (number - 1) & 1


class Checkpoints(BrinkTest):
    def kill_after_a_save(self, draw, arguments, seconds):
        """Tries again, sooner, if the job ends first."""
        for attempt in range(10):
            job = self.start(draw.choice([1, 2]), *arguments, "--checkpoint-every=0.01")
            self.wait_for(job, "done")
            with contextlib.suppress(ProcessLookupError, FileNotFoundError, IndexError):
                victim = draw.choice(rank_processes(job.pid))
                time.sleep(draw.uniform(0, seconds / 2**attempt))
                os.kill(victim, signal.SIGKILL)
            job.communicate(timeout=60)
            if (self.folder / "out.csv.checkpoint").exists():
                return
        self.fail("the job always ended before it was killed")

    def test_killed_at_random_moments(self):
        draw = random.Random(6)
        for name, graph in JOBS.items():
            seconds = self.summary(2, name, graph, "--output=whole.csv")["seconds"]
            expected = self.rows("whole.csv")
            arguments = [name, graph, "--output=out.csv", "--resume"]
            for _ in range(int(os.environ.get("BRINK_KILLS", 4))):
                self.kill_after_a_save(draw, arguments, seconds)
                done = self.run_brink(draw.choice([1, 2, 3]), *arguments)
                self.assertIn("resuming", done.stderr)
                self.assert_same_table(expected)
                self.assertFalse((self.folder / "out.csv.checkpoint").exists())

    def test_a_signal_to_the_launcher_saves_within_a_sweep(self):
        """On a few cores, a sweep here takes far longer than the launcher waits before it kills."""
        for ranks, number in ((1, signal.SIGTERM), (3, signal.SIGTERM), (3, signal.SIGINT)):
            job = self.start(ranks, "closeness", "road:18", "--random-sources=100000",
                             "--output=out.csv")
            self.wait_until_ranks_catch(job, ranks, signal.SIGINT)
            job.send_signal(number)
            self.assertIn("stopped with", job.communicate(timeout=60)[1], (ranks, number))
            self.assertNotEqual(job.returncode, 0)
            checkpoint = self.folder / "out.csv.checkpoint"
            self.assertEqual(checkpoint.stat().st_size, 8 * (6 + 3 * 2**18))
            checkpoint.unlink()

    def wait_until_ranks_catch(self, job, ranks, number):
        """Only under a launcher. Alone, MPI may load a library that catches signals itself."""
        while job.poll() is None:
            with contextlib.suppress(FileNotFoundError):
                found = rank_processes(job.pid)
                if len(found) == ranks and all(catches(rank, number) for rank in found):
                    return
            time.sleep(0.02)
        self.fail("the job ended first")

    def test_a_stopped_job_resumes_to_the_same_table(self):
        for name, graph in JOBS.items():
            expected = self.table(0, name, graph)
            arguments = [name, graph, "--output=out.csv"]
            job = self.start(0, *arguments, "--checkpoint-every=0")
            self.wait_for(job, "saved in")
            job.send_signal(signal.SIGINT)
            self.assertIn("stopped with", job.communicate(timeout=60)[1])
            self.assertIn("resuming", self.run_brink(3, *arguments, "--resume").stderr)
            self.assert_same_table(expected)

    def test_signals_and_refusals(self):
        arguments = ["betweenness", "road:15", "--checkpoint=saved"]
        job = self.start(0, *arguments, "--resume")
        self.wait_for(job, "afresh")
        job.send_signal(signal.SIGUSR1)
        self.wait_for(job, "saved in saved")
        job.send_signal(signal.SIGTERM)
        self.assertIn("stopped with", job.communicate(timeout=60)[1])
        self.assertEqual(job.returncode, 1)

        self.assert_refused(2, arguments, "--resume")
        self.assert_refused(2, [*arguments, "--resume", "--source=1"], "other sources")
        self.assert_refused(2, ["closeness", *arguments[1:], "--resume"], "another command")
        self.assert_refused(2, ["betweenness", "road:15:2", arguments[2], "--resume"],
                            "another graph")
        saved = self.folder / "saved"
        saved.write_bytes(saved.read_bytes()[:-2] + b"\x55\x55")
        self.assert_refused(3, [*arguments, "--resume"], "checksum")
