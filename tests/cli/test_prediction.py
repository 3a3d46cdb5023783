"""Lossy video shades only some of a user's shader's pixels, and must not show it."""

import os
from pathlib import Path

import numpy as np
import pytest
from support import contents, frames, psnr, run, toy, video_frames, write

SIZE = (322, 182)  # not a whole number of tiles
CLIP = ["--duration", "0.6", "--loop", "none"]
OPTIONS = ["--size", "%dx%d" % SIZE, *CLIP]
SWELL = "vec3(.3, .4, .5) + .2 * sin(uv.xyx * 4. + t)"
HASH = "fract(sin(dot({}, vec2(12.9898, 78.233))) * 43758.5453)"
BAYER = "mod(floor(p.x) * 2. + floor(p.y) * 3., 4.)"


def filmed(shader, *options):
    run("render", shader, *OPTIONS, *options, "-o", "x.mp4")
    return np.array(list(video_frames("x.mp4")), np.int16)


def encoded_in_full(shader):
    """A shader with a buffer has every pixel shaded, so this gives it one that changes nothing."""
    write("idle.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(0.); }")
    passes = [{"name": "idle", "shader": "idle.glsl"}, {"shader": shader}]
    return filmed(write("full.json", {"passes": passes}))


@pytest.mark.parametrize(
    "color",
    [
        SWELL,
        f"{SWELL} + .03 * {HASH.format('p + t')}",
        f"{SWELL} + .1 * {HASH.format('p')}",
        f"{SWELL} + .4 * step(abs(p.x - 100. - 30. * t), .5)",
        f"{SWELL} + .4 * step(.999, {HASH.format('floor(p + vec2(30. * t, 0.))')})",
        f"{SWELL} + 40. * fwidth(uv.x * uv.x)",
        f"{SWELL} + .05 * dFdx(mod(p.x, 2.))",
        f"step({BAYER} + .5, .3 + .3 * sin(uv.x * 9.) + .3 * t * uv.y)",
    ],
    ids=["smooth", "grain", "still grain", "line", "stars", "slope", "fine slope", "dither"],
)
def test_video_is_as_close_as_with_every_pixel_shaded(color):
    shader = toy(color)
    truth = frames(shader, *CLIP, size=SIZE)
    ours, full = filmed(shader), encoded_in_full(shader)
    assert psnr(ours, truth) > psnr(full, truth) - 1
    assert np.abs(ours - truth).max() < np.abs(full - truth).max() + 16


def test_sparks_of_three_pixels_show_in_their_one_frame():
    """Each frame has its own, at each offset from the lattice and across the edges of tiles."""
    place = "vec2(14.5 + 17. * float(iFrame), 14.5 + 16. * float(iFrame % 9) + float(iFrame / 9))"
    shader = toy(f"{SWELL} - .2 + .4 * step(distance(p, {place}), 1.5)")
    truth = frames(shader, *CLIP, size=SIZE).astype(np.int16)
    calm = frames(toy(f"{SWELL} - .2", "calm.glsl"), *CLIP, size=SIZE)
    for true, without, ours in zip(truth, calm, filmed(shader), strict=True):
        spark = (true - without)[..., 1] > 50
        assert spark.sum() == 9
        assert (ours - without)[spark].min() > 50


def test_a_smooth_video_is_predicted_and_the_best_quality_is_not():
    """A dot of one pixel, in each place of a 2x2 square in turn, can slip between the samples."""
    dot = "vec2(40 + 32 * (iFrame / 2) + iFrame / 4 % 2, 91) + .5"
    shader = toy(f"vec3(.2 + .8 * float(iFrame % 2) * step(distance(p, {dot}), .1))")

    def dots(*options):
        return (filmed(shader, *options).max(axis=(1, 2, 3)) > 128).sum()

    assert dots() < dots("--quality", 100) == 9


def test_bytes_depend_on_neither_cores_nor_other_outputs():
    shader = toy(f"{SWELL} + .03 * {HASH.format('p + t')} + step(uv.x, .2 * t)")
    options = ["render", shader, "--size", "%dx%d" % SIZE, "--duration", 1, "--fade", 0.9]
    names = ["x.mp4", "x.rgba", "x.webm", "x.png"]
    run(*options, *(word for name in names for word in ("-o", f"together/{name}")))
    one_core = {min(os.sched_getaffinity(0))}
    for name in names:
        run(*options, "-o", f"apart/{name}", preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert contents("together") == contents("apart")


@pytest.mark.parametrize(
    ("color", "is_shared"),
    [(SWELL, True), (f"{SWELL} + .3 * step(mod(p.x, 16.), 4.)", False)],
    ids=["scalable", "sized in pixels"],
)
def test_a_bundle_shades_once_for_two_ratios_if_the_picture_is_the_same(color, is_shared):
    shader = toy(color)
    options = ["--size", "160x90", "--duration", 1, "--loop", "pingpong"]
    run("bundle", shader, *options, "-o", "both")
    run("bundle", shader, *options, "--dpr", 1, "-o", "alone")
    both, alone = (set(Path(folder).glob("loop-1x.*.mp4")) for folder in ("both", "alone"))
    assert ({path.name for path in both} != {path.name for path in alone}) == is_shared
    truth = frames(shader, *options[2:], size=(160, 90))
    for path in both:
        assert psnr(np.array(list(video_frames(path))), truth) > 38
