"""An image is a look."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import colors_in, frames, pixels, psnr, refused, report, run, seam, write

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
DISC = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">
    <circle cx="1" cy="1" r="1" fill="%s"/></svg>"""


def still(*arguments, size="64x32", mode="RGB"):
    run("render", *arguments, "--size", size, "-o", "out.png")
    return pixels("out.png", mode)


def photo(path="photo.png", size=(64, 32)):
    coarse = np.random.default_rng(1).integers(0, 256, (4, 8, 3), np.uint8)
    Image.fromarray(coarse).resize(size, Image.BICUBIC).save(path)
    return path


def halves():
    """Red on the left and blue on the right, four times as wide as high."""
    Image.fromarray(np.uint8([[RED] * 64 + [BLUE] * 64] * 32)).save("halves.png")
    return "halves.png"


@pytest.mark.parametrize("path", ["a.png", "a.JPG", "a.webp"])
def test_at_its_own_size_it_is_unchanged(path):
    assert np.array_equal(still(photo(path)), pixels(path))


@pytest.mark.parametrize("size, how", [((16, 8), Image.BOX), ((200, 100), Image.BILINEAR)])
def test_it_is_resized_as_an_image_editor_would(size, how):
    noise = Image.fromarray(np.random.default_rng(1).integers(64, 192, (32, 64, 3), np.uint8))
    noise.save("noise.png")
    assert psnr(still("noise.png", size="%dx%d" % size), noise.resize(size, how)) > 50


def test_cover_keeps_the_focus_in_view_and_contain_shows_all():
    assert colors_in(still(halves(), "--set", "focus_x=0.1")) == {"#ff0000"}
    assert (still(halves(), "--set", "focus_x=0.625") == RED).all(-1).mean() == 0.25
    whole = still(halves(), "--set", "fit=contain", "--background", "lime")
    assert colors_in(whole[:8]) == colors_in(whole[24:]) == {"#00ff00"}
    assert (whole[8:24, :29] == RED).all() and (whole[8:24, 35:] == BLUE).all()


def test_contrast_and_brightness():
    Image.new("RGB", (2, 1), (96, 160, 255)).save("flat.png")
    assert np.abs(still("flat.png", "--set", "contrast=2")[0, 0] - [64.5, 192.5, 255]).max() < 1
    assert (still("flat.png", "--set", "brightness=0.5")[0, 0] > [130, 190, 254]).all()


def test_an_svg_is_sharp_at_any_size():
    row = still(write("disc.svg", DISC % "black"), size="800x400")[200, :, 0]
    assert (row[:199] == 255).all() and (row[201:599] == 0).all() and (row[601:] == 255).all()


def test_transparency_rests_on_a_ground_that_shows_it():
    dark, light = write("dark.svg", DISC % "navy"), write("light.svg", DISC % "white")
    assert tuple(still(dark)[0, 0]) == WHITE and tuple(still(light)[0, 0]) == BLACK
    assert tuple(still(dark, "--background", "red")[0, 0]) == RED
    assert colors_in(still(dark, "--palette", "zine")[:, :14]) == {"#f7f1e3"}
    assert colors_in(still(dark, "--palette", "zine", "--background", "red")[:, :14]) == {"#ff0000"}
    for inks in ([], ["--colors", "navy,pink"]):
        cutout = still(dark, "--alpha", *inks, mode="RGBA")
        assert not cutout[:, :14, 3].any() and (cutout[10:22, 26:38] == (0, 0, 128, 255)).all()


@pytest.mark.parametrize("make", [photo, lambda: write("disc.svg", DISC % "red")])
def test_a_clear_side_is_plain(make):
    picture = still(make(), "--clear", "left", "--background", "ivory", "--set", "warp=1")
    assert colors_in(picture[:, :21]) == {"#fffff0"} and len(colors_in(picture)) > 1


def test_the_field_flows_in_a_native_loop():
    job = [photo(), "--set", "warp=2", "--duration", 2, "--fps", 10]
    loop = frames(*job, "--loop", "auto", size=(64, 32))
    assert seam(loop) < 1.5 and psnr(loop[0], loop[10]) < 45
    made = report("render", *job, "--size", "64x32", "--palette", "zine", "-o", "a.gif")
    assert made["outputs"][0]["loop"]["method"] == "native"


def test_batch_and_bundle_take_an_image_and_follow_its_contents():
    write("inks.txt", "a: navy white\nb: red yellow")
    batch = ["batch", photo(), "--palettes", "inks.txt", "--size", "64x32", "-o", "{name}.png"]
    run(*batch)
    assert Image.open("b.png").mode == "P" and colors_in(pixels("b.png")) == {"#ff0000", "#ffff00"}
    bundle = ["bundle", "photo.png", "--palette", "zine", "--size", "64x32", "--dpr", 1]
    run(*bundle, "--duration", 0.2, "-o", "hero")
    assert Image.open(next(Path("hero").glob("poster*.png"))).mode == "P"
    assert "--live" in refused(*bundle, "--live", "-o", "hero")
    run(*batch, "--check")
    photo(size=(65, 32))
    run(*batch, "--check", status=3)


@pytest.mark.parametrize("inks", [[], ["--palette", "zine"]])
def test_a_bundle_has_a_loop_only_if_the_image_moves(inks):
    bundle = ["bundle", photo(), *inks, "--size", "64x64", "--text-color", "white", "-o", "hero"]
    assert "worst contrast" in run(*bundle).stderr
    assert list(Path("hero").glob("poster*")) and not list(Path("hero").glob("loop*"))
    run(*bundle, "--check")
    run(*bundle, "--set", "warp=1", "--duration", 0.2)
    assert list(Path("hero").glob("loop*"))


def test_refusals():
    assert "not a PNG, JPEG, WebP or SVG" in refused("render", write("a.gif", "GIF"), "-o", "b.png")
    assert "missing.jpg" in refused("render", "missing.jpg", "-o", "b.png")
    assert "--palette" in refused("render", photo(), "--set", "cell=4", "-o", "b.png")
    before = Path(photo()).read_bytes()
    assert "photo.png" in refused("render", "photo.png", "-o", "photo.png")
    assert Path("photo.png").read_bytes() == before
