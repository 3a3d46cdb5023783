"""Which files a run may replace, and how it knows its own."""

import os
import random
import re
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest
from PIL import Image
from support import PROGRAM, ROOT, contents, refused, report, run, write

TINY = "--size 16x16 --duration 0.2 --fps 10".split()
EXTENSIONS = ["png", "jpg", "webp", "avif", "gif", "mp4", "webm"]
BATCH = ["batch", "riso", "--palettes", "palettes.json", *TINY]
SHEET = [*BATCH, "-o", "art/{name}.png", "--sheet", "sheet.html"]
SEQUENCE = ["render", "riso", *TINY, "-o", "frames/%d.png"]
BUNDLE = ["bundle", "riso", *TINY, "--dpr", 1, "-o", "public/hero", "--component", "Hero.tsx"]
WRITERS = [
    (SHEET, "art/dusk.png"),
    (SHEET, "sheet.html"),
    (SEQUENCE, "frames/1.png"),
    (BUNDLE, "Hero.tsx"),
    (BUNDLE, "public/hero/hero.css"),
]


def changed(job, path):
    """A job that has something new to put in the file."""
    return [*job, "--base-url", "/art/"] if path == "Hero.tsx" else [*job, "--seed", 1]


@pytest.fixture(autouse=True)
def palettes(in_empty_folder):
    write("palettes.json", {"dusk": ["#123", "ivory"]})


def edit(path, change):
    Path(path).write_bytes(change(Path(path).read_bytes()))


def flip(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1:]


def needs_force(job, path):
    before = contents()
    said = refused(*job)
    assert path in said and "--force" in said and contents() == before
    run(*job, "--force")
    assert contents()[path] != before[path]
    run(*job, "--check")


@pytest.mark.parametrize("job, path", WRITERS)
def test_a_strangers_file_needs_force(job, path):
    write(path, "mine")
    needs_force(job, path)


@pytest.mark.parametrize("job, path", WRITERS)
def test_an_edited_file_needs_force(job, path):
    run(*job)
    edit(path, lambda data: data[:40] + b"mine" + data[40:])
    needs_force(changed(job, path), path)


@pytest.mark.parametrize("job, path", [*WRITERS, ([*SEQUENCE[:-1], "a.gif"], "a.gif")])
def test_a_read_only_file_needs_force_unless_it_is_up_to_date(job, path):
    run(*job)
    os.chmod(path, 0o444)
    run(*job)
    needs_force(changed(job, path), path)
    assert os.stat(path).st_mode & 0o777 == 0o444


def test_every_file_in_the_way_is_named():
    write("sheet.html", "mine")
    write("art/dusk.png", "mine")
    said = refused(*SHEET)
    assert "sheet.html" in said and "art/dusk.png" in said


def test_a_name_given_in_full_replaces_anything():
    write("a.png", "mine")
    run("render", "riso", *TINY, "-o", "a.png")
    assert Image.open("a.png").size == (16, 16)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_any_changed_byte_is_stale_and_is_made_again(extension):
    path = Path(f"a.{extension}")
    job = ["render", "riso", *TINY, "-o", path]
    run(*job)
    whole = path.read_bytes()
    seal = re.search(rb"shaderpress:\w{24}:\w{12}:(\w{8})", whole)
    assert int(seal[1], 16) == zlib.crc32(whole[: seal.start(1)])
    places = [0, seal.start(1) - 1, seal.end(1) - 1, len(whole) - 13, len(whole) - 1]
    for place in places + random.Random(1).sample(range(len(whole)), 4):
        path.write_bytes(flip(whole, place))
        run(*job, "--check", status=3)
    run(*job)
    assert path.read_bytes() == whole


def test_a_piped_png_is_the_file():
    job = ["render", "plasma", "--size", "16x16"]
    run(*job, "-o", "a.png")
    assert run(*job, "-o", "-", "--format", "png", text=False).stdout == contents()["a.png"]
    Image.open("a.png").verify()


def test_leftover_frames_that_are_the_users_stay():
    run(*SEQUENCE, "--duration", 0.5)
    edit("frames/2.png", lambda data: flip(data, 70))
    os.chmod("frames/3.png", 0o444)
    run(*SEQUENCE, "--force")
    assert sorted(contents("frames")) == ["0.png", "1.png", "2.png", "3.png"]
    run(*SEQUENCE, "--check")


def test_the_same_run_keeps_edits():
    jobs = [[*BUNDLE, "--live"], SHEET]
    for job in jobs:
        run(*job)
    written = contents()
    texts = [path for path in written if path.endswith((".html", ".css", ".js", ".tsx"))]
    for path in texts:
        edit(path, lambda data: data + b"/* mine */\n")
    edited = contents()
    for job in jobs:
        run(*job)
        run(*job, "--check")
    assert set(report(*jobs[0])["edited"]) == set(texts) - {"sheet.html"}
    assert contents() == edited

    poster = next(path for path in written if "poster" in path)
    os.remove(poster)
    run(*jobs[0])
    assert contents() == edited
    for job in jobs:
        run(*job, "--force")
    assert contents() == written


def test_edits_to_what_is_pasted_outlast_other_art():
    run(*BUNDLE)
    paths = ["public/hero/hero.html", "public/hero/hero.js", "Hero.tsx"]
    for path in paths:
        edit(path, lambda data: data + b"/* mine */\n")
    assert set(report(*BUNDLE, "--seed", 1)["edited"]) == set(paths)
    run(*BUNDLE, "--seed", 1, "--check")
    assert all(contents()[path].endswith(b"/* mine */\n") for path in paths)


@pytest.mark.parametrize("name", ["hero.html", "hero.css", "hero.js"])
def test_a_text_that_lost_its_bundle_is_kept_but_fails_the_check(name):
    run(*BUNDLE)
    write(f"public/hero/{name}", "mine")
    run(*BUNDLE)
    assert f"{name}: stale" in run(*BUNDLE, "--check", status=3).stderr
    assert contents("public/hero")[name] == b"mine"


@pytest.mark.parametrize("change", [[], ["--seed", 1]])
def test_a_fresh_clone_has_only_the_component(change):
    run(*BUNDLE)
    shutil.rmtree("public")
    edit("Hero.tsx", lambda data: data.replace(b";\n", b"\n").replace(b"  ", b"\t"))
    run(*BUNDLE, *change)
    run(*BUNDLE, *change, "--check")


@pytest.mark.parametrize("job", [BUNDLE, SHEET])
def test_a_checkout_with_crlf_is_no_edit(job):
    run(*job)
    for path in contents():
        if path.endswith((".html", ".css", ".js", ".json", ".tsx")):
            edit(path, lambda data: data.replace(b"\n", b"\r\n"))
    before = contents()
    assert "edits" not in run(*job, "--check").stderr
    run(*job)
    assert contents() == before
    run(*job, "--seed", 1)


def test_what_the_first_release_wrote_is_upgraded_without_force():
    every_format = [word for kind in EXTENSIONS[1:] for word in ("-o", "art/{name}." + kind)]
    shutil.copytree(ROOT / "tests/released", ".", copy_function=shutil.copyfile, dirs_exist_ok=True)
    released = contents()
    for job in ([*SHEET, *every_format], [*SEQUENCE, "--duration", 0.1], BUNDLE):
        run(*job, "--check", status=3)
        run(*job)
        run(*job, "--check")
    kept = {path for path, data in contents().items() if released.get(path) == data}
    assert kept <= {"README.md", "palettes.json"}


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link.png"])
def test_the_report_never_shares_standard_output(name):
    os.symlink("/dev/stdout", "link.png")
    job = ["render", "riso", "--size", "16x16", "--format", "png", "-o", name]
    assert "both need standard output" in refused(*job, "--json")
    with open("a.png", "wb") as file:
        assert subprocess.run([PROGRAM, *job, "--json"], stdout=file).returncode == 2
        subprocess.run([PROGRAM, *job], stdout=file, check=True)
        assert os.path.samestat(os.fstat(file.fileno()), os.stat("a.png"))
    Image.open("a.png").verify()
