"""Runs the program, and reads its files back with other people's decoders."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT / "tests/reference"
PROGRAM = os.path.abspath(os.environ.get("SHADERPRESS", ROOT / "build/src/shaderpress"))


def run(*arguments, status=0, **options):
    """Run shaderpress, and require its exit status."""
    options.setdefault("text", True)
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, **options)
    assert done.returncode == status, done.stderr
    return done


def refused(*arguments):
    """The message for arguments that must be refused as bad input."""
    return run(*arguments, status=2).stderr


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def pixels(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))


def probe(path):
    """What ffprobe says of a file's first stream, with the container under "format"."""
    command = ["ffprobe", "-v", "error", "-count_packets", "-show_streams", "-show_format"]
    found = json.loads(subprocess.check_output([*command, "-of", "json", path]))
    return {**found["streams"][0], "format": found["format"]}


def video_frames(path):
    """Yield a video's frames as RGB, with chroma enlarged by nearest neighbour."""
    stream = probe(path)
    shape = (stream["height"], stream["width"], 3)
    command = ["ffmpeg", "-v", "error", "-i", path, "-vsync", "passthrough"]
    command += ["-sws_flags", "neighbor+accurate_rnd+full_chroma_int"]
    command += ["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        while data := decoder.stdout.read(int(np.prod(shape))):
            yield np.frombuffer(data, np.uint8).reshape(shape)
    assert decoder.returncode == 0


def squared_error(a, b):
    return float(np.mean(np.square(np.subtract(a, b, dtype=np.float32))))


def decibels(mean_squared_error):
    return 10 * np.log10(255**2 / max(mean_squared_error, 1e-9))


def psnr(a, b):
    return decibels(squared_error(a, b))


def blocks(frame, side=8):
    """The means of a frame's whole blocks."""
    rows, columns = frame.shape[0] // side, frame.shape[1] // side
    strips = frame[: rows * side, : columns * side].reshape(rows, side, -1).sum(1, np.float32)
    return strips.reshape(rows, columns, side, -1).sum(2) / side**2


def steps(frames):
    """The mean change from each frame to the next, in 8x8 blocks. The last is the wrap."""
    small = [blocks(frame) for frame in frames]
    return np.array([np.abs(a - b).mean() for a, b in zip(small, small[1:] + small[:1])])


def seam(frames):
    """The largest step over the median one."""
    changes = steps(frames)
    return float(changes.max() / max(np.median(changes), 0.1))


def ghost_share(loop, outgoing, incoming):
    """Of the blocks in which a fade's layers differ, the share that shows neither of them."""
    differing = ghosts = 0
    for layers in zip(loop, outgoing, incoming):
        shown, first, second = (blocks(layer, 4) for layer in layers)
        gap = np.abs(first - second).max(2)
        nearest = np.minimum(np.abs(shown - first).max(2), np.abs(shown - second).max(2))
        differing += (gap > 20).sum()
        ghosts += ((gap > 20) & (nearest > gap / 5)).sum()
    return ghosts / max(differing, 1)


def frames(*arguments, size=(96, 54)):
    """Render through a pipe at DPR 1, into an array of RGB frames. They loop only if asked to."""
    options = ["--size", "%dx%d" % size, "-o", "-", "--format", "rgba"]
    options += [] if "--loop" in arguments else ["--loop", "none"]
    data = run("render", *arguments, *options, text=False).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, size[1], size[0], 4)[..., :3]


def colors_in(picture):
    return {"#%02x%02x%02x" % tuple(color) for color in np.unique(picture.reshape(-1, 3), axis=0)}


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text if isinstance(text, str) else json.dumps(text))
    return path


def toy(color, path="toy.glsl"):
    """Write a Shadertoy shader from an expression in `p` (pixels), `uv` and `t`."""
    head = "void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy;"
    return write(path, f"#define t iTime\n{head} c = vec4(vec3({color}), 1.); }}\n")


def build_plain_renderer():
    """Compile the baseline into ./plain."""
    source = REFERENCE / "plain.c"
    subprocess.check_call(["cc", "-O2", source, "-o", "plain", "-lEGL", "-lGLESv2"])


def contents(folder="."):
    """Every file under a folder, hidden ones too, by its relative path."""
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def peak_megabytes(*arguments):
    # A process forked from this one would start at Python's own size.
    command = ["/usr/bin/time", "-f", "%M", PROGRAM, *map(str, arguments), "--quiet"]
    return int(subprocess.run(command, stderr=subprocess.PIPE, check=True).stderr) / 1024


IS_SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()
