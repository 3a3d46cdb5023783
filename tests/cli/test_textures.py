"""Images reach samplers upright, sampled as asked."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin

from shaders import flat, painting, refusal, render, toy, write
from support import peak_megabytes, run

COPY = toy("color = texture(iChannel0, place / iResolution.xy);")


def photo():
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (4, 8, 3), np.uint8))


@pytest.mark.parametrize("name, mode", [
    ("a.png", "RGB"), ("a.png", "P"), ("a.png", "LA"), ("a.webp", "RGB"),
    ("a.jpg", "RGB"), ("a.jpg", "L"), ("a.jpg", "CMYK"), ("with,comma.png", "RGB"),
])
def test_formats(name, mode):
    photo().convert(mode).save(name)
    expected = np.asarray(Image.open(name).convert("RGB"))
    assert np.abs(render(COPY, "--texture", f"iChannel0={name}") - expected).max() <= 1


@pytest.mark.parametrize("name, orientation",
                         [*(("a.png", n) for n in range(2, 9)), ("a.jpg", 6), ("a.webp", 3)])
def test_exif_orientation(name, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    photo().save(name, exif=exif)
    upright = ImageOps.exif_transpose(Image.open(name))
    picture = render(COPY, "--texture", f"iChannel0={name}", size="{}x{}".format(*upright.size))
    assert np.abs(picture - np.asarray(upright)).max() <= 1


@pytest.mark.parametrize("settings, expected", [
    ("nearest", [0, 0, 200, 200, 0, 0, 200, 200]),
    ("nearest,clamp", [0, 0, 200, 200, 200, 200, 200, 200]),
    ("filter=nearest,wrap=mirror", [0, 0, 200, 200, 200, 200, 0, 0]),
    ("linear", [50, 50, 150, 150, 50, 50, 150, 150]),
    ("nearest,srgb", [0, 0, 147, 147, 0, 0, 147, 147]),
])
def test_settings(settings, expected):
    Image.fromarray(np.uint8([[0, 200]])).save("a.png")
    source = toy("color = texture(iChannel0, place / 4.);")
    picture = render(source, "--texture", f"iChannel0=a.png,{settings}")
    assert np.abs(picture[0, :, 0] - expected).max() <= 1


def test_noflip():
    photo().save("a.png")
    assert (render(COPY, "--texture", "iChannel0=a.png,noflip") == np.asarray(photo())[::-1]).all()


def test_sizes_and_other_dialects():
    Image.new("RGB", (5, 3), "blue").save("a.png")
    source = toy("color.rgb = iChannelResolution[1] / 255.;")
    assert flat(render(source, "--texture", "iChannel1=a.png")) == (5, 3, 1)
    head = "uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution;"
    source = painting("u_tex0Resolution / 255., texture2D(u_tex0, vec2(.5)).b", head)
    assert flat(render(source, "--texture", "u_tex0=a.png")) == (5, 3, 255)


def test_built_in_noise_holds_two_layers():
    noise = render(COPY, "--texture", "iChannel0=noise", size="256x256")
    assert 70 < noise.std() < 78
    assert (np.roll(noise[..., 0], (17, 37), (0, 1)) == noise[..., 1]).all()


@pytest.mark.parametrize("option, message", [
    ("iChannel1=noise", "add --texture iChannel0=FILE"),
    ("iChanel0=noise", "did you mean 'iChannel0'?"),
    ("iChannel0=absent.png", "there is no image absent.png"),
    ("iChannel0=noise,wrapped", "unknown texture setting 'wrapped'"),
    ("iChannel0=a.frag", "not a PNG, JPEG, WebP or SVG"),
])
def test_mistakes(option, message):
    assert message in refusal(COPY, "--texture", option)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_damaged_and_huge_images(name):
    photo().resize((200, 200)).save(name)
    with open(name, "r+b") as file:
        file.truncate(len(file.read()) // 2)
    assert f"{name}: " in refusal(COPY, "--texture", f"iChannel0={name}")
    if name != "a.webp":
        Image.new("L", (20000, 1)).save(name)
        assert "over the limit" in refusal(COPY, "--texture", f"iChannel0={name}")


def test_jpeg_that_ends_before_its_last_pixel():
    photo().resize((200, 200)).save("a.jpg")
    whole = Path("a.jpg").read_bytes()
    Path("a.jpg").write_bytes(whole[: len(whole) // 2] + whole[-2:])
    assert "a.jpg: unreadable JPEG" in refusal(COPY, "--texture", "iChannel0=a.jpg")


def test_compressed_notes_in_a_png_take_no_memory():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "a" * 4_000_000, zip=True)
    notes.chunks *= 50
    photo().save("plain.png")
    photo().save("noted.png", pnginfo=notes)
    command = ["render", write("a.frag", COPY), "-o", "out.png", "--size", "8x4", "--force"]
    plain, noted = (peak_megabytes(*command, "--texture", f"iChannel0={name}.png")
                    for name in ("plain", "noted"))
    assert noted < plain + 50


def test_a_changed_image_is_stale():
    photo().save("a.png")
    render(COPY, "--texture", "iChannel0=a.png")
    check = ["render", "a.frag", "-o", "out.png", "--size", "8x4", "--check", "--texture"]
    Path("a.png").rename("moved.png")
    run(*check, "iChannel0=moved.png")
    ImageOps.mirror(photo()).save("a.png")
    run(*check, "iChannel0=a.png", status=3)
