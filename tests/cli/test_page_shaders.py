"""What a shader from a web page needs: its vertex shader, formulas, blending and its canvas."""

import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

from shaders import flat, painting, render
from support import ROOT, frames, pixels, refused, report, run, toy, write

SHOW_PLACE = "varying vec2 place; void main() { gl_FragColor = vec4(place, 0, 1); }"
VERTEX_SHADERS = {
    "webgl": """attribute vec4 aVertexPosition; attribute vec2 aTextureCoord; varying vec2 place;
        uniform mat4 uProjectionMatrix;
        void main() {
        place = aTextureCoord; gl_Position = uProjectionMatrix * aVertexPosition; }""",
    "ogl": """attribute vec2 position, uv; varying vec2 place;
        void main() { place = uv; gl_Position = vec4(position, 0, 1); }""",
    "three": """varying vec2 place; void main() {
        place = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }""",
    "no-attributes": """#version 300 es
        out vec2 place; void main() {
        place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
        gl_Position = vec4(place * 2. - 1., 0, 1); }""",
}


def still(*arguments, size="8x8", mode="RGB"):
    run("render", *arguments, "-o", "out.png", "--size", size)
    return pixels("out.png", mode).astype(int)


def page(color, head="", **keys):
    """A preset of one pass that writes a vec4, over a quad."""
    write("a.frag", f"{head} void main() {{ gl_FragColor = vec4({color}); }}")
    write("a.vert", VERTEX_SHADERS["ogl"])
    keys = {name.replace("_", "-"): value for name, value in keys.items()}
    return write("a.json", {"passes": [{"shader": "a.frag", "vertex": "a.vert", **keys}]})


@pytest.mark.parametrize("host", VERTEX_SHADERS)
def test_a_vertex_shader_runs_over_the_frame(host):
    write("a.json", {"shader": write("a.frag", SHOW_PLACE), "vertex": "a.vert"})
    write("a.vert", VERTEX_SHADERS[host])
    y, x = np.mgrid[9.5:0:-1, 0.5:20]
    assert abs(still("a.json", size="20x10")[..., :2] - np.dstack([x / 20, y / 10]) * 255).max() < 1


@pytest.mark.parametrize(
    "size, options",
    [
        ("8300x3", []),
        ("21x13", ["--supersample", 3]),
        ("21x13", ["--dither", "bayer", "--colors", "black,white", "--set", "cell=4"]),
    ],
)
def test_tiles_supersampling_and_inks_work_with_a_vertex_shader(size, options):
    # It is level at the edges, where a cell beyond the frame takes its neighbour's tone.
    tone = ".7 + .2 * min(place.x, .8) + .1 * max(place.y, .3)"
    shade = f"void main() {{ gl_FragColor = vec4(vec3({tone}), 1); }}"
    write("a.frag", "varying vec2 place;" + shade)
    write("plain.frag", "varying vec2 vUv;" + shade.replace("place", "vUv"))
    own = still("a.frag", "--vertex", write("a.vert", VERTEX_SHADERS["ogl"]), *options, size=size)
    assert abs(own - still("plain.frag", *options, size=size)).max() <= 1


def test_an_error_in_a_vertex_shader_names_its_line():
    write("a.vert", "attribute vec2 position;\nvoid main() { gl_Position = nothing; }")
    message = refused("render", write("a.frag", SHOW_PLACE), "--vertex", "a.vert", "-o", "a.png")
    assert "a.vert:2" in message and "nothing" in message


def test_formulas_follow_time_size_and_dpr():
    source = painting("v / 255.", "uniform vec3 v;")
    formula = "v=max(10 * $TIME, 3), $WIDTH / $DPR, keys($TIME, 1, 100, 3, 200)"
    options = ["--set", formula, "--size", "7x4", "--dpr", 2]
    assert flat(render(source, *options, "--time", 2)) == (20, 7, 150)
    assert flat(render(source, *options, "--time", 2, "--speed", 2)) == (40, 7, 200)


def test_random_formulas_agree_with_python():
    chance = random.Random(16)

    def formula(depth):
        if depth == 0:
            return chance.choice(["$TIME", "$WIDTH", "0.5", "3"])
        shape = chance.choice(["{} + {}", "{} * {}", "({} - {})", "min({}, {})", "sin({} - {})"])
        return shape.format(formula(depth - 1), formula(depth - 1))

    formulas = [f"128 + 100 * cos({formula(3)})" for _ in range(32)]
    write("a.frag", "#version 300 es\nuniform float v[32]; out vec4 c;"
          "void main() { c = vec4(v[int(gl_FragCoord.x)] / 255., 0, 0, 1); }")
    got = still("a.frag", "--set", "v=" + ",".join(formulas), "--time", 1.5, size="32x1")[0, :, 0]
    names = {"TIME": 1.5, "WIDTH": 32, "sin": math.sin, "cos": math.cos}
    assert abs(got - [eval(text.replace("$", ""), names) for text in formulas]).max() <= 0.51


def test_a_formula_that_has_no_value_is_refused():
    write("a.frag", painting("v, 0, 0", "uniform float v;"))
    message = refused("render", "a.frag", "-o", "a.png", "--set", "v=$TIEM")
    assert "v: cannot work out '$TIEM'" in message


def test_a_formula_of_time_loops_on_its_period():
    write("a.frag", painting("vec3(.5 + .5 * sin(turn + gl_FragCoord.x))", "uniform float turn;"))
    options = ["--set", f"turn={math.pi} * $TIME", "--size", "16x16", "--duration", 2, "--fps", 10]
    assert '"period"' in json.dumps(report("render", "a.frag", "-o", "a.y4m", *options))


@pytest.mark.parametrize("look", ["riso", "toy.glsl"])
def test_speed_scales_time(look):
    toy("fract(uv.x + t / 7.)")
    slow = frames(look, "--time", 4, "--speed", 0.5, "--duration", 0.4, "--fps", 5)
    assert (slow == frames(look, "--time", 2, "--duration", 0.2, "--fps", 10)).all()


def test_a_short_array_is_padded_with_zeros():
    source = painting("w[0], w[1], w[2]", "uniform float w[3];")
    assert flat(render(source, "--set", "w=1,1,1", "--set", "w=1")) == (255, 0, 0)


@pytest.mark.parametrize(
    "mode, expected",
    [("ignored", (102, 0, 0)), ("straight", (51, 0, 100)), ("premultiplied", (102, 0, 100))],
)
def test_a_preset_says_what_its_alpha_means(mode, expected):
    write("a.frag", "void main() { gl_FragColor = vec4(.4, 0, 0, .5); }")
    write("a.json", {"shader": "a.frag", "alpha-mode": mode, "background": "#0000c8"})
    assert abs(still("a.json") - expected).max() <= 1


def test_alpha_sets_aside_the_background_of_a_preset():
    write("b.json", {"extends": page(".5, 0, 0, .5"), "background": "blue"})
    assert abs(still("b.json", "--alpha", mode="RGBA") - (255, 0, 0, 128)).max() <= 1


@pytest.mark.parametrize("buffer", [{}, {"name": "canvas", "float": False}])
def test_blending_is_the_same_in_the_picture_and_in_a_buffer(buffer):
    blend = ["src-alpha", "one-minus-src-alpha"]
    preset = page("1, 0, 0, .5", blend=blend, clear_color=[0, 0.5, 0, 0.5], **buffer)
    assert abs(still(preset, "--background", "blue") - (128, 64, 128)).max() <= 1


def test_a_mesh_covers_only_its_triangles():
    corners = {"size": 2, "values": [-1, -1, 0, -1, -1, 1, 0, 1]}
    mesh = {"attributes": {"position": corners, "uv": corners}, "indices": [0, 1, 2, 2, 1, 3]}
    picture = still(page("1, 0, 0, 1", geometry=write("m.json", mesh), clear_color=[0, 1, 0, 1]))
    assert (picture[:, :4] == (255, 0, 0)).all() and (picture[:, 4:] == (0, 255, 0)).all()
    write("m.json", {**mesh, "indices": [0, 1, 4]})
    assert "m.json: entry 3" in refused("render", "a.json", "-o", "a.png")


def test_a_canvas_has_its_own_pixels():
    head = "uniform vec2 resolution;"
    preset = page("resolution.x / 255., mod(floor(gl_FragCoord.x), 2.), 0, 1", head, canvas_dpr=2)
    assert (still(preset) == (16, 128, 0)).all()
    assert set(still(preset, "--dpr", 2)[..., 1].flat) == {0, 255}


def test_colors_replace_those_of_a_pass():
    color = "gl_FragCoord.x < 1. ? back : front, 1"
    own = {"back": "red", "front": "blue"}
    preset = page(color, "uniform vec3 back, front;", set=own, colors=list(own))
    assert still(preset, size="2x1").tolist() == [[[255, 0, 0], [0, 0, 255]]]
    recolored = still(preset, "--colors", "lime,white", size="2x1")
    assert recolored.tolist() == [[[0, 255, 0], [255, 255, 255]]]


def test_a_twigl_body():
    y, x = np.mgrid[0.5:16, 0.5:32]
    rings = 0.5 + 0.5 * np.sin(np.hypot(2 * x - 32, 2 * y - 16) / 16 * 20 - 3)
    picture = still(ROOT / "tests/inputs/golf.glsl", "--time", 1, size="32x16")
    assert abs(picture[..., 0] - rings * 255).max() <= 1


def test_the_directives_of_vs_code():
    brightened = still(ROOT / "tests/inputs/own-output.glsl", "--time", 1, "--fps", 19)
    assert (brightened == 51).all()
    toy("level * tint", "parts/buffer.glsl")
    defaults = "#iUniform float level = 0.4 in { 0, 1 }\n#iUniform color3 tint = color3(1, .5, 0)\n"
    write("parts/buffer.glsl", defaults + open("parts/buffer.glsl").read())
    body = open(toy("texture(iChannel1, uv + 1.).rgb")).read()
    write("a.glsl", '#iChannel1 "file://parts/buffer.glsl"\n#iChannel1::WrapMode "Repeat"\n' + body)
    assert (still("a.glsl") == (102, 51, 0)).all()
    assert (still("a.glsl", "--set", "level=0.8") == (204, 102, 0)).all()


def test_buffers_of_one_name_in_two_folders_are_two_buffers():
    write("x/red/buffer.glsl", open(toy("vec3(1, 0, 0)")).read())
    write("x/green/buffer.glsl", open(toy("vec3(0, 1, 0)")).read())
    head = '#iChannel0 "file://red/buffer.glsl"\n#iChannel1 "file://green/buffer.glsl"\n'
    body = open(toy("texture(iChannel0, uv).rgb + texture(iChannel1, uv).rgb")).read()
    assert (still(write("x/a.glsl", head + body)) == (255, 255, 0)).all()
    run("render", "x/a.glsl", "--size", "4x4", "-o", "b.png")
    Path("x").rename("moved")
    run("render", "moved/a.glsl", "--size", "4x4", "-o", "b.png", "--check")


@pytest.mark.parametrize("name", ["index.html", "Hero.tsx", "shader.ts"])
def test_render_points_a_page_to_import(name):
    assert "shaderpress import" in refused("render", write(name, "<p>"), "-o", "a.png")


def test_import_says_how_to_get_a_browser():
    done = run("import", write("a.html", "<p>"), "-o", "a.json", status=1, env={"PATH": "/none"})
    assert "apt install chromium" in done.stderr
