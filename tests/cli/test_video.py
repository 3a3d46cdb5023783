"""MP4 and WebM in each codec, read back by ffprobe and ffmpeg."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import PROGRAM, probe, psnr, refused, run, seam, video_frames

KINDS = [("x.mp4", "h264"), ("x.mp4", "av1"), ("x.webm", "vp9"), ("x.webm", "av1")]
CODECS = [("x.mp4", "h264"), ("x.webm", "vp9"), ("x.webm", "av1")]


def true_frames(look, width, height, *options):
    command = ["render", look, "--size", f"{width}x{height}", "--loop", "auto", *options]
    data = run(*command, "-o", "-", "--format", "rgba", text=False).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 4)[..., :3]


def key_frames(path):
    command = ["ffprobe", "-v", "error", "-show_entries", "packet=flags", "-of", "csv=p=0", path]
    return [i for i, flags in enumerate(subprocess.check_output(command).split()) if b"K" in flags]


def box_names(data):
    place = 0
    while place < len(data):
        size, name = struct.unpack_from(">I4s", data, place)
        yield name
        place += size
    assert place == len(data)


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("name, codec", KINDS)
def test_tags_and_timing(look, name, codec):
    options = ["--size", "131x75", "--duration", 0.7, "--fps", 29.97, "--codec", codec]
    assert run("render", look, *options, "-o", name, "--quiet").stderr == ""
    stream = probe(name)
    assert (stream["codec_name"], stream["width"], stream["height"]) == (codec, 130, 74)
    tags = [stream[f"color_{tag}"] for tag in ("range", "space", "primaries", "transfer")]
    assert tags == ["pc", "bt709", "bt709", "iec61966-2-1"]
    is_deep = codec == "av1" and look == "plasma"
    assert stream["pix_fmt"].replace("yuvj", "yuv") == ("yuv420p10le" if is_deep else "yuv420p")
    assert stream["nb_read_packets"] == "21"
    assert len(list(video_frames(name))) == 21
    assert float(stream["format"]["duration"]) == pytest.approx(21 / 29.97, abs=0.001)
    assert float(stream["start_time"]) == 0
    assert key_frames(name) == [0]


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("name, codec", CODECS)
@pytest.mark.parametrize("frames", [1, 2, 5])
def test_the_shortest_loops_keep_every_frame(look, name, codec, frames):
    options = ["--size", "64x64", "--duration", frames, "--fps", 1, "--codec", codec]
    run("render", look, *options, "-o", name)
    assert len(list(video_frames(name))) == frames


@pytest.mark.parametrize("name, codec", KINDS)
def test_the_smallest_size(name, codec):
    run("render", "plasma", "--size", "2x2", "--duration", 0.1, "--codec", codec, "-o", name)
    assert [frame.shape for frame in video_frames(name)] == [(2, 2, 3)] * 3
    assert "2 pixels" in refused("render", "plasma", "--size", "1x8", "-o", name)


@pytest.mark.parametrize(
    "look, name, codec, least_db",
    [
        ("riso", "x.mp4", "h264", 36),
        ("riso", "x.webm", "vp9", 39),
        ("riso", "x.webm", "av1", 46),
        ("plasma", "x.mp4", "h264", 39),
        ("plasma", "x.webm", "vp9", 39),
        ("plasma", "x.webm", "av1", 39),
    ],
)
def test_the_picture_survives(look, name, codec, least_db):
    options = ["--duration", 0.5, "--set", "cell=4" if look == "riso" else "grain=0"]
    run("render", look, "--size", "320x180", *options, "--codec", codec, "-o", name)
    assert psnr(list(video_frames(name)), true_frames(look, 320, 180, *options)) > least_db


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("name", ["x.mp4", "x.webm"])
def test_a_loop_does_not_pop_at_the_wrap(look, name):
    run("render", look, "--size", "480x270", "--dpr", 2, "--duration", 2, "-o", name)
    assert seam(video_frames(name)) < 1.7


# These reach every kind of partition, raw macroblocks, and key frames in and out of turn.
@pytest.mark.parametrize(
    "width, height, options",
    [
        (16, 16, "--set cell=2"),
        (203, 121, "--set cell=2"),
        (200, 122, "--set cell=4 --set speed=1 --dither blue-noise"),
        (330, 190, "--set cell=6 --pointer orbit --dither bayer"),
        (330, 190, "--set cell=20 --set speed=1"),
        (64, 36, "--duration 12 --fps 4 --loop none"),
        (160, 90, "--set cell=2 --set speed=1.2 --set zoom=8 --loop pingpong"),
        (320, 180, "--set cell=2 --set speed=2 --set zoom=20 --colors #000,#00f,#f00,#0f0,#fff"),
    ],
)
def test_h264_has_the_right_ink_in_every_cell_of_every_frame(width, height, options):
    options = ["--duration", 0.8, *options.split()]
    run("render", "riso", "--size", f"{width}x{height}", *options, "-o", "x.mp4")
    truth = true_frames("riso", width, height, *options)[:, : height & ~1, : width & ~1]
    # Any two inks differ by over 140 in some channel.
    assert np.abs(np.array(list(video_frames("x.mp4")), int) - truth).max() < 40


def test_an_h264_ink_loop_ends_on_the_pixels_of_its_first_frame():
    options = ["--duration", 2, "--set", "cell=4"]
    run("render", "riso", "--size", "320x176", *options, "-o", "x.mp4")
    truth, frames = true_frames("riso", 320, 176, *options), list(video_frames("x.mp4"))

    def changed_blocks(first, last):
        return (first != last).reshape(22, 8, 40, 8, 3).any(axis=(1, 3, 4))

    assert changed_blocks(truth[0], truth[30]).mean() > 0.1
    assert (changed_blocks(frames[0], frames[-1]) == changed_blocks(truth[0], truth[-1])).all()


# Only every third frame is shaded, unless blends of those would show.
@pytest.mark.parametrize("look, speed", [("plasma", 0.05), ("plasma", 2), ("ribbons", 1)])
def test_no_frame_of_a_smooth_look_is_worse_for_being_blended(look, speed):
    options = ["--duration", 1, "--set", f"speed={speed}", "--set", "grain=0"]
    truth = true_frames(look, 320, 180, *options)
    decibels = {}
    # These have the same quantizers, but above 80 every frame is shaded.
    for quality in (80, 81):
        run("render", look, "--size", "320x180", *options, "--quality", quality, "-o", "x.mp4")
        decibels[quality] = np.array([psnr(*pair) for pair in zip(video_frames("x.mp4"), truth)])
    assert (decibels[80] > decibels[81] - 0.3).all()


def test_blended_frames_do_not_depend_on_what_else_is_written():
    options = ["render", "plasma", "--size", "96x54", "--duration", 0.6]
    run(*options, "-o", "x.mp4", "-o", "f%d.png", "-o", "x.webm")
    for name in ("x.mp4", "x.webm", "f%d.png"):
        run(*options, "-o", "alone" + name)
    for name in ("x.mp4", "x.webm", "f5.png"):
        assert Path(name).read_bytes() == Path("alone" + name).read_bytes()


@pytest.mark.parametrize("cell", [2, 6])
def test_h264_of_cells_across_blocks_beats_a_plain_encode(cell):
    options = ["--duration", 2, "--seed", 5, "--set", f"cell={cell}"]
    run("render", "riso", "--size", "640x360", *options, "-o", "x.mp4")
    truth = true_frames("riso", 640, 360, *options)
    raw = "ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 640x360 -r 30 -i - -sws_flags area"
    subprocess.run(f"{raw} -pix_fmt yuv420p plain.mp4".split(), input=truth.tobytes(), check=True)
    ours, plain = list(video_frames("x.mp4")), list(video_frames("plain.mp4"))
    assert os.path.getsize("x.mp4") < 0.85 * os.path.getsize("plain.mp4")
    assert psnr(ours, truth) > psnr(plain, truth) and seam(ours) < 1.7


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("quality", [0, 100])
def test_h264_plays_everywhere_at_any_quality(look, quality):
    options = ["--size", "960x540", "--dpr", 2, "--duration", 0.1, "--quality", quality]
    run("render", look, *options, "-o", "x.mp4")
    stream = probe("x.mp4")
    assert (stream["profile"], stream["pix_fmt"]) == ("High", "yuvj420p")
    assert stream["level"] == (40 if int(stream["bit_rate"]) <= 25e6 else 41)


@pytest.mark.parametrize("options", [["--size", "4112x2304"], ["--size", "3840x2160", "--fps", 60]])
def test_h264_beyond_level_5_1_must_be_asked_for(options):
    options = ["render", "riso", *options, "--duration", 0.03, "-o", "x.mp4"]
    assert "--codec h264" in refused(*options)
    run(*options, "--codec", "h264")
    assert probe("x.mp4")["level"] > 51


@pytest.mark.parametrize("look", ["riso", "mesh"])
@pytest.mark.parametrize("color", ["00d4a0", "ffe800", "0078bf"])
def test_ffmpeg_reads_y4m_in_the_right_colours(look, color):
    job = ["--size", "32x18", "--duration", 0.1, "--colors", f"{color},{color}"]
    run("render", look, *job, "-o", "x.y4m")
    assert np.abs(np.array(list(video_frames("x.y4m")), int) - [*bytes.fromhex(color)]).max() <= 2


def test_alpha_video_leaves_moving_grain_out():
    job = ["render", "plasma", "--size", "96x54", "--duration", 0.2, "--alpha"]
    run(*job, "-o", "grainy.webm", "--set", "grain=0.1")
    run(*job, "-o", "clean.webm", "--set", "grain=0")
    assert np.array_equal(list(video_frames("grainy.webm")), list(video_frames("clean.webm")))


@pytest.mark.parametrize("codec", ["h264", "av1"])
def test_mp4_starts_fast(codec):
    run("render", "plasma", "--size", "64x36", "--duration", 0.2, "--codec", codec, "-o", "x.mp4")
    names = list(box_names(Path("x.mp4").read_bytes()))
    assert names.index(b"moov") < names.index(b"mdat")


def test_the_webm_segment_reaches_the_end_of_the_file():
    run("render", "riso", "--size", "64x36", "--duration", 0.2, "-o", "x.webm")
    _, _, segment = Path("x.webm").read_bytes().partition(bytes.fromhex("18538067"))
    assert int.from_bytes(segment[1:8], "big") == len(segment) - 8


@pytest.mark.parametrize(
    "look, name", [("plasma", "x.mp4"), ("plasma", "x.webm"), ("riso", "x.mp4")]
)
def test_only_a_video_that_does_not_loop_has_more_key_frames(look, name):
    options = ["render", look, "--size", "64x36", "--duration", 30, "--fps", 10, "-o", name]
    run(*options)
    assert key_frames(name) == [0]
    run(*options, "--loop", "none")
    assert len(key_frames(name)) == 3


# AV1 codes inks all but exactly at every quality, so its size hardly moves.
@pytest.mark.parametrize(
    "look, name, codec",
    [("plasma", *kind) for kind in CODECS] + [("riso", *kind) for kind in CODECS[:2]],
)
def test_size_grows_with_quality(look, name, codec):
    sizes = []
    for quality in (0, 50, 75, 100):
        options = ["--size", "96x54", "--dpr", 2, "--duration", 0.3, "--quality", quality]
        run("render", look, *options, "--codec", codec, "-o", name)
        sizes.append(os.path.getsize(name))
    assert sizes == sorted(set(sizes))


# The larger frames are converted to Y'CbCr in parts, whose number follows the cores.
@pytest.mark.parametrize(
    "look, name, codec, size",
    [
        (look, *kind, "528x200")
        for look in ("riso", "plasma")
        for kind in CODECS + [("x.webp", "vp9"), ("x.gif", "vp9")]
    ]
    + [(look, "x.mp4", "h264", "800x450") for look in ("riso", "plasma", "contours")],
)
def test_bytes_do_not_depend_on_the_cores(look, name, codec, size):
    options = ["render", look, "--size", size, "--duration", 0.4, "--fps", 25]
    options += ["--codec", codec]
    run(*options, "-o", name)
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    subprocess.run([*one_core, PROGRAM, *map(str, options), "-q", "-o", "one" + name], check=True)
    assert Path(name).read_bytes() == Path("one" + name).read_bytes()


@pytest.mark.parametrize(
    "options, message",
    [
        (["-o", "x.mp4", "--codec", "vp9"], "h264 or av1"),
        (["-o", "x.webm", "--codec", "h264"], "vp9 or av1"),
        (["-o", "x.webm", "--codec", "av1", "--alpha"], "--codec vp9"),
    ],
)
def test_a_container_refuses_what_it_cannot_hold(options, message):
    assert message in refused("render", "riso", *options)


def test_without_the_video_module_only_video_fails():
    shutil.copy(PROGRAM, "alone")
    command = ["./alone", "render", "riso", "--size", "64x36", "-o"]
    done = subprocess.run([*command, "x.mp4"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "libavformat" in done.stderr
    subprocess.run([*command, "x.png"], check=True)
