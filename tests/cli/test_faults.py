"""When things go wrong: one message, the right status, and earlier files whole."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from support import IS_SANITIZED, PROGRAM, contents, probe, refused, run, toy, write

BUILD = Path(PROGRAM).parents[1]
SHORT = ["render", "plasma", "--size", "320x180", "--duration", 1, "--fps", 25]
ENDLESS = [PROGRAM, "render", "plasma", "--size", "320x180", "--duration", "30000"]


def fails_cleanly(*arguments, saying, **options):
    before = contents()
    said = run(*arguments, status=1, **options).stderr
    assert saying in said.lower() and said.count("\n") == 1
    assert contents() == before


def with_fault(fault):
    [module] = (BUILD / "src/encode").glob("*.so")
    shim = BUILD / "tests/faulty_driver.so"
    return {**os.environ, "FAULT": fault, "LD_PRELOAD": shim, "VIDEO_MODULE": module}


def temporaries():
    return list(Path().glob(".shaderpress-*"))


@pytest.fixture
def busy():
    """A run that is in the middle of replacing a.mp4."""
    write("a.mp4", "earlier")
    with subprocess.Popen([*ENDLESS, "-o", "a.mp4"], stderr=subprocess.PIPE, text=True) as child:
        while not temporaries():
            assert child.poll() is None
            time.sleep(0.01)
        yield child
        child.kill()


@pytest.mark.parametrize("extension", ["png", "jpg", "webp", "avif", "gif", "mp4", "webm", "y4m"])
def test_a_write_that_runs_out_of_room(extension):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

    name = write(f"a.{extension}", "earlier")
    uncached = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}
    fails_cleanly(*SHORT, "-o", name, saying="too large", preexec_fn=limit, env=uncached)


def test_a_full_disk():
    os.symlink("/dev/full", "a.png")
    fails_cleanly(*SHORT, "-o", "a.png", saying="no space left")


def test_a_named_pipe_gets_every_still():
    os.mkfifo("pipe")
    with subprocess.Popen([PROGRAM, *map(str, SHORT), "-o", "pipe", "--format", "png"]):
        piped = Path("pipe").read_bytes()
    run(*SHORT, "-o", "f%02d.png", "--loop", "auto")
    assert piped == b"".join(Path(f"f{index:02}.png").read_bytes() for index in range(25))


def test_a_closed_pipe():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ENDLESS, "-o", "-", "--format", "y4m"], **pipes) as child:
        assert child.stdout.read(9) == b"YUV4MPEG2"
        child.stdout.close()
        said = child.stderr.read().decode()
    assert child.returncode == 1 and "broken pipe" in said.lower() and said.count("\n") == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_nothing_behind(busy, number):
    busy.send_signal(number)
    assert busy.wait() == -number and busy.stderr.read().count("\n") == 1
    assert contents() == {"a.mp4": b"earlier"}


def test_a_later_run_clears_up_after_a_kill(busy):
    busy.kill()
    busy.wait()
    assert contents()["a.mp4"] == b"earlier" and temporaries()
    run(*SHORT, "-o", "b.png")
    assert sorted(contents()) == ["a.mp4", "b.png"]


def test_two_runs_on_one_output(busy):
    held = temporaries()
    run(*SHORT, "-o", "a.mp4")
    assert temporaries() == held and busy.poll() is None
    assert probe("a.mp4")["nb_read_packets"] == "25"


def test_an_output_that_is_an_input():
    run(*SHORT, "-o", "photo.png")
    os.symlink("photo.png", "link.png")
    job = ["render", toy("texture(iChannel0, uv)"), "--texture", "iChannel0=photo.png"]
    before = contents()
    for name in ("photo.png", "link.png"):
        assert "also an input" in refused(*job, "-o", name)
    assert contents() == before


def test_a_link_is_written_through_and_a_mode_kept():
    os.chmod(write("real/a.png", "earlier"), 0o640)
    os.symlink("real/a.png", "a.png")
    run(*SHORT, "-o", "a.png")
    assert os.path.islink("a.png") and contents()["real/a.png"].startswith(b"\x89PNG")
    assert os.stat("a.png").st_mode & 0o777 == 0o640


def test_no_egl_vendor():
    environment = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
    fails_cleanly(*SHORT, "-o", "a.png", saying="libegl-mesa0", env=environment)
    assert "libegl-mesa0" in run("doctor", status=1, env=environment).stderr


@pytest.mark.parametrize(
    "fault, saying",
    [("no-gles", "opengl es"), ("lost-context", "context lost"), ("crash", "driver crashed")],
)
def test_a_faulty_driver(fault, saying):
    fails_cleanly(*SHORT, "-o", write("a.mp4", "earlier"), saying=saying, env=with_fault(fault))


def test_a_missing_encoder_is_named_and_the_others_work():
    environment = with_fault("libx264")
    fails_cleanly(*SHORT, "-o", "a.png", "-o", "a.mp4", saying="libx264", env=environment)
    assert "libx264" in run("doctor", env=environment).stdout
    run(*SHORT, "-o", "a.webm", env=environment)
    assert probe("a.webm")["codec_name"] == "vp9"


def test_a_missing_device_is_no_fall_back():
    fails_cleanly(*SHORT, "-o", "a.png", "--device", 99, saying="no device 99")


def test_a_shader_that_never_finishes():
    loop = "for (int i = 0; i < 60000; i++) c = sin(c * 1.1 + p.xyxy).yzwx;"
    write("slow.glsl", f"void mainImage(out vec4 c, vec2 p) {{ {loop} }}")
    job = ["render", "slow.glsl", "--size", "4000x4000", "--time-limit", 0.5]
    fails_cleanly(*job, "-o", "a.png", saying="--time-limit")


@pytest.fixture
def as_nobody():
    """Runs a copy of the program with no privileges, home, display or environment."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        program = shutil.copy(PROGRAM, folder)
        os.mkdir(f"{folder}/encode")
        for module in (BUILD / "src/encode").glob("*.so"):
            shutil.copy(module, f"{folder}/encode")
        os.mkdir(f"{folder}/locked", 0o555)
        user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        environment = {"HOME": "/nonexistent", "ASAN_OPTIONS": "detect_leaks=0"}
        options = {"cwd": folder, "env": environment, "capture_output": True, "text": True, **user}
        yield lambda *arguments: subprocess.run([program, *map(str, arguments)], **options)


def test_a_homeless_user_hears_no_chatter(as_nobody):
    done = as_nobody(*SHORT, *"-o a.png -o a.mp4 -o a.webm -o a.avif --quiet".split())
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_an_unwritable_folder(as_nobody):
    done = as_nobody(*SHORT, "-o", "locked/a.png")
    assert done.returncode == 1
    assert done.stderr == "shaderpress: cannot write locked/a.png: Permission denied\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "--size 0x9",
        "--size -4x4",
        "--size 99999x9",
        "--size 60000x9 --dpr 2",
        "--size 1x1 --dpr 0.1",
        "--dpr nan",
        "--dpr 0",
        "--fps 0",
        "--fps -30",
        "--fps inf",
        "--duration 0",
        "--duration 0.001",
        "--duration 1e12",
        "--duration 86400",
        "--time nan",
        "--seed 4294967296",
        "--seed 1.5",
        "--set zoom=nan",
        "--set cell=0",
        "--supersample 999",
        "--shard 3/2",
        "--shard 0/2",
        "--size 30000x20000 -o a.avif",
        "--max-size -1",
    ],
)
def test_numbers_past_the_limits_are_refused_in_little_memory(arguments):
    def limit():
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    said = run(
        "render", "riso", "-o", "a.png", *arguments.split(), status=2, preexec_fn=limit
    ).stderr
    assert said.count("\n") == 1 and not contents()


def test_a_long_option_with_one_dash():
    assert "two dashes" in refused("render", "riso", "-o", "a.png", "-size", "8x8")


def test_an_endless_input_is_refused():
    assert "limit" in refused("batch", "riso", "--palettes", "/dev/zero", "-o", "{name}.png")


@pytest.mark.parametrize(
    "name, row", [("a.json", "[],"), ("a.csv", "x," * 99 + "x\n")], ids=["json", "csv"]
)
def test_a_file_of_too_many_values_is_refused(name, row):
    write(name, row * (5_000_000 // len(row)))
    assert "2000000 values" in refused("batch", "riso", "--palettes", name, "-o", "{name}.png")
