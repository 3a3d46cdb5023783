"""A shader runs as it was pasted, and a fault in it is shown in its own file."""

from pathlib import Path

import numpy as np
import pytest

from shaders import GREEN, flat, painting, refusal, render, render_file, summary, toy, write
from support import run

# Each draws red from left to right, and green from the bottom up.
RAMPS = {
    "webgl1": painting("gl_FragCoord.xy / u_res, 0.", "uniform vec2 u_res;"),
    "webgl2": """  // a comment may come first
        #version 300 es
        precision mediump float;
        smooth in vec2 v_uv;
        layout(location = 1) out vec4 other;
        layout(location = 0) out vec4 result;
        void main() { other = vec4(1); result = vec4(v_uv, 0, 1); }""",
    "either version": """
        #if __VERSION__ >= 300
        out vec4 result;
        #else
        #define result gl_FragData[0]
        #endif
        uniform vec2 uResolution;
        void main() { result = vec4(gl_FragCoord.xy / uResolution, 0, 1); }""",
    "three": """varying vec2 vUv;
        #include <common>
        void main() { gl_FragColor = vec4(saturate(vUv), round(PI - 3.), 1.); }""",
    "three with its own round": """varying vec2 vUv;
        float round(float x) { return 0.; }
        void main() { gl_FragColor = vec4(vUv, round(1.), 1.); }""",
    "shadertoy": toy("color.xy = place / iResolution.xy + iMouse.xy;"),
    "shadertoy as a macro": "#define mainImage(O, U) O.xy = U / iResolution.xy",
    "shadertoy of 2016": toy("color.xy = place / size + iGlobalTime;",
                             "vec2 size = iResolution.xy;"),
    "shadertoy wrapped": toy("color.xy = place / iResolution;", "uniform vec2 iResolution;")
    + "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
    "glslViewer": """#ifdef GL_ES
        precision mediump float;
        #endif
        uniform vec2 u_resolution, u_mouse;
        varying vec2 v_texcoord;
        varying vec3 v_normal;
        void main() { gl_FragColor = vec4(v_texcoord * 2. * u_mouse / u_resolution, 0, 1); }""",
    "sandbox": """precision mediump float;
        #extension GL_OES_standard_derivatives : enable
        uniform vec2 resolution, mouse;
        varying vec2 surfacePosition;
        float unit = 1., aspect = resolution.x / resolution.y * unit, none;
        vec2 uv = surfacePosition / vec2(aspect, 1.) + mouse;
        void main() { gl_FragColor = vec4(uv, none + dFdy(uv.x), 1.); }""",
    "desktop": """#version 330 core
        in vec2 TexCoord;
        out vec3 color;
        void main() { float one = 1; color = vec3(TexCoord * one, 0); }""",
}


@pytest.mark.parametrize("dialect", RAMPS)
def test_dialect_draws_the_ramp(dialect):
    rows, columns = np.mgrid[4:0:-1, 1:9] - 0.5
    expected = np.dstack([columns / 8, rows / 4, 0 * rows]) * 255
    assert np.abs(render(RAMPS[dialect]) - expected).max() <= 0.6


def test_byte_order_mark_and_windows_line_ends():
    text = "\ufeff#version 300 es\n#define ONE \\\n 1.\nout vec4 o; // é\n"
    text += "void main() {\u00a0o\u200b =\u3000\ufeffvec4(0, ONE, 0, 1); }"
    Path("a.frag").write_bytes(text.replace("\n", "\r\n").encode())
    assert flat(render_file("a.frag")) == GREEN


def test_defines():
    source = painting("A, B, TWICE(C)", "#ifndef C\n#define C 0.5\n#endif")
    options = ["-D", "A=1", "-D", "A=0", "-D", "B", "-D", "C=0.1", "-D", "TWICE(x)=2.*x"]
    assert flat(render(source, *options)) == (0, 255, 51)
    assert "-D takes NAME" in refusal(source, "-D", "1x")


def test_includes_are_found_beside_in_folders_and_built_in():
    write("parts/one.glsl", '#include "shared.glsl"\n#include "lib/noise.glsl"\n')
    write("parts/shared.glsl", "float full() { return 1.; }")
    write("far/two.glsl", '#include "../parts/shared.glsl"\n#define NONE 0.')
    head = '#include "parts/one.glsl"\n#include <two.glsl>\n/*\n#include "no"\n*/\n'
    head += '#ifdef UNSET\n#include "absent.glsl"\n#include NAME\n#endif'
    source = painting("NONE, full(), NONE", head)
    assert flat(render(source, "-I", "far")) == GREEN
    assert "a.frag:3: cannot find the include two.glsl" in refusal(source)
    assert "a.frag:8: cannot find the include absent" in refusal(source, "-I", "far", "-D", "UNSET")


@pytest.mark.parametrize("condition", [0, 1])
def test_a_file_is_included_once_under_an_if_too(condition):
    write("part.glsl", "float full() { return 1.; }")
    head = f'#if {condition}\n#include "part.glsl"\n#endif\n#include "part.glsl"'
    assert flat(render(painting("0, full(), 0", head))) == GREEN


def test_error_shows_the_file_line_and_text():
    write("part.glsl", "/* two\nlines */\n\nfloat f() { return missing; } // why\n")
    message = refusal(painting("vec3(f())", '#include "part.glsl"'))
    assert "part.glsl:4:" in message
    assert "float f() { return missing; } // why" in message


def test_error_is_the_users_and_not_that_of_another_version():
    message = refusal(painting("vec3(typo)", "float f() { return round(1.); }"))
    assert "a.frag:3:" in message and "round" not in message


def test_include_limits():
    write("b.glsl", '#include "a.frag"')
    assert "b.glsl:1: including a.frag here makes a cycle" in refusal('#include "b.glsl"')
    for depth in range(40):
        write(f"deep{depth}.glsl", f'#include "deep{depth + 1}.glsl"')
    assert "nested past the limit of 32" in refusal('#include "deep0.glsl"')
    for depth in range(30):
        write(f"bomb{depth}.glsl", f'#include "bomb{depth + 1}.glsl"\n' * 2)
    write("bomb30.glsl", "x++;")
    assert "limited to 4096 includes" in refusal('void main() {\n#include "bomb0.glsl"\n}')
    assert "limited to 2 MiB" in refusal("float x;\n" * 300_000)


def test_a_long_text_is_judged_by_its_opening():
    # Only a reading of the whole would come to the directive.
    junk = "not GLSL, at all;\n" * 10_000 + "#error the end"
    assert "a.frag:2: syntax error" in refusal(painting("0, 0, 0", junk))


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_long_shader_is_not_refused_for_where_its_opening_ends(separator):
    terms = "+ NONE(1e-3, 2.) + float(1 == 2) " + separator
    head = "#define NONE(a, b) 0.\nfloat none() { float x;" + f"x += 0. {terms};" * 2000
    assert flat(render(painting("none(), 1, 0", head + "return x; }"))) == GREEN


def test_a_folder_named_like_the_built_in_one():
    assert "webgl/a.frag:3:" in refusal(painting("typo"), name="webgl/a.frag")


def test_a_file_that_draws_nothing():
    assert "no main() or mainImage()" in refusal("")


def test_a_changed_include_is_stale():
    write("part.glsl", "#define G 1.")
    render(painting("0, G, 0", '#include "part.glsl"'))
    check = ["render", "a.frag", "-o", "out.png", "--size", "8x4", "--check"]
    run(*check)
    write("part.glsl", "#define G .5")
    run(*check, status=3)


@pytest.mark.parametrize("function, color, is_hash", [
    ("float h(float x) { return fract(sin(x) * 43758.5453); }", "h(1.)", True),
    ("float h(float x) { return fract(1e4 * cos(x)); }", "h(1.)", True),
    ("const float K = 43758.5;\n#define h(x) fract(sin(x) * K)", "h(1.)", True),
    ("float h(float x) { return fract(sin(x) * 43758.5453); }", "1.", False),
    ("float h(float x) { return fract(sin(x) * 4.) + sin(x) * 400.; }", "h(1.)", False),
])
def test_sine_hash_is_pointed_out(function, color, is_hash):
    path = write("a.frag", painting(f"vec3({color})", function))
    assert ("sine hash" in summary(path)) == is_hash


@pytest.mark.parametrize("version", ["", "#version 300 es\n", "#version 330\n"])
def test_glslviewer_is_defined(version):
    head = "#if GLSLVIEWER >= 300\n#define LEVEL 1.\n#endif"
    assert flat(render(version + painting("0., LEVEL, 0.", head))) == GREEN


@pytest.mark.parametrize("head", ["", "layout(location = 0) out highp vec4 pc_fragColor;"])
def test_the_output_by_its_name_in_three(head):
    body = "pc_fragColor = sRGBTransferOETF(vec4(0, 1, 0, 1));"
    assert flat(render(f"{head}\nvoid main() {{ {body} }}")) == GREEN
