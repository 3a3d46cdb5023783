"""Uniforms get their values from the run or from --set, and none is left out in silence."""

import json

import pytest

from shaders import flat, painting, refusal, render, render_file, summary, toy, write
from support import pixels, run

INK = (27, 31, 59)


@pytest.mark.parametrize("name", ["u_time", "uTime", "time", "iTime", "iGlobalTime"])
def test_time(name):
    source = painting(f"{name} / 255., 0, 0", f"uniform float {name};")
    assert flat(render(source, "--time", 42)) == (42, 0, 0)


def test_frame_ratio_and_seed():
    head = "uniform int u_frame; uniform float uPixelRatio, u_seed;"
    source = painting("vec3(u_frame, uPixelRatio, u_seed) / 255.", head)
    assert flat(render(source, "--time", 2, "--fps", 25, "--dpr", 3, "--seed", 9)) == (50, 3, 9)


def test_phase_runs_through_the_range():
    write("a.frag", painting("u_phase * 4. / 255., 0, 0", "uniform float u_phase;"))
    run("render", "a.frag", "-o", "%d.png", "--size", "2x2", "--duration", 1, "--fps", 4)
    assert [pixels(f"{frame}.png")[0, 0, 0] for frame in range(4)] == [0, 1, 2, 3]


def test_uniforms_that_share_a_declaration_keep_their_own_values():
    head = """#version 300 es
        precision highp float;
        uniform highp float low, u_time, list[2], high;
        uniform uint large; uniform ivec2 pair; uniform bool flag; uniform mat2 turn;
        out vec4 color;"""
    red = "low + u_time + list[1] + high"
    green = "float(large - 4000000000u) + float(pair.x * pair.y)"
    blue = "flag ? (turn * vec2(1, 0)).y : 0."
    source = f"{head} void main() {{ color = vec4(vec3({red}, {green}, {blue}) / 255., 1); }}"
    values = "low=-1e1 list=0,20 high=40.25 large=4000000007 pair=-3,-5 flag=true turn=1,99,3,4"
    options = [f"--set={value}" for value in values.split()]
    assert flat(render(source, "--time", 3, *options)) == (53, 22, 99)


def test_each_palette_of_a_batch_has_its_own_count():
    head = "uniform vec3 u_colors[4]; uniform int u_colorsCount;"
    write("a.frag", painting("u_colors[0].r, float(u_colorsCount) / 255., 0", head))
    counts = {"a": 2, "b": 4, "c": 2, "d": 3}
    write("p.json", json.dumps({name: ["#0a0000"] * count for name, count in counts.items()}))
    run("batch", "a.frag", "--palettes", "p.json", "--size", "2x2", "-o", "{name}.png")
    for name, count in counts.items():
        assert flat(pixels(f"{name}.png")) == (10, count, 0)


def test_pointer_rests_and_moves():
    unit = painting("uMouse * 100. / 255., 0", "uniform vec2 uMouse;")
    in_pixels = toy("color = iMouse / 255.;")
    assert flat(render(unit)) == (50, 50, 0)
    assert flat(render(in_pixels)) == (0, 0, 0)
    assert flat(render(unit, "--pointer", "0.25,0.25")) == (25, 75, 0)
    assert flat(render(in_pixels, "--pointer", "0.25,0.25")) == (2, 3, 2)


@pytest.mark.parametrize("declaration, color, values", [
    ("float x", "x, 31. / 255., 59. / 255.", ["x=9", "x=0.106"]),
    ("ivec2 x; uniform int y", "vec3(x, y) / 255.", ["x=27,31", "y=59"]),
    ("uvec3 x", "vec3(x) / 255.", ["x=uvec3(27, 31, 59)"]),
    ("bool x, y", "x && !y ? vec3(27, 31, 59) / 255. : vec3(0)", ["x=true", "y=0"]),
    ("vec3 x", "x", ["x=#1b1f3b"]),
    ("vec4 x", "x.rgb * x.a", ["x=rgb(27 31 59)"]),
    ("vec3 x[3]", "x[1]", ["x=red,#1b1f3b,blue"]),
    ("float x[3]", "vec3(x[0], x[1], x[2]) / 255.", ["x=[27, 0, 59]", "x[1]=31"]),
    ("mat2 x", "vec3(x[0], x[1].x) / 255.", ["x=27,31,59,0"]),
    ("struct S { vec3 tint; } x", "x.tint", ["x.tint=1b1f3b"]),
    ("float unread, u_time", "u_time * vec3(27, 31, 59) / 255.", ["unread=1", "u_time=1"]),
])
def test_set(declaration, color, values):
    options = [word for value in values for word in ("--set", value)]
    assert flat(render(painting(color, f"uniform {declaration};"), *options)) == INK


def test_preset_holds_values():
    write("art/a.frag", painting("tint * gain", "uniform vec3 tint; uniform float gain;"))
    preset = {"shader": "a.frag", "set": {"tint": "#1b1f3b", "gain": 1}}
    assert flat(render_file(write("art/a.json", json.dumps(preset)))) == INK


def test_colors_fill_u_colors():
    source = painting("u_colors[1]", "uniform vec3 u_colors[3];")
    assert flat(render(source, "--colors", "red,#1b1f3b,blue")) == INK
    assert "--colors" in refusal(source)


def test_three_gets_linear_colours():
    source = "varying vec2 vUv; uniform vec3 tint;\nvoid main() { gl_FragColor = vec4(tint, 1);\n"
    assert flat(render(source + "}", "--set", "tint=#808080")) == (55, 55, 55)
    assert "colorspace_fragment" in summary("a.frag", "--set", "tint=#808080")
    source += "#include <colorspace_fragment>\n}"
    assert flat(render(source, "--set", "tint=#1b1f3b")) == INK


@pytest.mark.parametrize("options, message", [
    ([], "add --set speed=X --set uColor=COLOR"),
    (["--set", "sped=1"], "did you mean 'speed'?"),
    (["--set", "speed=fast"], "'fast' is not a number"),
    (["--set", "speed=1", "--set", "uColor=1,2"], "takes 3 numbers, not 2"),
])
def test_mistakes(options, message):
    source = painting("uColor * speed", "uniform vec3 uColor; uniform float speed;")
    assert message in refusal(source, *options)


@pytest.mark.parametrize("values, status", [
    ("a=1.0 tint=#f00 b=vec2(.5,25e-2) b[0]=0.", 0),
    ("b[1]=9 b=0.5,0.25 tint=red b[0]=0 a=1", 0),
    ("a=1 tint=red b[0]=0 b=0.5,0.25", 3),
    ("a=1.001 tint=red b=0.5,0.25 b[0]=0", 3),
])
def test_only_other_numbers_make_a_file_stale(values, status):
    def options(text):
        return [word for value in text.split() for word in ("--set", value)]

    source = painting("tint * a * b[0] * b[1]", "uniform float a, b[2]; uniform vec3 tint;")
    render(source, *options("a=1 tint=red b=0.5,0.25 b[0]=0"))
    check = ["render", "a.frag", "-o", "out.png", "--size", "8x4", "--check"]
    run(*check, *options(values), status=status)


def test_varying_that_cannot_be_supplied():
    assert "the varying vNormal" in refusal(painting("vNormal", "varying vec3 vNormal;"))


def test_show_lists_them():
    head = "uniform vec3 tints[2]; uniform float u_time, spare;"
    text = run("show", write("a.frag", painting("tints[1] * u_time", head))).stdout
    assert all(word in text for word in ["tints", "vec3[2]", "u_time", "spare"])
