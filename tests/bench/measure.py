"""Times shaderpress and the baseline as whole processes, and compares their pictures."""

import json
import os
import random
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
import support  # noqa: E402

SHADERS = {"riso": support.REFERENCE / "inks.frag", "plasma": support.REFERENCE / "plasma.frag"}
USERS_SHADER = shlex.quote(str(SHADERS["plasma"]))
INKS = "u_c0=.106,.122,.231 u_c1=1,.282,.69 u_c2=.969,.945,.89"
ENCODERS = {
    ".png": "",
    ".mp4": "-pix_fmt yuv420p",
    ".webm": "-pix_fmt yuv420p -c:v libvpx-vp9 -crf 31 -b:v 0 -row-mt 1 -cpu-used 4",
}


@dataclass
class Run:
    seconds: float
    cores: float
    megabytes: float
    files: list

    @property
    def size(self):
        return sum(path.stat().st_size for path in self.files)


def prepare():
    """Build the baseline in the current folder, with a copy of its plasma that has no grain."""
    support.build_plain_renderer()
    Path("clean.frag").write_text("#define GRAIN 0\n" + SHADERS["plasma"].read_text())
    os.environ["MESA_SHADER_CACHE_DIR"] = os.path.abspath("cache")


def timed(command, folder, repeats=1, cold=False):
    """The median of some runs of a shell command that writes into `folder`."""
    environment = {**os.environ, **({"MESA_SHADER_CACHE_DISABLE": "true"} if cold else {})}
    runs = []
    for _ in range(repeats):
        subprocess.run(["rm", "-rf", folder], check=True)
        os.makedirs(folder)
        start = time.perf_counter()
        meter = ["/usr/bin/time", "-f", "%U %S %M", "-o", "usage"]
        subprocess.run([*meter, "sh", "-c", command], env=environment, check=True)
        seconds = time.perf_counter() - start
        user, system, kilobytes = map(float, Path("usage").read_text().split())
        files = sorted(Path(folder).iterdir())
        runs.append(Run(seconds, (user + system) / seconds, kilobytes / 1024, files))
    return sorted(runs, key=lambda run: run.seconds)[repeats // 2]


def plain(look, frames, size=(1920, 1080), cell=4, clean=False):
    """The command that writes the reference shader's frames to standard output."""
    shader = "clean.frag" if clean and look == "plasma" else shlex.quote(str(SHADERS[look]))
    return f"./plain {shader} {size[0]} {size[1]} {frames} 7.5 30 u_cell={cell} {INKS} 2>/dev/null"


def baseline(look, frames, name, size=(1920, 1080), cell=4, **options):
    encoder = f"ffmpeg -v error -f rawvideo -pix_fmt rgba -s {size[0]}x{size[1]} -r 30 -i -"
    folder = f"baseline-{look}-{frames}{Path(name).suffix}"
    output = f"{ENCODERS[Path(name).suffix]} {folder}/{name}"
    return timed(f"{plain(look, frames, size, cell)} | {encoder} {output}", folder, **options)


def ours(arguments, name, **options):
    folder = "ours-" + name.translate(str.maketrans("", "", "%{}"))
    output = shlex.quote(f"{folder}/{name}")
    return timed(f"{shlex.quote(support.PROGRAM)} {arguments} -q -o {output}", folder, **options)


def our_frames(arguments, program=support.PROGRAM):
    return f"{shlex.quote(program)} {arguments} -q -o - --format rgba"


def decibels(lossless_command, *videos):
    """The PSNR of each 1080p video against the frames that a command prints."""
    errors = []
    with subprocess.Popen(lossless_command, shell=True, stdout=subprocess.PIPE) as source:
        for frames in zip(*map(support.video_frames, videos), strict=True):
            truth = np.frombuffer(source.stdout.read(1920 * 1080 * 4), np.uint8)
            truth = np.ascontiguousarray(truth.reshape(1080, 1920, 4)[..., :3])
            errors.append([support.squared_error(frame, truth) for frame in frames])
    return [support.decibels(error) for error in np.mean(errors, axis=0)]


def write_palettes(count):
    dice = random.Random(count)
    palettes = {
        f"palette {i}": [f"#{dice.getrandbits(24):06x}" for _ in range(3)] for i in range(count)
    }
    Path("palettes.json").write_text(json.dumps(palettes))
    return "--palettes palettes.json"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
