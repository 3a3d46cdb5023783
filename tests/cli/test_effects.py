"""Inks for any field, melts, the pointer, the scrim, quality sampling and print sizes."""

import numpy as np
import pytest
from PIL import Image
from support import (
    IS_SANITIZED,
    colors_in,
    frames,
    peak_megabytes,
    pixels,
    psnr,
    refused,
    run,
    seam,
    toy,
    video_frames,
    write,
)

ONE = ["--duration", 0.03]
SCREENS = ["ign", "bayer2", "bayer4", "bayer8", "blue-noise", "halftone"]


@pytest.mark.parametrize("screen", SCREENS)
def test_luminance_becomes_ink_coverage(screen):
    job = [toy("uv.x"), "--dither", screen, "--colors", "black,white", "--size", "512x256"]
    run("render", *job, "--match", "tone", "-o", "a.png")
    with Image.open("a.png") as image:
        assert image.mode == "P"
    quarters = pixels("a.png").reshape(256, 4, -1).mean(axis=(0, 2)) / 255
    assert quarters == pytest.approx([0.125, 0.375, 0.625, 0.875], abs=0.02)


def test_blue_noise_has_no_clumps():
    job = [toy(".3"), "--dither", "blue-noise", "--colors", "black,white", "--set", "cell=1"]
    dots = frames(*job, *ONE, size=(64, 64))[0, ..., 0]
    power = np.abs(np.fft.fft2(dots - dots.mean())) ** 2
    assert power[:8, :8].mean() < power.mean() / 10 and power.max() < 25 * power.mean()


def test_sixteen_inks_all_print():
    inks = ["#%02x0000" % (i * 17) for i in range(16)]
    assert colors_in(
        frames(toy("uv.x"), "--dither", "ign", "--colors", ",".join(inks), *ONE)
    ) == set(inks)


def test_colours_need_somewhere_to_go():
    assert "--dither" in refused("render", toy("uv.x"), "--colors", "red,blue", "-o", "a.png")


def test_cell_pixels_is_the_same_picture():
    job = ["render", "riso", "--size", "101x67", "--dpr", 2]
    run(*job, "-o", "full.png")
    run(*job, "-o", "small.png", "--cell-pixels")
    assert np.array_equal(pixels("small.png"), pixels("full.png")[::4, ::4])


@pytest.mark.parametrize("scrim", ["--scrim=false", "--scrim"])
@pytest.mark.parametrize("name, side", [("x.mp4", 2), ("x.webm", 2), ("x.y4m", 2), ("x.avif", 1)])
def test_cell_pixels_keep_their_colours_in_video(name, side, scrim):
    job = ["render", "riso", "--size", "202x134", "--colors", "#0078bf,#ff48b0", "--cell-pixels"]
    run(*job, scrim, "-o", "x.png")
    run(*job, scrim, "-o", name, "--duration", 0.1)
    truth = pixels("x.png").repeat(side, 0).repeat(side, 1)
    first = list(video_frames(name))[0]
    assert first.shape == truth.shape and psnr(first, truth) > 30


@pytest.mark.parametrize("length", [[], ["--duration", 0.1]])
def test_a_webp_of_inks_stays_exact_under_a_scrim(length):
    job = ["render", "riso", "--size", "96x54", "--scrim"]
    run(*job, "-o", "x.png")
    run(*job, "-o", "x.webp", *length)
    assert np.array_equal(pixels("x.webp"), pixels("x.png"))


def test_a_melt_holds_eases_and_returns():
    job = ["riso", "--set", "speed=0", "--duration", 2, "--loop", "auto"]
    loop = frames(*job, "--melt", "black,red,white;navy,lime,yellow")
    held = [colors_in(frame) for frame in loop]
    assert held[0] == held[21] == {"#000000", "#ff0000", "#ffffff"}
    assert held[30] == held[51] == {"#000080", "#00ff00", "#ffff00"}
    assert len({frozenset(colors) for colors in held[21:31]}) == 10
    # Each dot keeps its ink, and only the ink changes.
    red = (loop[0] == (255, 0, 0)).all(axis=-1)
    assert all(len(colors_in(frame[red])) == 1 for frame in loop)
    assert psnr(loop[-1], loop[0]) > psnr(loop[55], loop[56])


@pytest.mark.parametrize("look", ["riso", "plasma"])
def test_the_pointer_moves_the_look_and_closes_its_loop(look):
    assert psnr(frames(look, *ONE), frames(look, *ONE, "--pointer", "0.2,0.7")) < 35
    assert seam(frames(look, "--pointer", "orbit", "--loop", "auto", "--duration", 2)) < 2


def test_a_pointer_path_is_the_same_at_any_rate():
    text = "uniform vec2 uMouse; void main() { gl_FragColor = vec4(uMouse, 0., 1.); }"
    job = [write("a.frag", text), "--pointer", "0,0 1,0.2", "--duration", 2, "--loop", "auto"]
    slow, fast = (frames(*job, "--fps", fps)[:, 0, 0, :2] for fps in (10, 60))
    assert np.array_equal(slow, fast[::6])
    assert slow[0].tolist() == [0, 255] and slow[10].tolist() == [255, 204]
    assert np.array_equal(slow[1], slow[-1]) and slow[1, 0] < 25


@pytest.mark.parametrize("look", ["riso", "plasma --set grain=0"])
def test_the_scrim_is_the_css_gradient(look):
    plain, dark = (
        frames(*look.split(), *ONE, *more, size=(640, 480))[0] for more in ([], ["--scrim"])
    )
    y, x = np.mgrid[:480, :640] + 0.5
    across, down = np.sin(np.radians(102)), -np.cos(np.radians(102))
    place = (x * across + y * down) / (640 * across + 480 * down)
    alpha = np.interp(place, [0, 0.32, 0.76], [0.9, 0.55, 0])[..., None]
    assert np.abs(dark - (plain * (1 - alpha) + np.array([4, 5, 12]) * alpha)).max() < 2


def test_supersampling_averages_in_linear_light():
    assert colors_in(frames(toy("step(.5, fract(p.x))"), *ONE, "--supersample", 4)) == {"#bcbcbc"}


def test_motion_blur_averages_in_linear_light():
    job = [toy("step(.49, fract(t * 4.))"), "--fps", 4, "--duration", 1, "--motion-blur", 4]
    assert colors_in(frames(*job)) == {"#bcbcbc"}


def test_tiles_and_bands_have_no_joins():
    shader = toy("mod(floor(p), 251.) / 255., mod(floor(gl_FragCoord.y / 251.), 251.) / 255.")
    run("render", shader, "-o", "a.png", "--size", "4500x2101")
    picture, rows = pixels("a.png"), np.arange(2101)[::-1, None]
    assert (picture[..., 0] == np.arange(4500) % 251).all()
    assert (picture[..., 1] == rows % 251).all() and (picture[..., 2] == rows // 251).all()


@pytest.mark.parametrize("look", ["riso --set cell=7", "riso --dither halftone", "plasma"])
def test_a_banded_look_is_the_whole_frame(look):
    run("render", *look.split(), "-o", "a.png", "--size", "4500x2101")
    assert np.array_equal(pixels("a.png"), frames(*look.split(), *ONE, size=(4500, 2101))[0])


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer holds freed memory")
def test_memory_follows_neither_print_size_nor_duration():
    assert peak_megabytes("render", toy("uv, 0"), "-o", "a.png", "--size", "12000x8000") < 250
    job = ["render", "plasma", "--size", "320x180", "-o", "a.mp4", "--duration"]
    assert peak_megabytes(*job, 40) < peak_megabytes(*job, 4) + 15
