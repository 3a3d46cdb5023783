"""The software device is llvmpipe, it compiles what a browser does, and its time is limited."""

import os

import numpy as np

from shaders import flat, painting, render, render_file, write
from support import ROOT, report, run


def test_software_is_llvmpipe_whatever_mesa_is_told(monkeypatch):
    monkeypatch.setenv("GALLIUM_DRIVER", "softpipe")
    assert report("doctor")["default"] == "llvmpipe"
    job = ["render", write("a.frag", painting("1., 0., 0.")), "--size", "8x4", "-o", "a.png"]
    assert "on llvmpipe" in run(*job, "--device", "software").stderr


def cloud(p):
    total = 0
    for octave in range(40):
        total += 0.5 * 0.8**octave * np.sin(p[0]) * np.cos(p[1])
        p = np.array([[0.9, -0.6], [0.6, 0.9]]) @ p + 1.3
    return total


def marble(p):
    a = np.array([cloud(p), cloud(p + 4)])
    b = np.array([cloud(p + a), cloud(p + a + 7)])
    return 0.5 + 0.2 * (cloud(p + b) + cloud(p - b))


def test_many_loops_in_a_row_compile(monkeypatch):
    monkeypatch.setenv("MESA_SHADER_CACHE_DISABLE", "true")
    picture = render_file(ROOT / "tests/inputs/many-loops.frag", "--time", 0, "--time-limit", 30)
    expected = [255 * marble(np.array([0.25, 0.25]) + shift) for shift in (0, 0.05, -0.05)]
    assert np.abs(picture[-1, 0] - expected).max() < 1


def test_a_slow_compile_is_not_blamed_on_a_loop():
    lines = "c = sin(c.yzx * 1.1 + gl_FragCoord.xyx);\n" * 1500
    write("a.frag", painting("f(vec3(0))", f"vec3 f(vec3 c) {{ {lines} return c; }}"))
    job = ["render", "a.frag", "--size", "8x4", "-o", "a.png", "--time-limit", 0.3]
    said = run(*job, status=1, env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}).stderr
    assert "did not compile" in said and "endless" not in said


def test_the_time_limit_is_for_each_frame_of_a_replay():
    # The shader never settles on one value, so the last frame shows that all of them ran.
    color = "fract((floor(texture2D(backbuffer, vec2(.5)).rgb * 255. + .5) + 1.) / 251.) * 251."
    source = painting(f"{color} / 255.", "uniform sampler2D backbuffer;")
    picture = render(source, "--time", 1000, "--fps", 30, "--time-limit", 1, size="64x64")
    assert flat(picture) == (30001 % 251,) * 3
