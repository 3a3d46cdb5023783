"""A user's colours, background and clear side, in their own shader and in inks."""

from pathlib import Path

import numpy as np
import pytest
from PIL import ImageColor
from support import ROOT, colors_in, frames, pixels, refused, report, run, toy, write

THIRDS = {
    "left": np.s_[..., :, :32, :],
    "right": np.s_[..., :, 64:, :],
    "top": np.s_[..., :18, :, :],
    "bottom": np.s_[..., 36:, :, :],
    "center": np.s_[..., 18:36, 32:64, :],
}


def still(*job, mode="RGB"):
    run("render", *job, "--size", "96x54", "-o", "a.png")
    return pixels("a.png", mode)


@pytest.mark.parametrize("side", THIRDS)
def test_a_shader_fades_to_the_ground_on_its_clear_side(side):
    job = [toy("1, 0, .5 + .5 * sin(t)"), "--clear", side, "--background", "#123456"]
    loop = frames(*job, "--duration", 1, "--fps", 5)
    assert colors_in(loop[THIRDS[side]]) == {"#123456"}
    assert loop[..., 0].max() == 255, "the far side keeps its colour"
    assert max(np.abs(np.diff(loop.astype(int), axis=axis)).max() for axis in (1, 2)) < 30
    assert not still(*job[:3], "--alpha", mode="RGBA")[THIRDS[side]][..., 3].any()


def test_a_shader_in_inks_has_a_clear_side_of_one_ink():
    job = [toy("uv.y"), "--dither", "ign", "--colors", "navy,red,ivory", "--clear", "left"]
    assert colors_in(still(*job)[THIRDS["left"]]) == {"#000080"}
    assert colors_in(still(*job, "--background", "ivory")[THIRDS["left"]]) == {"#fffff0"}


def test_transparency_is_laid_over_the_background():
    write("a.frag", "void main() { gl_FragColor = vec4(.5, 0., 0., .5); }")
    assert np.abs(still("a.frag", "--background", "blue") - [128, 0, 128]).max() <= 1
    assert "--alpha" in refused("render", "a.frag", "--background", "transparent", "-o", "a.png")


@pytest.mark.parametrize("count", ["float u_colorsCount", "int uColorCount", "int u_numColors"])
def test_colours_fill_an_array_from_the_start_and_set_its_count(count):
    pick = f"int(gl_FragCoord.x / 96. * float({count.split()[1]}))"
    head = f"#version 300 es\nprecision highp float; uniform vec4 u_colors[10]; uniform {count};"
    write("a.frag", f"{head} out vec4 color; void main() {{ color = u_colors[{pick}]; }}")
    row = still("a.frag", "--colors", "red,lime,blue,white")[0, ::24]
    assert row.tolist() == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]]


@pytest.mark.parametrize("color", ["#5b5bd6", "#ffe800", "#0b1020", "#ffffff", "#808080"])
def test_one_colour_becomes_a_ramp_of_inks(color):
    picture = still("riso", "--colors", color)
    levels = np.unique(picture.mean(2))
    assert color in colors_in(picture) and len(levels) == 3 and np.diff(levels).min() > 25


def test_each_theme_has_its_own_ground_and_text():
    job = ["bundle", toy("uv, 1"), "-o", "hero", "--size", "96x54", "--dpr", 1, "--duration", 0.1]
    job += ["--clear", "left", "--background", "white", "--dark-background", "#0b1020"]
    light, dark = report(*job, "--text-color", "#111", "--dark-text-color", "#eee")["checks"]
    assert [theme["contrast"]["text_color"] for theme in (light, dark)] == ["#111111", "#eeeeee"]
    assert light["contrast"]["scrim"]["opacity"] == dark["contrast"]["scrim"]["opacity"] == 0
    (poster,) = Path("hero").glob("poster-dark-1x.*.jpg")
    assert np.abs(pixels(poster)[:, :16] - [0x0B, 0x10, 0x20]).max() <= 3
    assert report(*job, "--text-color", "#111")["checks"][1]["contrast"]["worst"] > 15


BRAND = ["#0b1020", "#5b5bd6", "#00d4a0", "#ffffff"]
LOOKS = [path.stem for path in sorted(ROOT.glob("presets/looks/*.json")) if "-" not in path.stem]


def share_of(color, picture):
    """How much of the picture is within 10 levels of the colour."""
    return (np.abs(picture - np.array(ImageColor.getrgb(color))).max(-1) <= 10).mean()


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_shows_every_colour_and_keeps_its_clear_side_plain(look):
    job = [look, "--colors", ",".join(BRAND)]
    picture = frames(*job, "--duration", 0.04, size=(384, 216))[0]
    assert min(share_of(color, picture) for color in BRAND) >= 0.002
    side = list(THIRDS)[LOOKS.index(look) % len(THIRDS)]
    for ground, options in (("#0b1020", []), ("#fffff0", ["--background", "ivory"])):
        loop = frames(*job, *options, "--clear", side, "--fps", 1, "--loop", "auto", "--seed", 3)
        assert colors_in(loop[THIRDS[side]]) == {ground}
        assert share_of(ground, loop) < 0.9


@pytest.mark.parametrize("look", ["riso", "mesh", "grain"])
def test_a_look_on_nothing_is_the_same_art(look):
    job = [look, "--colors", "#5b5bd6,#00d4a0", "--clear", "left", "--background"]
    cutout = still(*job, "transparent", "--alpha", mode="RGBA")
    assert not cutout[THIRDS["left"]][..., 3].any() and cutout[..., 3].max() > 240
    solid = cutout[cutout[..., 3] > 240][:, :3]
    assert min(share_of(color, solid) for color in ("#5b5bd6", "#00d4a0")) > 0.002
    assert cutout[cutout[..., 3] > 30][:, :3].max(-1).min() > 150, "no dark fringe"
