"""A failure on one rank ends the whole job, and leaves nothing that looks complete."""

import os
import signal
import subprocess

from harness import BrinkTest, command, rank_processes


class Failures(BrinkTest):
    def run_two_ranks(self, first, second):
        done = subprocess.run([*first, ":", *second[1:]], cwd=self.folder, text=True,
                              capture_output=True, timeout=60)
        self.assertNotEqual(done.returncode, 0)
        return done

    def test_a_killed_rank(self):
        (self.folder / "out.csv").write_text("earlier\n")
        job = self.start(2, "betweenness", "road:16", "--output=out.csv", "--checkpoint-every=0")
        self.wait_for(job, "done")
        os.kill(rank_processes(job.pid)[-1], signal.SIGKILL)
        job.communicate(timeout=60)
        self.assertNotEqual(job.returncode, 0)
        self.assertEqual((self.folder / "out.csv").read_text(), "earlier\n")

    def test_a_rank_that_cannot_see_the_input(self):
        (self.folder / "g.el").write_text("1 2\n2 3\n")
        (self.folder / "elsewhere").mkdir()
        first = command(1, "bfs", "g.el")
        done = self.run_two_ranks(first, [*first[:3], "env", "--chdir=elsewhere", *first[3:]])
        self.assertRegex(done.stderr, r"g\.el.*rank 1|rank 1.*g\.el")

    def test_a_rank_that_runs_out_of_memory(self):
        first = command(1, "bfs", "uniform:22", "--output=out.csv")
        limited = ["prlimit", f"--data={200 << 20}"]
        if subprocess.run([*limited, first[3], "bfs", "road:4"], capture_output=True).returncode:
            self.skipTest("this build cannot start under a memory limit")
        done = self.run_two_ranks(first, [*first[:3], *limited, *first[3:]])
        self.assertRegex(done.stderr, r"rank 1.*(memory|allocat)")
        self.assertFalse((self.folder / "out.csv").exists())
