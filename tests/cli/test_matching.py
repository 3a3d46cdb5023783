"""Images and shaders are printed as the mixes of inks that look most like their colours."""

import numpy as np
import pytest
from PIL import Image, ImageColor

from support import colors_in, frames, pixels, refused, run, toy

BRAND = "#0b1020,#5b5bd6,#00d4a0,#ffffff"
POSTER = "#0078bf,#ff48b0,#ffe800,#fbf6ea"
TO_CONES = np.array([[0.4122214708, 0.5363325363, 0.0514459929],
                     [0.2119034982, 0.6806995451, 0.1073969566],
                     [0.0883024619, 0.2817188376, 0.6299787005]])
TO_LAB = np.array([[0.2104542553, 0.7936177850, -0.0040720468],
                   [1.9779984951, -2.4285922050, 0.4505937099],
                   [0.0259040371, 0.7827717662, -0.8086757660]])


def light(levels):
    unit = np.asarray(levels) / 255
    return np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)


def oklab(linear):
    return np.cbrt(linear @ TO_CONES.T) @ TO_LAB.T


def rgb(colors):
    return [ImageColor.getrgb(color) for color in colors.split(",")]


def patches(colors, *options):
    """Print a square of 64 pixels in each colour."""
    Image.fromarray(np.uint8([colors]).repeat(64, 0).repeat(64, 1)).save("in.png")
    run("render", "in.png", "--size", f"{64 * len(colors)}x64", *options, "-o", "out.png")
    return np.split(pixels("out.png"), len(colors), 1)


@pytest.mark.parametrize("screen", ["ign", "bayer", "blue-noise", "halftone"])
def test_an_ink_prints_solid(screen):
    printed = patches(rgb(BRAND), "--colors", BRAND, "--dither", screen)
    assert [colors_in(patch) for patch in printed] == [{ink} for ink in BRAND.split(",")]
    flat = frames(toy("vec3(91, 91, 214) / 255."), "--colors", BRAND, "--dither", screen,
                  "--duration", 0.04)
    assert colors_in(flat) == {"#5b5bd6"}


@pytest.mark.parametrize("inks", [
    BRAND, POSTER, "black,white", "#3255a4,#ff48b0,#f7f1e3", "black,gray,gray,white",
    "black,red,lime,blue,yellow,cyan,magenta,white,gray,teal,orange,navy",
])
def test_no_other_mix_is_nearer(inks):
    random = np.random.default_rng(2)
    colors = random.integers(0, 256, (48, 3))
    printed = patches(colors, "--colors", inks, "--set", "cell=1")
    shares = random.dirichlet(np.full(len(rgb(inks)), 0.2), 20000)
    rivals = oklab(shares @ light(rgb(inks)))
    for wanted, patch in zip(oklab(light(colors)), printed):
        error = np.linalg.norm(oklab(light(patch).mean((0, 1))) - wanted)
        assert error < np.linalg.norm(rivals - wanted, axis=1).min() + 0.01


def test_a_sky_is_blue_and_a_gray_takes_its_neighbours():
    (sky,) = patches([(110, 170, 230)], "--colors", POSTER)
    blue, _, yellow, _ = ((sky == ink).all(-1).mean() for ink in rgb(POSTER))
    assert blue > 0.5 and yellow < 0.05
    (gray,) = patches([(200, 200, 200)], "--colors", "black,gray,white")
    assert colors_in(gray) == {"#808080", "#ffffff"}


def test_tone_spreads_the_inks_from_black_to_white():
    printed = patches(rgb("black,gray,white"), "--colors", "red,lime,blue", "--match", "tone")
    assert [tuple(np.median(patch, (0, 1))) for patch in printed] == rgb("red,lime,blue")
    assert "--match color" in refused("render", "riso", "--match", "color", "-o", "a.png")


def test_what_stands_still_does_not_crawl():
    moving = toy("uv.x < .5 ? vec3(uv, .4) : vec3(t)")
    loop = frames(moving, "--colors", BRAND, "--dither", "blue-noise", "--duration", 1, "--fps", 4)
    assert (loop[:, :, :48] == loop[0, :, :48]).all() and (loop[0] != loop[3]).any()


@pytest.mark.parametrize("match", ["color", "tone"])
def test_the_background_is_one_solid_ink(match):
    picture = frames(toy("uv, 1"), "--colors", POSTER, "--dither", "ign", "--match", match,
                     "--background", "#102030", "--clear", "left", "--duration", 0.04)
    assert colors_in(picture[:, :, :32]) == {"#102030"}


def test_a_clear_side_follows_a_melt():
    loop = frames(toy("uv, 1"), "--melt", "navy,ivory;maroon,gold", "--dither", "ign",
                  "--clear", "left", "--duration", 2, "--fps", 1)
    assert [colors_in(frame[:, :32]) for frame in loop] == [{"#000080"}, {"#800000"}]
