"""Under any launcher and OpenMP settings, the program runs or says why not."""

import fcntl
import json
import os
import subprocess
import termios

from harness import KNIGHT, BrinkTest, command

SEARCH = ["bfs", "kronecker:13", "--validate", "--json"]


def environment(**settings):
    """Without the choices of threads and binding that the tests otherwise run under."""
    kept = {name: value for name, value in os.environ.items()
            if not name.startswith(("OMP_", "KOKKOS_NUM")) and "binding_policy" not in name}
    return {**kept, "OMP_WAIT_POLICY": "passive", **settings}


class StartUp(BrinkTest):
    def require_threads(self):
        done = self.run_brink(0, *SEARCH, env=environment(OMP_NUM_THREADS="2"))
        if json.loads(done.stdout)["threads"] == 1:
            self.skipTest("this build has no threads")

    def test_tasks_that_mpi_did_not_join(self):
        step = environment(SLURM_STEP_NUM_TASKS="3")
        for name in ("SLURM_STEP_NUM_TASKS", "PMI_SIZE"):
            self.assert_refused(0, ["bfs", KNIGHT, "--output=out.csv"], "3 tasks", "--mpi=pmix",
                                name, env=environment(**{name: "3"}))
        self.assertEqual(list(self.folder.iterdir()), [])
        self.run_brink(0, "bfs", KNIGHT, env=environment(SLURM_NTASKS="3"))
        self.run_brink(1, "bfs", KNIGHT, env=step)

    def test_a_shell_from_srun_pty_runs_one_rank(self):
        shell = environment(SLURM_STEP_NUM_TASKS="3", SLURM_PTY_PORT="1")
        ends = os.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.run_brink(0, "bfs", KNIGHT, env=shell, start_new_session=True,
                       preexec_fn=lambda: fcntl.ioctl(ends[1], termios.TIOCSCTTY, 0))
        # The tasks of an srun within that shell have the variables, but not the terminal.
        self.assert_refused(0, ["bfs", KNIGHT], "3 tasks", env=shell, start_new_session=True)

    def test_fewer_threads_than_asked(self):
        self.require_threads()
        for ranks in (0, 3):
            for settings, threads in (({"OMP_NUM_THREADS": "4", "OMP_THREAD_LIMIT": "2"}, 2),
                                      ({"KOKKOS_NUM_THREADS": "3", "OMP_THREAD_LIMIT": "1"}, 1),
                                      ({"OMP_NUM_THREADS": "3", "OMP_MAX_ACTIVE_LEVELS": "0"}, 1),
                                      ({"OMP_NUM_THREADS": "5", "OMP_DYNAMIC": "true"}, 5)):
                done = self.run_brink(ranks, *SEARCH, env=environment(**settings))
                self.assertEqual(json.loads(done.stdout)["threads"], threads, settings)

    def test_one_rank_under_mpirun_gets_all_cores(self):
        def run(*options, **settings):
            words = command(1, *SEARCH)
            done = subprocess.run([words[0], *options, *words[1:]], env=environment(**settings),
                                  text=True, capture_output=True, timeout=120, check=True)
            return json.loads(done.stdout)["threads"], "--bind-to none" in done.stderr

        self.require_threads()
        cores = len(os.sched_getaffinity(0))
        version = subprocess.run([command(1)[0], "--version"], capture_output=True, text=True)
        if "open-mpi" not in version.stdout or run("--bind-to", "core")[0] == cores:
            self.skipTest("this needs Open MPI and two cores")
        if "OpenRTE" in version.stdout:
            self.assertEqual(run(), (cores, False))
            self.assertEqual(run(OMP_NUM_THREADS=str(cores)), (cores, False))
        for threads, advised in (run(), run(OMP_PROC_BIND="spread")):
            self.assertEqual(advised, threads < cores)
        self.assertTrue(run("--bind-to", "core", OMP_NUM_THREADS=str(cores))[1])
        self.assertEqual(run(OMP_NUM_THREADS="1"), (1, False))
