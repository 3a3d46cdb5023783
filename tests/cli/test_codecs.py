"""What a video says about itself is true, and the encoders' libraries are kept in view."""

import os
import re
import subprocess
from itertools import dropwhile
from pathlib import Path

import numpy as np
import pytest

from support import IS_SANITIZED, PROGRAM, blocks, pixels, probe, run, seam, toy, video_frames

BUILD = Path(PROGRAM).parents[1]
TINY = ["render", "plasma", "--size", "64x64", "--duration", 0.1]
preloads = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer must be the first library")


def with_fault(fault):
    return {
        **os.environ,
        "FAULT": fault,
        "LD_PRELOAD": BUILD / "tests/faulty_codec.so",
        "VIDEO_MODULE": BUILD / "src/encode/shaderpress-video.so",
    }


def trace(path):
    """The header fields in the container, and those in the first packet."""
    command = f"ffmpeg -i {path} -c copy -bsf:v trace_headers -frames:v 1 -f null -".split()
    text = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    parts = text.split("] Packet:")[:2]
    return [re.findall(r"\] \d+ +(\S+) +[01]+ = (\d+)", part) for part in parts]


@pytest.mark.parametrize("look", ["plasma", "riso"])
@pytest.mark.parametrize("name", ["x.mp4", "x.webm"])
def test_the_av1_header_is_the_streams_own(look, name):
    run("render", look, *TINY[2:], "--codec", "av1", "-o", name)
    container, stream = (
        list(dropwhile(lambda field: field[0] != "seq_profile", fields)) for fields in trace(name)
    )
    assert len(container) > 30 and stream[: len(container)] == container


def noise():
    return toy("fract(sin(dot(p + t * 31., vec2(12.9898, 78.233))) * 43758.5453)")


def test_the_h264_level_allows_the_bit_rate():
    # High profile's limits in kbit/s. 320x180 at 30 fps alone would be level 1.3.
    limits = {13: 960, 20: 2500, 21: 5000, 30: 12500, 31: 17500, 32: 25000, 41: 62500}
    run("render", noise(), "--size", "320x180", "--duration", 1, "--loop", "none", "-o", "x.mp4")
    stream = probe("x.mp4")
    level = min(level for level, limit in limits.items() if limit * 1000 >= int(stream["bit_rate"]))
    assert stream["level"] == level > 13
    assert ("level_idc", str(level)) in trace("x.mp4")[0]
    assert Path("x.mp4").read_bytes().partition(b"avcC")[2][3] == level
    assert len(list(video_frames("x.mp4"))) == 30


@pytest.mark.parametrize("name, codec", [("x.mp4", "h264"), ("x.webm", "vp9"), ("x.webm", "av1")])
def test_a_faint_gradient_has_no_bands(name, codec):
    job = ["render", "mesh", "--colors", "#05060a,#0b1020,#101830", "--size", "960x540"]
    job += ["--duration", 1, "--loop", "auto"]
    run(*job, "--codec", codec, "-o", name)
    run(*job, "-o", "%02d.png", "--shard", "17/30")
    decoded = list(video_frames(name))
    # Bands are errors that a block's mean does not even out. Plain rounding leaves 0.6.
    assert np.std(blocks(decoded[16]) - blocks(pixels("16.png")), axis=(0, 1)).mean() < 0.48
    assert seam(decoded) < 2


@preloads
def test_a_setting_that_x264_refuses_is_an_error():
    said = run(*TINY, "-o", "x.mp4", status=1, env=with_fault("dct-decimate")).stderr
    assert "libx264" in said and "dct-decimate" in said
    assert not Path("x.mp4").exists()


@preloads
@pytest.mark.parametrize(
    "library, name", [("x264", "x.mp4"), ("vpx", "x.webm"), ("aom", "x.avif"), ("svt", "x.webm")]
)
def test_the_fingerprint_has_each_encoders_version(library, name):
    def tools(fault):
        run(*TINY, "-o", name, "--force", env=with_fault(fault))
        return re.search(rb"shaderpress:\w+:(\w{8})", Path(name).read_bytes()[-200:])[1]

    assert tools("none") == tools("none") != tools(library)
