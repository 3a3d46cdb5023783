"""Runs on machines that give the program few cores or little memory."""

import os
import resource
import subprocess
import time
from pathlib import Path

import pytest
from support import IS_SANITIZED, PROGRAM, contents, probe


def most_workers(cores):
    """The most worker threads that a run has at once on these cores."""
    command = [PROGRAM, "render", "plasma", "--duration", "1", "-o", "%d.png", "--force", "-q"]
    most = 0
    with subprocess.Popen(command, preexec_fn=lambda: os.sched_setaffinity(0, cores)) as program:
        while program.poll() is None:
            try:
                names = list(map(Path.read_text, Path(f"/proc/{program.pid}").glob("task/*/comm")))
            except OSError:  # a thread has just ended
                continue
            most = max(most, sum(name.startswith("pool") for name in names))
            time.sleep(0.01)
    assert program.returncode == 0
    return most


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_the_pool_follows_the_cores_that_it_may_use():
    assert 1 <= most_workers({min(os.sched_getaffinity(0))}) <= 2


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer reserves terabytes of addresses")
@pytest.mark.parametrize("megabytes", [250, 330, 370, 400, 450, 500, 600])
def test_under_an_address_limit_a_run_works_or_names_the_limit(megabytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)

    command = [PROGRAM, "render", "plasma", "--size", "320x180", "--duration", "1", "-o", "a.mp4"]
    done = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, timeout=60)
    if done.returncode == 0:
        assert probe("a.mp4")["nb_read_packets"] == "30"
    else:
        assert done.returncode == 1 and f"limited to {megabytes} MB" in done.stderr
        assert not contents()
