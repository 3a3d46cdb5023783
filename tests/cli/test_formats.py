"""Still and animated images, and raw pipes, read back by other decoders."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from support import PROGRAM, pixels, probe, psnr, refused, run

SIZE = ["--size", "161x91"]
INKS = ["#1b1f3b", "#ff48b0", "#f7f1e3", "#0078bf", "#ffe800", "#00a95c"]
DISC = """
uniform vec2 u_resolution;
uniform float u_time;
void main() {
    vec2 place = gl_FragCoord.xy / u_resolution.y - vec2(0.8 + 0.2 * sin(u_time), 0.5);
    float alpha = clamp((0.3 - length(place)) * 60.0, 0.0, 1.0);
    gl_FragColor = vec4(vec3(1.0, 0.8, 0.1) * sign(alpha), alpha);
}
"""


def animation(path, mode="RGB"):
    """An animated image's frames, and how many milliseconds each is shown for."""
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        shown = ImageSequence.Iterator(image)
        return zip(*[(np.asarray(frame.convert(mode)), frame.info["duration"]) for frame in shown])


def true_frames(*options, mode="RGB"):
    run("render", *options, "--loop", "auto", "-o", "true/%04d.png")
    return [pixels(path, mode) for path in sorted(Path("true").glob("*.png"))]


def still(path):
    """A still's pixels. Pillow cannot read AVIF."""
    if not path.endswith(".avif"):
        return pixels(path)
    exactly = ["-sws_flags", "neighbor+accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", path, *exactly, "decoded.png"], check=True)
    return pixels("decoded.png")


def raw(*options):
    return run("render", *options, "-o", "-", text=False).stdout


@pytest.mark.parametrize("count, bits", [(2, 1), (3, 2), (4, 2), (6, 4)])
@pytest.mark.parametrize("cell", [1, 3, 4, 11])
def test_png_indexes_inks_at_the_least_depth(count, bits, cell):
    look = ["riso", *SIZE, "--colors", ",".join(INKS[:count]), "--set", f"cell={cell}"]
    run("render", *look, "-o", "x.png")
    assert Path("x.png").read_bytes()[24:26] == bytes([bits, 3])
    assert Image.open("x.png").info["srgb"] == 0
    piped = raw(*look, "--format", "rgba", "--duration", 1, "--fps", 1)
    assert pixels("x.png", "RGBA").tobytes() == piped


@pytest.mark.parametrize("grain", [0, 0.03])
@pytest.mark.parametrize("size", ["1x1", "161x91", "70x333"])
def test_png_holds_smooth_pixels_exactly(size, grain):
    look = ["plasma", "--size", size, "--set", f"grain={grain}"]
    run("render", *look, "-o", "x.png")
    piped = raw(*look, "--format", "rgba", "--duration", 1, "--fps", 1)
    assert pixels("x.png", "RGBA").tobytes() == piped


def test_png_too_large_to_gather_is_streamed():
    Path("ramp.frag").write_text(
        "void main() { gl_FragColor = vec4(mod(floor(gl_FragCoord.xyx), 256.0) / 255.0, 1.0); }"
    )
    run("render", "ramp.frag", "--size", "6000x4000", "-o", "x.png")
    picture = pixels("x.png")
    assert (picture[..., 0] == np.arange(6000) % 256).all()
    assert (picture[::-1, :, 1].T == np.arange(4000) % 256).all()


@pytest.mark.parametrize(
    "look, name, least_db",
    [
        ("riso", "x.webp", 130),
        ("riso", "x.avif", 45),
        ("riso", "x.jpg", 32),
        ("plasma", "x.webp", 31),
        ("plasma", "x.avif", 31),
        ("plasma", "x.JPEG", 35),
    ],
)
def test_a_still_shows_the_png(look, name, least_db):
    assert run("render", look, *SIZE, "-o", "x.png", "-o", name, "--quiet").stderr == ""
    assert psnr(still(name), pixels("x.png")) > least_db


@pytest.mark.parametrize("name", ["x.webp", "x.avif", "x.jpg"])
def test_a_still_grows_with_quality(name):
    sizes = []
    for quality in (0, 50, 75, 100):
        run("render", "plasma", *SIZE, "--quality", quality, "-o", name)
        sizes.append(os.path.getsize(name))
    assert sizes == sorted(set(sizes))
    assert sizes[0] < sizes[2] / 3


@pytest.mark.parametrize("name", ["x.webp", "x.gif"])
@pytest.mark.parametrize("more", [[], ["--set", "cell=3"], ["--melt", "navy,tomato,ivory"]])
def test_an_animation_of_inks_is_exact(name, more):
    options = ["riso", *SIZE, "--duration", 1, "--fps", 20, *more]
    run("render", *options, "-o", name)
    frames, lengths = animation(name)
    assert sum(lengths) == 1000
    assert np.array_equal(np.repeat(frames, np.array(lengths) // 50, 0), true_frames(*options))


@pytest.mark.parametrize("name", ["x.webp", "x.gif"])
def test_an_animation_stores_only_what_changed(name):
    run("render", "riso", "--size", "640x360", "--duration", 1, "--fps", 25, "-o", name)
    run("render", "riso", "--size", "640x360", "--duration", 1, "--fps", 1, "-o", "one" + name)
    assert os.path.getsize(name) < 8 * os.path.getsize("one" + name)


@pytest.mark.parametrize("name", ["x.webp", "x.gif"])
def test_equal_frames_merge_and_keep_their_time(name):
    Path("blink.frag").write_text(
        "uniform float u_time; void main() { gl_FragColor = vec4(vec3(step(0.29, u_time)), 1.0); }"
    )
    run("render", "blink.frag", *SIZE, "--loop", "none", "--duration", 1, "--fps", 20, "-o", name)
    assert list(animation(name))[1] == (300, 700)


def test_webp_keeps_the_length_of_a_loop_at_any_rate():
    run("render", "riso", *SIZE, "--duration", 2, "--fps", 29.97, "-o", "x.webp")
    assert sum(list(animation("x.webp"))[1]) == 2002


@pytest.mark.parametrize("name, least_db", [("x.webp", 31), ("x.gif", 33)])
def test_an_animation_of_tones_is_close(name, least_db):
    options = ["plasma", *SIZE, "--duration", 1, "--fps", 10, "--set", "grain=0"]
    run("render", *options, "-o", name)
    frames, _ = animation(name)
    assert psnr(frames, true_frames(*options)) > least_db


@pytest.mark.parametrize("fps", [30, 29.97, 60, 100])
def test_gif_refuses_a_rate_it_cannot_time(fps):
    assert "--fps 25" in refused("render", "riso", "--fps", fps, "-o", "x.gif")


def test_transparent_inks_are_exact():
    options = ["riso", *SIZE, "--alpha", "--colors", "transparent,#ff48b080,#f7f1e3"]
    options += ["--duration", 1, "--fps", 5]
    run("render", *options, "-o", "x.webp")
    expected = np.array(true_frames(*options, mode="RGBA"))
    assert set(np.unique(expected[..., 3])) == {0, 128, 255}
    assert np.array_equal(list(animation("x.webp", "RGBA"))[0], expected)


@pytest.mark.parametrize("name", ["x.png", "x.webp", "x.webm"])
def test_alpha_has_clean_edges(name):
    Path("disc.frag").write_text(DISC)
    run("render", "disc.frag", "--size", "320x180", "--alpha", "-o", "true.png")
    moving = ["--duration", 0.2, "--loop", "none"] if name == "x.webm" else []
    run("render", "disc.frag", "--size", "320x180", "--alpha", *moving, "-o", name)
    if moving:
        decode = ["ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", name, "-frames:v", "1"]
        name = "decoded.png"
        subprocess.run([*decode, "-pix_fmt", "rgba", name], check=True)
    picture, alpha = pixels(name, "RGBA"), pixels("true.png", "RGBA")[..., 3]
    assert psnr(picture[..., 3], alpha) > 45
    assert np.abs(picture[alpha > 32, :3] - np.array([255, 204, 26])).max() < 24


@pytest.mark.parametrize("output", ["x.jpg", "x.avif", "x.gif", "x.mp4", "x.y4m"])
def test_a_format_without_alpha_refuses_it(output):
    assert "alpha" in refused("render", "riso", "--alpha", "--fps", 25, "-o", output)


def test_webp_refuses_a_size_it_cannot_hold():
    assert "16383" in refused("render", "riso", "--size", "16384x8", "-o", "x.webp")


def test_webp_chunks_fill_the_file():
    run("render", "riso", *SIZE, "--duration", 0.2, "-o", "x.webp")
    data = Path("x.webp").read_bytes()
    assert struct.unpack_from("<I", data, 4)[0] == len(data) - 8
    place = 12
    while place < len(data):
        size = struct.unpack_from("<I", data, place + 4)[0]
        place += 8 + size + size % 2
    assert place == len(data)


def test_y4m_is_read_by_ffmpeg():
    options = ["riso", *SIZE, "--duration", 0.2, "--fps", "30000/1001"]
    Path("x.y4m").write_bytes(raw(*options, "--format", "y4m"))
    stream = probe("x.y4m")
    assert (stream["width"], stream["height"], stream["nb_read_packets"]) == (160, 90, "6")
    assert (stream["r_frame_rate"], stream["color_range"]) == ("30000/1001", "tv")


@pytest.mark.parametrize("name", ["png", "y4m", "rgba"])
def test_a_full_pipe_is_reported(name):
    with open("/dev/full", "wb") as full:
        command = [PROGRAM, "render", "plasma", *SIZE, "-o", "-", "--format", name]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "no space left" in done.stderr.lower()


@pytest.mark.parametrize("name", ["png", "webp", "avif", "jpg", "gif", "mp4", "webm"])
def test_a_failed_write_is_reported_wherever_it_falls(name):
    options = ["render", "plasma", *SIZE, "--fps", 10]
    options += ["--duration", 0.5] if name in ("gif", "mp4", "webm") else []
    run(*options, "-o", f"whole.{name}")
    size = os.path.getsize(f"whole.{name}")
    for limit in (10, size // 2, size - 1):
        limited = ["prlimit", f"--fsize={limit}", PROGRAM, *map(str, options), "-o", f"x.{name}"]
        done = subprocess.run(limited, capture_output=True, text=True)
        assert (done.returncode, os.path.exists(f"x.{name}")) == (1, False)
        assert "file too large" in done.stderr.lower()


@pytest.mark.parametrize("name", ["png", "webp", "avif", "jpg", "gif", "mp4", "webm"])
def test_every_format_carries_its_stamp(name):
    options = ["render", "plasma", "--size", "64x36", "--fps", 1, "-o", f"x.{name}"]
    run(*options)
    run(*options, "--check")
    run(*options, "--seed", 1, "--check", status=3)
