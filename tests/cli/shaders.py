"""Writes a small shader, renders it, and reads the picture back."""

from pathlib import Path

import numpy as np

from support import pixels, refused, run

GREEN = (0, 255, 0)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def painting(color, head=""):
    """A WebGL 1 shader that fills the frame with a vec3."""
    return f"precision highp float;\n{head}\nvoid main() {{ gl_FragColor = vec4({color}, 1.); }}\n"


def toy(body, head=""):
    return f"{head}\nvoid mainImage(out vec4 color, vec2 place) {{\n{body}\n}}\n"


def render_file(path, *options, size="8x4", mode="RGB"):
    run("render", path, "-o", "out.png", "--size", size, "--force", *options)
    return pixels("out.png", mode).astype(int)


def render(source, *options, **settings):
    return render_file(write("a.frag", source), *options, **settings)


def flat(picture):
    """The one colour of a picture."""
    (color,) = np.unique(picture.reshape(-1, picture.shape[2]), axis=0)
    return tuple(color)


def refusal(source, *options, name="a.frag"):
    return refused("render", write(name, source), "-o", "out.png", "--size", "8x4", *options)


def summary(path, *options):
    return run("render", path, "-o", "out.png", "--size", "8x4", "--force", *options).stderr
