"""A shader's alpha means what it meant to the program that the shader was written for."""

import numpy as np
import pytest

from shaders import flat, render, render_file, summary, toy, write
from support import ROOT

INPUTS = ROOT / "tests/inputs"
MAIN = "void main() { gl_FragColor = vec4(.2, .4, 0., .4); }"
# The colour on black, and the one that --alpha gives.
IGNORED = (51, 102, 0, 255), (51, 102, 0, 255)
STRAIGHT = (20, 41, 0, 255), (51, 102, 0, 102)
PREMULTIPLIED = (51, 102, 0, 255), (128, 255, 0, 102)
HOSTS = {
    "WebGL": (MAIN, PREMULTIPLIED),
    "WebGL 2": (f"#version 300 es\n{MAIN}", PREMULTIPLIED),
    "three.js": (f"varying vec2 vUv; {MAIN}", STRAIGHT),
    "glslViewer": (f"#ifdef GLSLVIEWER\n{MAIN}\n#endif", STRAIGHT),
    "ISF": (f'/*{{"ISFVSN": "2"}}*/\n{MAIN}', STRAIGHT),
    "ISF from a buffer": (f'/*{{"PASSES": [{{"TARGET": "a"}}]}}*/\n{MAIN}', STRAIGHT),
    "desktop": (f"#version 330\n{MAIN}", (IGNORED[0], STRAIGHT[1])),
    "Shadertoy": (toy("color = vec4(.2, .4, 0, .4);"), IGNORED),
}


@pytest.mark.parametrize("source, colors", HOSTS.values(), ids=HOSTS)
def test_each_host(source, colors):
    assert flat(render(source, mode="RGBA")) == colors[0]
    assert flat(render(source, "--alpha", mode="RGBA")) == colors[1]


def test_a_shape_that_is_only_in_the_alpha():
    picture = render_file(INPUTS / "alpha-only.frag", size="33x33")
    ramp = np.clip((0.4 - np.abs(np.arange(33) - 16) / 33) / 0.3, 0, 1)
    expected = np.outer(ramp * ramp * (3 - 2 * ramp), [255, 76.5, 178.5])
    assert np.abs(picture[16] - expected).max() <= 1


def test_inks_show_that_shape_when_one_is_transparent():
    inks = ["--dither", "ign", "--colors", "transparent,white", "--alpha", "--set", "cell=1"]
    picture = render_file(INPUTS / "alpha-only.frag", *inks, size="64x64", mode="RGBA")
    assert not picture[:4, :, 3].any() and picture[28:36, 28:36, 3].any()


def test_a_premultiplied_colour_is_as_bright_as_in_a_browser():
    picture = render_file(INPUTS / "premultiplied.frag", "--alpha", mode="RGBA")
    assert flat(picture) == (255, 0, 0, 128)


def test_a_colour_brighter_than_its_alpha_keeps_its_hue():
    source = "void main() { gl_FragColor = vec4(.5, .2, 0., .2); }"
    assert flat(render(source, "--alpha", mode="RGBA")) == (255, 102, 0, 51)


def test_a_uniform_that_cannot_show_needs_no_value():
    source = "uniform float opacity; void main() { gl_FragColor = vec4(1., 0., 0., opacity); }"
    assert flat(render(source)) == (255, 0, 0)


def test_clear_magenta_is_not_taken_for_a_loop_cut_short():
    loop = "for (float x = 0.; x < vUv.x; x += .5) gl_FragColor = vec4(1, 0, 1, 0);"
    picture = render(f"varying vec2 vUv; void main() {{ {loop} }}", "--alpha", mode="RGBA")
    assert not picture[..., 3].any()


def test_a_discarded_pixel():
    assert flat(render("void main() { discard; }", mode="RGBA")) == (0, 0, 0, 255)
    assert flat(render("void main() { discard; }", "--alpha", mode="RGBA")) == (0, 0, 0, 0)


def test_shadertoy_says_how_to_keep_alpha():
    source = HOSTS["Shadertoy"][0]
    assert "add a main()" in summary(write("a.frag", source), "--alpha")
    source += "void main() { mainImage(gl_FragColor, gl_FragCoord.xy / iResolution.xy); }"
    assert flat(render(source, "--alpha", mode="RGBA")) == PREMULTIPLIED[1]
