"""Repeatable bytes, fingerprints, skipping and shards."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import PROGRAM, ROOT, contents, pixels, report, run, toy, write

SMALL = ["--size", "64x36", "--duration", 0.4, "--fps", 25]
NO_DRIVER = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
EXTENSIONS = ["png", "jpg", "webp", "avif", "gif", "mp4", "webm"]


def test_bytes_repeat_in_another_folder_on_one_core():
    def render(folder, **options):
        outputs = [word for extension in EXTENSIONS for word in ("-o", f"{folder}/a.{extension}")]
        run("render", toy("uv, fract(t)", f"{folder}/a.glsl"), *SMALL, *outputs, **options)
        return contents(folder)

    core = {min(os.sched_getaffinity(0))}
    assert render("one") == render("another", preexec_fn=lambda: os.sched_setaffinity(0, core))


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_check_needs_no_driver_and_sees_truncation(extension):
    path = Path(f"a.{extension}")
    job = ["render", "riso", *SMALL, "-o", path]
    assert f"{path}: missing" in run(*job, "--check", status=3).stderr
    assert not contents()
    run(*job)
    run(*job, "--check", env=NO_DRIVER)
    whole = path.read_bytes()
    for length in (len(whole) - 1, len(whole) // 2, 0):
        path.write_bytes(whole[:length])
        assert f"{path}: stale" in run(*job, "--check", status=3).stderr


def test_the_size_of_a_cell_counts():
    job = ["render", "riso", *SMALL, "-o", "a.mp4"]
    run(*job)
    run(*job, "--set", "cell=4", "--check", status=3)


def test_the_same_request_spelled_otherwise_is_not():
    run("render", "riso", "-o", "a.png", "--size", "64x36")
    spelled = "--colors 1B1F3B,FF48B0,F7F1E3 --set zoom=2.0 --set cell=2 --time 7.5 --duration 3"
    run("render", "riso", "-o", "a.png", "--size", "64x36", *spelled.split(), "--check")


def test_an_included_file_counts():
    write("a.frag", '#include "tint.glsl"\nvoid main() { gl_FragColor = TINT; }')
    write("tint.glsl", "#define TINT vec4(1.)\n")
    run("render", "a.frag", *SMALL, "-o", "a.png")
    write("tint.glsl", "#define TINT vec4(.5)\n")
    run("render", "a.frag", *SMALL, "-o", "a.png", "--check", status=3)


def test_a_run_resumes_and_force_repeats():
    job = ["render", "plasma", *SMALL, "-o", "f%d.png"]
    run(*job)
    whole = contents()
    os.remove("f3.png")
    os.remove("f7.png")
    assert [report(*job, *more)["outputs"][0]["written"] for more in ([], [], ["--force"])] == [
        2,
        0,
        10,
    ]
    assert contents() == whole


def test_another_driver_renders_again_but_passes_the_check():
    job = ["render", "riso", *SMALL, "-o", "a.png"]
    run(*job, env={**os.environ, "MESA_GLES_VERSION_OVERRIDE": "2.0"})
    run(*job, "--check")
    assert report(*job)["outputs"][0]["written"] == 1


def test_only_stamped_leftovers_are_removed():
    job = ["render", "riso", *SMALL, "-o", "f%02d.png"]
    run(*job)
    write("f50.png", "the user's")
    run("render", "riso", *SMALL, "-o", "f60.png")
    assert "f09.png: stale" in run(*job, "--duration", 0.2, "--check", status=3).stderr
    run(*job, "--duration", 0.2)
    assert sorted(contents()) == [f"f{i:02}.png" for i in (0, 1, 2, 3, 4, 50, 60)]
    run(*job, "--duration", 0.2, "--check")


@pytest.mark.parametrize(
    "job",
    [
        "render ../toy.glsl --loop auto -o f%03d.png -o a.mp4",
        "batch riso --palettes builtin -o {name}.png --sheet sheet.html",
    ],
)
def test_shards_under_gnu_parallel_equal_one_run(job):
    toy("uv, fract(t * .37)")
    os.mkdir("whole")
    os.mkdir("shards")
    job = [*job.split(), *map(str, SMALL)]
    run(*job, cwd="whole")
    command = shlex.join([PROGRAM, *job]) + " --shard @@/7"
    subprocess.run(["parallel", "-I", "@@", command, ":::", *"1234567"], cwd="shards", check=True)
    assert contents("shards") == contents("whole")


REVISION = re.search(r"SP_RENDER_REVISION = (\d+)", (ROOT / "src/run/stamp.h").read_text())[1]
GOLDEN = {path.stem: path.stem for path in (ROOT / "presets/looks").glob("*.json")}
GOLDEN |= {
    "riso-loop": "riso --loop auto --pointer orbit --dither blue-noise --seed 7 --time 1e6",
    "riso-halftone": "riso --dither halftone --scrim --melt red,blue;black,white",
    "plasma-recolored": "plasma --loop pingpong --colors navy,teal,ivory --motion-blur 2",
    "shader": "toy.glsl --loop crossfade --supersample 2",
}


@pytest.mark.parametrize("name", GOLDEN)
def test_pictures_change_only_with_the_render_revision(name):
    toy("uv, .5 + .5 * sin(uv.x * 9. + t)")
    run("render", *GOLDEN[name].split(), *"--size 96x54 --duration 1 --fps 8 -o f%d.png".split())
    golden = ROOT / "tests/golden" / REVISION / f"{name}.png"
    if not golden.exists():
        golden.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("f7.png", golden)
        pytest.fail(f"Look at {golden}, commit it, and remove earlier revisions.")
    # Another version of the driver may round a few pixels the other way.
    difference = np.abs(pixels("f7.png") - pixels(golden).astype(int))
    assert (difference > 1).mean() < 0.002 and (
        difference > 0
    ).mean() < 0.03, (
        "The picture changed: raise SP_RENDER_REVISION, so that users' files count as stale."
    )
