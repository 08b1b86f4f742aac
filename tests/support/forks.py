"""Processes that begin with Homeroom loaded, which saves the seconds that a new interpreter takes to load it."""

import atexit
import multiprocessing
import os
import subprocess
from multiprocessing import forkserver
from unittest.mock import patch

FORKS = multiprocessing.get_context("forkserver")
# Each child loads the main program again, and that is pytest's.
FORKS.set_forkserver_preload(["pytest", "tests.support.warm_up"])


class Fork:
    """A function running in a process of its own, with as much of `Popen` as the tests use."""

    def __init__(self, function, *arguments):
        # NumPy sets memory aside for each core as it loads, which would count against a server's cap.
        with patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"):
            forkserver.ensure_running()
        self._process = FORKS.Process(target=function, args=arguments)
        self._process.start()
        self.pid = self._process.pid
        # Python would wait for ever for one that a failed test has left running.
        atexit.register(self.kill)

    def kill(self):
        if self.poll() is None:
            self._process.kill()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        return self.poll()
