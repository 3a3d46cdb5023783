#!/usr/bin/python3
"""Time the MP4 of each preset at 960x540 and DPR 2, against a pipe of every pixel into ffmpeg.

The plain renderer cannot run a preset, so shaderpress's own raw frames stand in for it. They
come sooner than its would, since uniforms are compiled as constants. --pipe names an older build to
take them from instead.
"""

import argparse
import os
import shlex
import subprocess
import tempfile
from itertools import islice
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import measure
from measure import heading, row, support

ENCODER = "ffmpeg -v error -f rawvideo -pix_fmt rgba -s 1920x1080 -r 30 -i - -pix_fmt yuv420p"
STRIDE = 5  # frames between those that are compared


def decibels(truth, video):
    frames = islice(support.video_frames(video), 0, None, STRIDE)
    errors = [support.squared_error(*pair) for pair in zip(frames, truth, strict=True)]
    return support.decibels(np.mean(errors))


def compare(preset, options):
    """Print a row for each program, and return its ratios of time, processor time and size."""
    job = f"render {shlex.quote(preset)} --size 960x540 --dpr 2 --time 3"
    job += f" --duration {options.duration}"
    some = measure.our_frames(f"{job} --loop none --fps {30 // STRIDE}")
    truth = np.frombuffer(subprocess.check_output(some, shell=True), np.uint8)
    truth = truth.reshape(-1, 1080, 1920, 4)[..., :3]
    pipe = measure.our_frames(f"{job} --loop none", options.pipe)
    base = measure.timed(f"{pipe} | {ENCODER} base/x.mp4", "base")
    base_decibels = decibels(truth, base.files[0])
    for program in options.programs:
        command = f"{shlex.quote(program)} {job} --loop {options.loop} -q -o ours/x.mp4"
        run = measure.timed(command, "ours")
        faster = base.seconds / run.seconds
        ratios = faster, faster * base.cores / run.cores, run.size / base.size
        # A loop shows other moments than the baseline does.
        is_comparable = options.loop == "none"
        gain = f"{decibels(truth, run.files[0]) - base_decibels:+.2f}" if is_comparable else ""
        name = Path(preset).parent.name
        row(name, program, f"{run.seconds:.1f} s", *(f"{each:.2f}" for each in ratios), gain)
        yield ratios


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="+", type=os.path.abspath)
    parser.add_argument("--duration", type=int, default=4, help="in seconds")
    parser.add_argument("--loop", default="none", choices=["none", "auto"])
    parser.add_argument("--against", type=os.path.abspath, help="another build to measure too")
    parser.add_argument("--pipe", type=os.path.abspath, default=support.PROGRAM)
    options = parser.parse_args()
    options.programs = [support.PROGRAM, *filter(None, [options.against])]
    heading("Preset", "Program", "Time", "Faster", "Less CPU", "Size", "dB over baseline")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        results = [list(compare(preset, options)) for preset in options.presets]
    for program, ratios in zip(options.programs, zip(*results)):
        means = (f"{geometric_mean(column):.2f}" for column in zip(*ratios))
        row("geometric mean", program, "", *means, "")
