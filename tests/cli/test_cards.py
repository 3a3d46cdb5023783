"""A title, a subtitle and a logo are set over any look, and can be read."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import ROOT, colors_in, frames, pixels, refused, report, run, toy, write

LOOKS = [path.stem for path in sorted(ROOT.glob("presets/looks/*.json"))]
SIDES = ["none", "left", "right", "top", "bottom", "center"]
LONG = "Why the quickest way to make a thousand social cards is not to start a browser at all"
MARK = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">
    <path d="M0 0h4v2H2v2H0" fill="%s"/></svg>"""


def on_black(*options):
    """A card on a plain ground, where all that is not black has been drawn by it."""
    run("render", toy("0"), "--size", "600x315", *options, "-o", "a.png")
    return pixels("a.png")


def bounds(mask):
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return columns[0], rows[0], columns[-1], rows[-1]


def text_bounds(*options):
    return bounds(on_black(*options).max(-1) > 100)


def font_file(pattern):
    return subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True)


def luminance(picture):
    unit = np.asarray(picture) / 255
    linear = np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("side", SIDES)
def test_the_text_stands_in_the_clear_part(side):
    left, top, right, bottom = text_bounds("--title", "Hi", "--clear", side)
    x, y = {"left": "01", "right": "21", "top": "00", "center": "11"}.get(side, "02")
    assert ((left + right) // 400, (top + bottom) // 210) == (int(x), int(y))


@pytest.mark.parametrize("title", [LONG, LONG * 6, "W" * 90, "很长的标题" * 12, "عنوان طويل " * 9])
def test_a_long_title_keeps_within_the_margins(title):
    left, top, right, bottom = text_bounds("--title", title, "--subtitle", LONG, "--clear", "left")
    assert min(left, top, 600 - right, 315 - bottom) > 24 and bottom - top > 80


def test_right_to_left_text_starts_at_the_right_and_emoji_have_colour():
    assert text_bounds("--title", "مرحبا")[0] > 300
    heart = on_black("--title", "💚").astype(int)
    assert (heart[..., 1] - heart[..., 2] > 60).sum() > 500


def test_markup_stays_text():
    plain, marked = text_bounds("--title", "a"), text_bounds("--title", "<b>a</b>&amp;{x}")
    assert marked[2] - marked[0] > 10 * (plain[2] - plain[0])


@pytest.mark.parametrize("art", [
    ["riso"], ["riso-card", "--palette", "poster"], ["mesh", "--palette", "sorbet"], ["grain"],
    ["plasma", "--background", "#777", "--clear", "left"], ["flash.glsl"],
    ["flash.glsl", "--background", "white", "--clear", "center"],
    ["flash.glsl", "--dither", "ign", "--colors", "navy,red,ivory", "--background", "red"],
    ["riso", "--melt", "navy,red,ivory;ivory,red,navy"],
])
def test_text_has_its_contrast_in_every_frame(art):
    toy("step(.5, fract(t / 2. + uv.x))", "flash.glsl")
    side = art[art.index("--clear") + 1] if "--clear" in art else "none"
    card = ["--title", "Hello there, world", "--subtitle", "And more below"]
    cover = on_black(*card, "--clear", side).max(-1)
    beside = (cover == 0) & (np.roll(cover, 3, 1) > 200)
    for frame in frames(*art, *card, "--duration", 2, "--fps", 1, size=(600, 315)):
        text, behind = luminance(frame[cover == 255]), luminance(frame[beside])
        darker, lighter = sorted([text, behind], key=np.mean)
        assert (lighter.min() + 0.05) / (darker.max() + 0.05) >= 4.5


def test_over_inks_the_text_is_smooth_and_the_art_keeps_its_inks():
    run("render", "riso", "--title", "Hello", "-o", "a.png")
    picture = pixels("a.png")
    assert picture.shape == (630, 1200, 3) and len(colors_in(picture[450:, :400])) > 50
    assert colors_in(picture[:300]) == {"#1b1f3b", "#ff48b0", "#f7f1e3"}


def test_a_logo_keeps_its_colour_unless_it_would_be_lost():
    left, top, right, bottom = bounds((on_black("--logo", write("a.svg", MARK % "red")) ==
                                       (255, 0, 0)).all(-1))
    assert right - left == bottom - top > 80
    assert "#ffffff" in colors_in(on_black("--logo", write("a.svg", MARK % "black")))


def test_the_contents_of_the_font_and_logo_are_in_the_fingerprint():
    job = ["render", "riso", "--size", "120x63", "--title", "Hi", "-o", "a.png"]
    job += ["--font", "own.ttf", "--logo", write("a.svg", MARK % "red")]
    shutil.copy(font_file("DejaVu Serif"), "own.ttf")
    run(*job)
    serif = pixels("a.png")
    run(*job, "--check")
    shutil.copy(font_file("DejaVu Sans Mono"), "own.ttf")
    run(*job, "--check", status=3)
    run(*job)
    assert (pixels("a.png") != serif).any()
    write("a.svg", MARK % "blue")
    run(*job, "--check", status=3)


@pytest.mark.parametrize("options, message", [
    (["--font", "No Such Sans"], "no font named 'No Such Sans'"),
    (["--font", "missing.ttf"], "missing.ttf"),
    (["--font", "./toy.glsl"], "not a TTF"),
    (["--subtitle", "a \U0010fffd"], "U+10FFFD"),
    (["--subtitle", "a" * 1001], "1000 characters"),
    (["--subtitle", "a\n" * 90], "do not fit"),
    (["--subtitle", "\udcff"], "not UTF-8"),
    (["--logo", "missing.svg"], "missing.svg"),
    (["--alpha"], "opaque ground"),
    (["--scrim"], "--scrim"),
])
def test_what_cannot_be_set_is_refused(options, message):
    assert message in refused("render", toy("0"), "--title", "Hi", *options, "-o", "a.png")
    assert not Path("a.png").exists()


@pytest.mark.parametrize("look", LOOKS)
def test_a_default_jpeg_card_is_under_300_kb(look):
    run("render", look, "--title", "Hi", "-o", "a.jpg", "-o", "a.png")
    assert Path("a.jpg").stat().st_size < 300_000
    assert np.abs(pixels("a.jpg") - pixels("a.png").astype(int)).mean() < 12


def test_so_is_one_without_a_title_unless_a_quality_is_given():
    job = ["render", "riso", "--size", "1200x630", "-o", "a.jpg"]
    assert report(*job)["outputs"][0]["bytes"] < 300_000
    assert report(*job, "--quality", 75)["outputs"][0]["bytes"] > 300_000


def test_a_lowered_quality_leaves_the_ground_its_colour():
    inks = ["--palette", "poster", "--dither", "blue-noise"]
    run("render", "riso", *inks, "--title", "Hi", "-o", "a.jpg")
    assert np.abs(pixels("a.jpg")[600:, :40] - [0x00, 0x78, 0xBF]).max() <= 2
