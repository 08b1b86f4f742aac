"""What tests of real processes share."""

import os
import shutil
import socket
import time

import pytest

PATIENCE = 90
"""Seconds. Only a test that fails waits this long."""


def eventually(check):
    """Ask until the answer is true, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := check()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)
    return answer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name, *folders):
    """Its path. Without it the test is skipped or, in CI, fails."""
    if found := shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]])):
        return found
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} isn't installed")
