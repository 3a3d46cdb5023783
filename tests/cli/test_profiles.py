"""Textures are converted to sRGB, against colours worked out from the standards' own numbers."""

import itertools
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from shaders import render, toy

COPY = toy("color = texelFetch(iChannel0, ivec2(place), 0);")
P3 = Image.open(Path(__file__).parents[1] / "inputs/display-p3.png").info["icc_profile"]
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
P3_TO_SRGB = [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]]
PHOTO = np.random.default_rng(1).integers(0, 256, (4, 8, 3), np.uint8)


def linear(levels):
    share = levels / 255
    return np.where(share < 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def encoded(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def from_p3(levels):
    return encoded(linear(levels) @ np.transpose(P3_TO_SRGB))


def texture(source):
    return render(COPY, "--texture", f"iChannel0={source}")


def stored(name):
    return np.asarray(Image.open(name).convert("RGB"))


def icc(space, connection, tag, data):
    """A version 2 profile with one tag."""
    header = struct.pack(">I4xI4s4s4s12x4s28x3I48x", 144 + len(data), 0x2100000, b"scnr", space,
                         connection, b"acsp", 63190, 65536, 54061)
    return header + struct.pack(">I4sII", 1, tag, 144, len(data)) + data


LINEAR_GRAY = icc(b"GRAY", b"XYZ ", b"kTRC", b"curv" + bytes(8))


def png_with(*chunks):
    Image.fromarray(PHOTO).save("a.png")
    plain, header_end = Path("a.png").read_bytes(), 33
    added = b"".join(struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
                     for each in chunks)
    Path("a.png").write_bytes(plain[:header_end] + added + plain[header_end:])
    return "a.png"


def gama(value):
    return b"gAMA" + struct.pack(">I", value)


def iccp(profile):
    return b"iCCPname\0\0" + zlib.compress(profile)


P3_CHRM = b"cHRM" + struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)


@pytest.mark.parametrize("name, mode",
                         [("a.png", "RGB"), ("a.png", "P"), ("a.jpg", "RGB"), ("a.webp", "RGB")])
def test_a_profile_is_applied(name, mode):
    Image.fromarray(PHOTO).convert(mode).save(name, icc_profile=P3)
    assert np.abs(texture(name) - from_p3(stored(name))).max() <= 1.5


def test_alpha_is_left_alone():
    Image.fromarray(np.dstack([PHOTO, PHOTO[..., 0]])).save("a.png", icc_profile=P3)
    source = toy("color = texelFetch(iChannel0, ivec2(place), 0).argb;")
    picture = render(source, "--texture", "iChannel0=a.png")
    assert (picture[..., 0] == PHOTO[..., 0]).all()
    assert np.abs(picture[..., 1:] - from_p3(PHOTO)[..., :2]).max() <= 1.5


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
def test_a_gray_profile(name):
    Image.fromarray(PHOTO[..., 0]).save(name, icc_profile=LINEAR_GRAY)
    assert np.abs(texture(name) - encoded(stored(name) / 255)).max() <= 1


def test_a_cmyk_profile():
    # A press whose cyan prints neutral, from L* 100 down to 20, and whose other inks do nothing.
    table = b"".join(bytes([51 if inks[0] else 255, 128, 128])
                     for inks in itertools.product([0, 1], repeat=4))
    ramp, identity = bytes(range(256)), struct.pack(">9I", *np.eye(3, dtype=int).ravel() << 16)
    lut = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity + ramp * 4 + table + ramp * 3
    press = icc(b"CMYK", b"Lab ", b"A2B0", lut)
    Image.new("CMYK", (8, 4), (204, 0, 90, 0)).save("a.jpg", icc_profile=press, quality=100)
    assert np.abs(texture("a.jpg") - encoded(((36 + 16) / 116) ** 3)).max() <= 1.5


@pytest.mark.parametrize("chunks, expected", [
    ([gama(100000)], encoded(PHOTO / 255)),
    ([gama(50000), P3_CHRM], encoded((PHOTO / 255) ** 2 @ np.transpose(P3_TO_SRGB))),
    ([gama(100000), b"sRGB\0", iccp(P3)], from_p3(PHOTO)),
    ([iccp(SRGB), b"cICP\x0c\x0d\0\1"], from_p3(PHOTO)),
    ([iccp(P3), b"cICP\x02\x02\0\1"], from_p3(PHOTO)),
    ([iccp(P3[:150]), gama(100000)], encoded(PHOTO / 255)),
])
def test_the_rank_of_png_chunks(chunks, expected):
    assert np.abs(texture(png_with(*chunks)) - expected).max() <= 1.5


@pytest.mark.parametrize("chunks", [
    [], [iccp(SRGB)], [b"sRGB\0", gama(100000), P3_CHRM], [b"cICP\1\x0d\0\1", iccp(P3)],
    [gama(45455)], [gama(0)], [P3_CHRM], [iccp(LINEAR_GRAY)], [b"iCCPname"],
])
def test_srgb_and_unusable_tags_keep_the_bytes(chunks):
    assert (texture(png_with(*chunks)) == PHOTO).all()


def test_one_file_with_and_without_its_profile():
    source = toy("color = place.x < 4. ? texelFetch(iChannel0, ivec2(place), 0)"
                 " : texelFetch(iChannel1, ivec2(place), 0);")
    picture = render(source, "--texture", f"iChannel0={png_with(iccp(P3))}",
                     "--texture", "iChannel1=a.png,noprofile")
    assert np.abs(picture - from_p3(PHOTO))[:, :4].max() <= 1.5
    assert (picture == PHOTO)[:, 4:].all()


def test_a_damaged_profile_never_stops_a_render():
    chance, options = random.Random(1), []
    for i in range(60):
        profile = bytearray(P3)
        for _ in range(4):
            profile[chance.randrange(len(profile))] = chance.randrange(256)
        Path(png_with(iccp(profile))).rename(f"{i}.png")
        options += ["--texture", f"iChannel0={i}.png"]
    assert render(COPY, *options).shape == PHOTO.shape
