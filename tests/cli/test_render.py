"""Stills and sequences of the built-in looks."""

import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import (
    PROGRAM,
    REFERENCE,
    colors_in,
    contents,
    frames,
    pixels,
    psnr,
    refused,
    report,
    run,
    seam,
    steps,
    write,
)

INKS = {"#1b1f3b", "#ff48b0", "#f7f1e3"}


def test_riso_is_an_indexed_srgb_png_of_exact_inks():
    run("render", "riso", "-o", "new/folder/a.png", "--size", "301x171")
    with Image.open("new/folder/a.png") as image:
        assert (image.mode, image.size) == ("P", (301, 171))
        assert "srgb" in image.info
    assert colors_in(pixels("new/folder/a.png")) == INKS


@pytest.mark.parametrize(
    "dpr, cell, side",
    [(1, "auto", 2), (1.5, "auto", 2), (2, "auto", 4), (3, "auto", 4), (2, 1.5, 3)],
)
def test_cells_are_whole_and_count_from_the_top_left(dpr, cell, side):
    run("render", "riso", "-o", "a.png", "--size", "101x67", "--dpr", dpr, "--set", f"cell={cell}")
    picture = pixels("a.png")
    height, width = picture.shape[:2]
    assert (width, height) == (int(101 * dpr + 0.5), int(67 * dpr + 0.5))
    cells = picture[::side, ::side]
    assert np.array_equal(picture, cells.repeat(side, 0).repeat(side, 1)[:height, :width])
    assert (cells[:, 0:-1:2] != cells[:, 1::2]).any()


def test_the_summary_owns_up_to_trimming_and_odd_cells():
    summary = run(*"render riso -o a.mp4 --size 65x37 --duration 0.2 --set cell=3".split()).stderr
    assert "trimmed to 64x36" in summary and "odd cell" in summary and "llvmpipe" in summary


@pytest.mark.parametrize("look", ["riso", "plasma"])
def test_the_poster_is_frame_zero_whatever_else_is_written(look):
    job = ["render", look, "--size", "64x36", "--duration", "0.5"]
    run(*job, "-o", "alone.png")
    run(*job, "-o", "alone.mp4")
    run(*job, *"-o all.png -o all.mp4 -o all.webm -o f%02d.png".split())
    run(*job, "-o", "loop%02d.png", "--loop", "auto")
    files = contents()
    assert files["alone.png"] == files["all.png"] == files["f00.png"] == files["loop00.png"]
    assert files["alone.mp4"] == files["all.mp4"]
    assert "f14.png" in files and "f15.png" not in files


@pytest.mark.parametrize("command", [["render"], ["batch", "--palettes", "one.json"]])
def test_a_webp_beside_a_video_is_a_still(command):
    write("one.json", {"one": ["navy", "gold"]})
    job = [*command, "riso", "--size", "64x36"]
    run(*job, "--duration", 0.2, "-o", "poster.webp", "-o", "a.mp4")
    run(*job, "--duration", 0.2, "-o", "moving.webp", "-o", "a.gif")
    run(*job, "-o", "alone.webp")
    assert contents()["poster.webp"] == contents()["alone.webp"]
    assert Image.open("moving.webp").n_frames > 1


@pytest.mark.parametrize("name", ["y4m", "rgba", "png"])
def test_frames_in_a_pipe_loop(name):
    job = [*"render plasma --size 64x36 --duration 1 --fps 5 -o - --format".split(), name]
    usual, loop, straight = (
        run(*job, *more, text=False).stdout for more in ([], ["--loop", "auto"], ["--loop", "none"])
    )
    assert usual == loop != straight


def test_a_frame_of_a_sequence_is_the_still_for_its_time():
    sequence = frames("plasma", "--time", 2, "--duration", 1, "--fps", 4)
    assert np.array_equal(sequence[3], frames("plasma", "--time", 2.75, "--duration", 0.03)[0])


@pytest.mark.parametrize("look", ["riso --set cell=1", "plasma --set grain=0"])
@pytest.mark.parametrize("start", [7.5, 1e6])
def test_a_native_loop_has_no_seam_and_keeps_its_speed(look, start):
    job = [*look.split(), "--time", start, "--duration", 4, "--fps", 15]
    loop = frames(*job, "--loop", "auto", size=(160, 90))
    straight = np.median(steps(frames(*job, size=(160, 90))))
    assert len(loop) == 60 and seam(loop) < 1.5
    assert 0.6 * straight < steps(loop).min() and steps(loop).max() < 1.6 * straight


@pytest.mark.parametrize("look", ["riso", "plasma"])
def test_seeds_give_other_sound_compositions(look):
    stills = [frames(look, "--seed", seed, "--duration", 0.03)[0] for seed in (0, 1, 2**32 - 1)]
    assert all(still.std(axis=(0, 1)).max() > 10 and still.mean() > 40 for still in stills)
    assert psnr(stills[0], stills[1]) < 30 and psnr(stills[1], stills[2]) < 30


@pytest.mark.parametrize("time", [0, 7.5, 300])
def test_plasma_matches_its_reference(time):
    job = ["--time", time, "--duration", 0.03]
    ours = frames("plasma", "--set", "grain=0", *job, size=(1280, 720))
    reference = frames(REFERENCE / "plasma.frag", "-D", "GRAIN=0", *job, size=(1280, 720))
    assert psnr(ours, reference) > 48


def test_grain_has_its_stated_strength():
    grainy, clean = (frames("plasma", "--set", f"grain={g}", "--duration", 0.03) for g in (0.03, 0))
    assert (grainy - clean.astype(float)).std() == pytest.approx(0.03 * 255 / 12**0.5, rel=0.1)


def test_a_light_palette_stays_true_in_plasma():
    flat = frames("plasma", "--colors", ",".join(["#f4e8d0"] * 5), "--set", "grain=0", "--fps", 1)
    assert np.abs(flat - np.array([0xF4, 0xE8, 0xD0])).max() == 0


def test_built_in_looks_need_only_gles2():
    run("render", "plasma", "-o", "full.png", "--size", "96x54")
    bare = {**os.environ, "MESA_GLES_VERSION_OVERRIDE": "2.0"}
    assert "OpenGL ES 2.0" in run("doctor", env=bare).stdout
    run("render", "plasma", "-o", "bare.png", "--size", "96x54", env=bare)
    assert np.array_equal(pixels("full.png"), pixels("bare.png"))


def test_json_reports_each_output():
    found = report(*"render riso -o a.mp4 -o a.png --size 64x36 --duration 1 --fps 29.97".split())
    video, poster = found["outputs"]
    assert (video["frames"], video["loop"]["method"]) == (30, "native")
    assert video["duration"] == pytest.approx(1.001)
    assert poster["bytes"] == Path("a.png").stat().st_size and found["device"] == "llvmpipe"


def test_a_terminal_gets_a_progress_bar():
    reader, terminal = pty.openpty()
    command = [PROGRAM, *"render plasma -o - --format rgba --duration 3600".split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as child:
        shown = os.read(reader, 200).decode()
        child.terminate()
    assert "%" in shown and " left" in shown


def test_list_show_and_doctor():
    assert {"riso", "plasma"} <= {look["name"] for look in report("list")["looks"]}
    assert "vignette_floor" in run("show", "plasma").stdout
    assert [entry["color"] for entry in report("show", "riso")["colors"]][0] == "#1b1f3b"
    assert any(device.get("kind") == "software" for device in report("doctor")["devices"])
    assert "Titles and SVG: ok" in run("doctor").stdout


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("rendr riso", "did you mean 'render'"),
        ("render rizo -o a.png", "did you mean 'riso'"),
        ("render riso -o a.png --szie 9x9", "did you mean '--size'"),
        ("render riso -o a.png --set zom=1", "did you mean 'zoom'"),
        ("render riso -o a.png --set zoom=999", "outside the range"),
        ("render riso -o a.png --colors", "quote"),
        ("render riso -o a.png --colors transparent --alpha", "needs another"),
        ("render riso -o a.png --colors #0000,red", "--alpha"),
        ("render riso -o a.pgn", "did you mean 'png'"),
        ("render riso -o a.png -o ./a.png", "twice"),
        ("render riso -o f%d.png -o f3.png", "twice"),
        ("render riso -o f%d.mp4", "still format"),
        ("render riso -o - --format mp4", "pipe"),
        ("render riso", "needs an output"),
        ("render riso -o a.mp4 --format png", "extension"),
        ("render riso -o a.mp4 --shard 1/2", "something to split"),
        ("render riso -o a.png --set cel=3", "did you mean 'cell'"),
        ("render plasma -o a.png --set cell=3", "--dither"),
        ("render riso -o a.png --set cell=256 --dpr 8", "limit"),
    ],
)
def test_a_mistake_gets_one_helpful_line(arguments, message):
    said = refused(*arguments.split())
    assert message in said and said.count("\n") == 1
    assert not contents()
