"""--max-size."""

import os
import re

import pytest
from support import contents, report, run

JOB = ["render", "plasma", "--size", "320x180", "--time", 3]


@pytest.mark.parametrize("name, options", [("a.mp4", ["--duration", 1]), ("a.jpg", [])])
def test_the_best_quality_that_fits_is_chosen(name, options):
    job = [*JOB, *options, "-o", name]
    budget = report(*job, "--quality", 50)["outputs"][0]["bytes"] + 20
    quality = report(*job, "--max-size", budget)["outputs"][0]["quality"]
    assert os.path.getsize(name) <= budget and list(contents()) == [name]
    assert quality >= 48 and report(*job, "--quality", quality + 1)["outputs"][0]["bytes"] > budget


@pytest.mark.parametrize("name", ["a.webm", "a.png"])
def test_an_impossible_budget_names_the_smallest_size(name):
    job = [*JOB, "--duration", 0.5, "-o", name]
    smallest = report(*job, "--quality", 0)["outputs"][0]["bytes"]
    before = contents()
    said = run(*job, "--max-size", "0.2kB", status=1).stderr
    assert 0.9 * smallest < int(re.search(r"smallest size reached was (\d+)", said)[1]) <= smallest
    assert contents() == before
