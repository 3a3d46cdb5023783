"""The files of a bundle, its folder, and its checks. tests/browser has its behaviour on a page."""

import gzip
import hashlib
import json
import os
import pty
import re
import signal
import struct
import subprocess
import time
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from support import (
    PROGRAM,
    blocks,
    contents,
    frames,
    pixels,
    probe,
    psnr,
    refused,
    run,
    toy,
    video_frames,
    write,
)

SMALL = ["-o", "hero", "--size", "96x54", "--dpr", 1, "--duration", 0.5, "--fps", 10]


def bundle(*arguments, status=0):
    """Make a small bundle in hero/, and return what was said."""
    return run("bundle", *SMALL, *arguments, status=status).stderr


def manifest():
    return json.loads(Path("hero/manifest.json").read_text())


def entries(role):
    return [entry for entry in manifest()["files"] if entry["role"] == role]


def addresses(markup):
    found = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.extend(value for key, value in attributes if key in ("src", "srcset", "href"))

    Reader().feed(markup)
    return found


@pytest.mark.parametrize("look, posters", [("riso", 8), ("plasma", 16)])
def test_the_manifest_describes_every_file(look, posters):
    bundle(look, "--dpr", "2,1", "--portrait", "41x64", "--dark-palette", "dusk", "--live")
    files = contents("hero")
    names = [entry["name"] for entry in manifest()["files"]]
    assert sorted([*names, "manifest.json"]) == sorted(files)
    for entry in manifest()["files"]:
        data = files[entry["name"]]
        assert (entry["bytes"], entry["sha256"]) == (len(data), hashlib.sha256(data).hexdigest())
        if "fingerprint" in entry:
            assert entry["sha256"].startswith(entry["name"].split(".")[-2])
            assert f'"{entry["name"]}"' in files["hero.css"].decode()
    assert len(entries("poster")) == posters
    for entry in entries("video") + entries("poster") + entries("grain"):
        stream = probe(f"hero/{entry['name']}")
        assert (entry["width"], entry["height"]) == (stream["width"], stream["height"])
        if entry["role"] == "video":
            av1 = f'av01.0.{stream["level"]:02}M.{10 if "10" in stream["pix_fmt"] else 8:02}'
            codec = av1 if stream["codec_name"] == "av1" else f'avc1.....{stream["level"]:02x}'
            assert re.fullmatch(f'video/mp4; codecs="{codec}"', entry["type"])


@pytest.mark.parametrize(
    "look", [["riso", "--melt", "dusk"], ["plasma", "--dither", "bayer4", "--palette", "zine"]]
)
def test_inks_get_one_stream_for_both_themes_and_dprs(look):
    bundle(*look, "--dpr", "1,2", "--dark-colors", "#000,#345,#abc")
    run("render", *look, "--size", "96x54", "--cell-pixels", "-o", "still.png")
    for entry in entries("poster")[:2]:
        assert np.array_equal(pixels(f"hero/{entry['name']}"), pixels("still.png"))
    (stream,) = entries("stream")
    header = gzip.decompress(contents("hero")[stream["name"]])[:16]
    columns, rows, _, count = struct.unpack("<4I", header)
    assert (columns, rows, count) == (48, 27, 5) and not entries("video")


def test_other_cells_get_a_stream_of_their_own():
    bundle("riso", "--dpr", "1,2", "--set", "cell=1.5")
    assert [entry["width"] for entry in entries("stream")] == [48, 64]
    bundle("riso", "--dark-colors", "#000,#fff")
    assert [entry["theme"] for entry in entries("stream")] == ["light", "dark"]


def test_the_default_ink_hero_is_under_550_kb():
    run("bundle", "riso", "-o", "hero", "--size", "1440x810")
    page = [entries(role)[0] for role in ("preview", "style", "script", "poster", "stream")]
    assert sum(entry["bytes"] for entry in page) <= 550_000


@pytest.mark.parametrize(
    "look", [["plasma"], ["riso", "--dither", "halftone"], ["riso", "--scrim"]]
)
def test_other_pictures_get_video_that_starts_on_frame_0(look):
    bundle(*look)
    run("render", *look, "--size", "96x54", "-o", "still.png")
    assert entries("video") and not entries("stream")
    for entry in entries("video"):
        decoded = list(video_frames(f"hero/{entry['name']}"))
        assert len(decoded) == 5 and psnr(blocks(decoded[0]), blocks(pixels("still.png"))) > 33


def test_av1_is_left_out_when_it_is_the_larger():
    kept = set()
    for look in (["plasma", "--size", "16x16"], ["riso", "--dither", "halftone"], ["grain"]):
        job = [*SMALL[2:], *look, "--quality", 20]
        bundle(*job)
        bundle(*job, "--check")
        run("render", *job, "-o", "h264.mp4")
        run("render", *job, "-o", "av1.mp4", "--codec", "av1")
        is_smaller = os.path.getsize("av1.mp4") < os.path.getsize("h264.mp4")
        codecs = [probe(f"hero/{entry['name']}")["codec_name"] for entry in entries("video")]
        assert codecs == (["av1", "h264"] if is_smaller else ["h264"])
        kept.add(is_smaller)
    assert kept == {True, False}


def test_the_snippet_and_the_component_outlast_any_change_of_art():
    def pasted():
        return [Path(path).read_text() for path in ("hero/hero.html", "Hero.tsx")]

    bundle("riso", "--component", "Hero.tsx")
    first = pasted()
    changes = ["--seed", 3, "--text-color", "white", "--portrait", "32x64", "--clear", "left"]
    changes += ["--dark-palette", "dusk", "--dark-selector", ".dark"]
    assert "again" not in bundle("plasma", "--component", "Hero.tsx", *changes)
    assert pasted() == first
    assert "again" in bundle("riso", "--base-url", "/art/")


def test_bytes_depend_on_the_request_alone():
    bundle("riso", "--seed", 1, "--text-color", "white", "--live")
    bundle("riso", "--seed", 1)
    run("bundle", "riso", "--seed", 1, *SMALL[2:], "-o", "elsewhere/deep")
    assert contents("hero") == contents("elsewhere/deep")


def test_a_second_run_rewrites_only_what_changed():
    def inodes():
        return {path.name: path.stat().st_ino for path in Path("hero").iterdir()}

    bundle("riso")
    before = inodes()
    bundle("riso")
    assert inodes() == before
    bundle("riso", "--text-color", "white")
    changed = {name for name, inode in inodes().items() if inode != before[name]}
    assert changed == {"hero.css", "manifest.json"}


def test_a_bundle_that_is_up_to_date_is_not_drawn_again():
    shader = toy("uv, .5 + .1 * sin(t)")
    bundle(shader, "--component", "Hero.tsx")
    write("hero/manifest.json", {**manifest(), "checks": []})
    bundle(shader, "--component", "Hero.tsx")
    assert manifest()["checks"] == []
    for change, options in [({"tools": "other"}, []), ({}, ["--force"])]:
        write("hero/manifest.json", {**manifest(), "checks": [], **change})
        bundle(shader, "--component", "Hero.tsx", *options)
        assert len(manifest()["checks"]) == 1
    bundle(shader)
    assert manifest()["component"] is None


def test_an_edited_manifest_is_not_trusted():
    bundle("riso")
    first, *others = manifest()["files"]
    write("hero/manifest.json", {**manifest(), "files": others})
    assert "manifest.json: stale" in bundle("riso", "--check", status=3)
    del first["type"]
    write("hero/manifest.json", {**manifest(), "files": [first, *others]})
    assert "manifest.json" in bundle("riso", "--text-color", "white", status=2)


def test_a_long_run_shows_progress():
    screen, terminal = pty.openpty()
    command = [PROGRAM, "bundle", "riso", *map(str, SMALL), "--duration", "80000"]
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = os.read(screen, 200)
        process.terminate()
    os.close(screen)
    assert b"Rendering [" in shown


def test_only_listed_files_are_removed():
    write("hero/logo.png", "the site's own")
    bundle("riso")
    edited, *old = (entry["name"] for entry in entries("poster") + entries("stream"))
    write(f"hero/{edited}", "no longer ours")
    bundle("riso", "--seed", 1)
    files = contents("hero")
    assert {"logo.png", edited} <= set(files) and not set(old) & set(files)


@pytest.mark.parametrize(
    "name", ["hero/index.html", "hero/manifest.json", "hero/hero.css", "app/Hero.tsx"]
)
def test_a_file_of_the_site_is_a_clash(name):
    write(name, '{"name": "My site", "files": []}')
    before = contents()
    assert name in bundle("riso", "--component", "app/Hero.tsx", status=2)
    assert contents() == before


@pytest.mark.parametrize("name", ["hero/hero.css", "Hero.tsx"])
def test_a_listed_name_that_the_site_took_over_is_a_clash(name):
    bundle("riso", "--component", "Hero.tsx")
    bundle("riso", "--component", "Hero.tsx", "--seed", 1)
    write(name, "The site's own")
    assert name in bundle("riso", "--component", "Hero.tsx", "--seed", 2, status=2)


def test_a_manifest_cannot_reach_outside_its_folder():
    bundle("riso")
    write("notes.txt", "keep")
    outsider = {"name": "../notes.txt", "sha256": hashlib.sha256(b"keep").hexdigest()}
    write("hero/manifest.json", {**manifest(), "files": [*manifest()["files"], outsider]})
    bundle("riso", "--seed", 1, status=2)
    assert Path("notes.txt").exists()


def test_a_failed_run_leaves_the_bundle_whole():
    bundle("riso")
    write("file", "not a folder")
    before = contents()
    assert "does not fit" in bundle("riso", "--seed", 1, "--max-size", 100, status=1)
    assert "cannot write" in bundle("riso", "--seed", 1, "--component", "file/Hero.tsx", status=1)
    assert contents() == before


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_the_bundle_whole(how):
    bundle("riso")
    before = contents()
    command = [PROGRAM, "bundle", "riso", *map(str, SMALL), "--duration", "300"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not list(Path("hero").glob(".*")):
            time.sleep(0.01)
        process.send_signal(how)
    if how == signal.SIGKILL:
        assert before.items() < contents().items()
        bundle("riso")
    assert contents() == before


def test_max_size_is_a_ceiling():
    job = ["riso", "--dither", "halftone", "--duration", 2]
    bundle(*job)
    largest = max(entry["bytes"] for entry in entries("video"))
    poster = entries("poster")[0]["bytes"]
    bundle(*job, "--max-size", largest * 3 // 4)
    assert all(entry["bytes"] <= largest * 3 // 4 for entry in entries("video"))
    assert entries("poster")[0]["bytes"] == poster
    bundle(*job, "--max-size", largest * 3 // 4, "--check")


def test_check_names_what_is_stale():
    options = ["riso", "--component", "Hero.tsx"]
    assert "manifest.json: missing" in bundle(*options, "--check", status=3)
    assert not Path("hero").exists()
    bundle(*options)
    bundle(*options, "--check")
    poster, video = entries("poster")[0]["name"], entries("stream")[0]["name"]

    said = bundle(*options, "--check", "--base-url", "/art/", status=3)
    assert "hero.html: stale" in said and "Hero.tsx: stale" in said and video not in said
    said = bundle(*options, "--check", "--duration", 1, status=3)
    assert f"{video}: stale" in said and poster not in said

    Path(f"hero/{poster}").unlink()
    write(f"hero/{video}", "cut short")
    said = bundle(*options, "--check", status=3)
    assert f"{poster}: missing" in said and f"{video}: stale" in said
    assert video in bundle(*options, status=2)
    bundle(*options, "--force")
    bundle(*options, "--check")


@pytest.mark.parametrize(
    "options, start",
    [
        (["-o", "site/public/my art"], "/my%20art/"),
        (["-o", "static"], "/"),
        (["-o", "public/static/hero"], "/static/hero/"),
        (["-o", "public/img/static/hero"], "/img/static/hero/"),
        (["-o", "static/public/hero"], "/public/hero/"),
        (["-o", "packages/static/site/public/hero"], "/hero/"),
        (["-o", "out", "--base-url", "https://example.com/a"], "https://example.com/a/"),
        (["-o", "out", "--base-url", '/"><b>&\\/'], "/%22%3E%3Cb%3E%26%5C/"),
    ],
)
def test_the_base_url_leads_every_address(options, start):
    run("bundle", "riso", *SMALL[2:], *options)
    folder = Path(options[1])
    for address in addresses((folder / "hero.html").read_text()):
        assert address.startswith(start) and (folder / address[len(start):].split("?")[0]).exists()
    assert not any("/" in address for address in addresses((folder / "index.html").read_text()))


@pytest.mark.parametrize(
    "start_in, project, folder, url",
    [
        ("public/acme", None, "public/acme/out", "./"),
        ("public/acme", None, "public/acme/static/hero", "/hero/"),
        ("elsewhere", None, "public/acme/out", "./"),
        ("elsewhere", None, "static/acme/public/hero", "/hero/"),
        (".", "public/acme", "public/acme/out", "./"),
        ("site/src", "site", "site/public/img/hero", "/img/hero/"),
    ],
)
def test_the_guessed_base_url_holds_no_local_folder(start_in, project, folder, url):
    os.makedirs(start_in, exist_ok=True)
    if project:
        write(f"{project}/package.json", {})
    run("bundle", "riso", *SMALL[2:], "--size", "16x16", "-o", Path(folder).resolve(), cwd=start_in)
    assert json.loads(Path(folder, "manifest.json").read_text())["base_url"] == url


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--dark-selector", ".dark"], "needs --dark-colors"),
        (["--dark-colors", "red,blue", "--dark-selector", "a){}b{color:red"], "not a CSS selector"),
        (["--dark-colors", "red,blue", "--dark-selector", "[a='</style>']"], "not a CSS selector"),
        (["--dark-colors", "red,blue", "--dark-selector", "[a"], "not a CSS selector"),
        (["--dark-colors", "red,bleu"], "--dark-colors"),
        (["--text-box", "0,0,10,10"], "needs --text-color"),
        (["--text-color", "white", "--text-box", "90,0,10,10"], "outside the 96x54 frame"),
        (["--text-color", "white", "--text-box", "1,2,3"], "X,Y,W,H"),
        (["--text-color", "#fff8"], "opaque"),
        (["--portrait", "tall"], "--portrait"),
        (["--base-url", "javascript:alert(1)"], "--base-url"),
        (["--component", "Hero.jsx"], "Hero.tsx"),
        (["--size", "5120x2880", "--dither", "halftone"], "level 5.1"),
        (["-o", "second"], "one folder"),
    ],
)
def test_bad_options_are_refused_before_any_write(options, cause):
    assert cause in refused("bundle", "riso", *SMALL, *options)
    assert not list(Path().iterdir())


def worst_contrast(loop, text_luminance, scrim_level=0, opacity=0.0):
    levels = (loop * (1 - opacity) + scrim_level * opacity) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    behind = np.array([blocks(frame) @ [0.2126, 0.7152, 0.0722] for frame in linear]) + 0.05
    return np.maximum(behind / (text_luminance + 0.05), (text_luminance + 0.05) / behind).min()


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("text, luminance, scrim", [("white", 1, 0), ("black", 0, 255)])
def test_the_scrim_is_the_weakest_that_reaches_the_goal(look, text, luminance, scrim):
    loop = [look, "--duration", 3, "--fps", 4, "--loop", "auto", "--colors", "#123,#f48,#fed"]
    bundle(*loop, "--text-color", text, "--text-box", "16,8,64,40")
    behind = frames(*loop)[:, 8:48, 16:80]
    found = manifest()["checks"][0]["contrast"]
    opacity = found["scrim"]["opacity"]
    assert found["worst"] == pytest.approx(worst_contrast(behind, luminance), rel=0.03)
    assert worst_contrast(behind, luminance, scrim, opacity) >= 4.5
    assert opacity == 0 or worst_contrast(behind, luminance, scrim, opacity - 0.02) < 4.5
    assert f"rgb({scrim} {scrim} {scrim} / {opacity})" in Path("hero/hero.css").read_text()


def test_contrast_sees_one_bright_frame_but_only_in_the_box():
    shader = [toy("step(abs(t - .3), .01) * step(.5, uv.x)"), "--loop", "none"]
    for box, worst in [("50%,0,50%,100%", 1), ("0,0,50%,100%", 21)]:
        bundle(*shader, "--text-color", "white", "--text-box", box)
        assert manifest()["checks"][0]["contrast"]["worst"] == pytest.approx(worst, abs=0.02)


def blink(hertz):
    return f"step(.5, fract(t * {hertz:.1f} + .01))"


@pytest.mark.parametrize(
    "color, status",
    [
        (blink(3), 0),
        (blink(4), 3),
        (".5 + .5 * sin(t * 31.4159)", 3),
        (f".5 + .06 * {blink(6)}", 0),  # too faint
        (f".92 + .08 * {blink(6)}", 0),  # too light in both states
        (f"{blink(6)} * step(p.x, 16.) * step(p.y, 16.)", 0),  # too small
        (f"{blink(6)} * step(uv.x, .3) * step(uv.y, .3)", 3),
        (f"mod(floor(p.x) + floor(p.y) + {blink(6)}, 2.)", 0),  # a fine, balanced pattern
        (f"mix(vec3(1., 0., 0.), vec3(.5), {blink(6)})", 3),  # red, at an even luminance
        (f"mix(vec3(0., .58, 0.), vec3(.5), {blink(6)})", 0),
        (f"{blink(6)} * step(.6, abs(t - 1.))", 3),  # two and a bit flashes each side of the wrap
        (f"{blink(6)} * step(t, .4)", 0),
    ],
)
def test_the_flash_rule(color, status):
    loop = [toy(color), "--size", "192x108", "--loop", "none", "--duration", 2, "--fps", 24]
    assert ("2.3.1" in bundle(*loop, status=status)) == (status == 3)
    assert Path("hero").exists() == (status == 0)


def test_flashes_can_be_allowed():
    loop = [toy(blink(5)), "--loop", "none", "--duration", 0.2]
    bundle(*loop, status=3)
    assert "BREAKS" in bundle(*loop, "--allow-flashes")
    assert manifest()["checks"][0]["flashes"] == {"passes": False, "area": 1}
    assert "built-in" in bundle(*loop, "--live", status=2)


@pytest.mark.parametrize(
    "option",
    ["--background=transparent", "--dark-background=transparent", "--colors=transparent,red"],
)
def test_transparency_is_refused_with_advice_that_a_bundle_takes(option):
    assert "your page's own colour" in bundle("riso", option, status=2)
