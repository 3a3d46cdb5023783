"""Where Mesa and a browser part ways, the picture is the browser's."""

import json
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from shaders import GREEN, flat, painting, refusal, render, render_file, toy, write
from support import REFERENCE, ROOT, build_plain_renderer, refused, report, run

# Each is a head, statements, and what must then be true. The compiler cannot know `one`.
RULES = {
    "mediump": ("precision mediump float;", "lowp float x = 4096. + one;", "x == 4097."),
    "locals": ("", "float sum; for (int i; i < 3; i++) { float x; sum += x += one; }", "sum == 3."),
    "arrays": ("const int N = 2; vec2 g[N];", "float a[N + 1]; a[1] += one; g[0] += one;",
               "a[0] + a[1] + g[0].x + g[1].y == 2."),
    "structures": ("struct A { float x[2]; }; struct B { A a; int n; } g;",
                   "B b; b.a.x[1] += one; g.n++;", "b.a.x[1] + float(b.n + g.n) == 2."),
    "out parameters": ("void f(out vec2 v) { v.x += 1.; }", "vec2 v = vec2(5); f(v);",
                       "v == vec2(1, 0)"),
    "missing return": ("float f(float x) { if (x < 0.) return 1.; }", "", "f(one) + one == 1."),
    "equal edges": ("", "", "smoothstep(0., 0., one) == 1. && smoothstep(2., 2., one) == 0."),
    "division by zero": ("float f(float x, float k) { x /= k; return x; }", "",
                         "f(one, 0.) > 1e30 && -one / 0. < -1e30"),
    "division keeps its meaning": ("#define TAU 2. * 3.", "int i = 7; float x = 8.; x /= one + 1.;",
                                   "6. / TAU == 9. && 14 / i++ == 2 && x / -x == -1."),
    "pow": ("", "", "abs(pow(-2. * one, 3.) + 8.) < .01 && pow(one - 1., 0.) == 1."),
    "atan": ("", "", "atan(one - 1., one - 1.) == 0."),
    "unsigned": ("", "", "uvec2(-3. * one, -1) == uvec2(0, 0xffffffffu)"),
    "swapped clamp": ("", "", "clamp(0., 2., one) == 2."),
    "steps that round": ("", "int n; for (float x = 0.; x <= 1.; x += .1) n++;", "n == 10"),
    "indexes": ("float v[9];", "vec3 v; float a[2] = float[](1., 2.); v[int(one) + 4] = 7.;",
                "v.z == 7. && a[-int(one)] == 1. && a[int(one) + 5] == 2."),
    "named lengths": ("const int N = 2; const float c[] = float[](1., 2.);",
                      "float a[N + 1]; a[int(one) + 5] = 3.; { const int N = 1; a[N] = 4.; }",
                      "a[2] == 3. && a[1] == 4. && c[int(one) + 5] == 2."),
    "constants": ("const float K = pow(2., 3.) / smoothstep(0., 1., 1.); const int N = 4;",
                  "float a[N / N]; const float k = 1. / K;", "k * K == 1."),
    "own texture": ("float texture(float x) { return x; }", "float packed = 1.;",
                    "texture(one) == packed"),
    "own sign": ("float sign(float a, float b) { return sign(a - b); }", "", "sign(2., one) == 1."),
    "signs in macros": ("#define LESS(x) -x\n#define N(a, b,) a b", "", "LESS(-one) == N(+, 1.)"),
    "conditions": ("#if 0\n#elseif\n#elif defined(GL_ES) && 7 / 2 == 3 && !UNSET\n#define A(x) x\n"
                   "#endif", "bool b = A(\n#if 1 << 2 > 3\ntrue\n#endif\n);", "b"),
    "line numbers": ("#define HERE __LINE__", "", "HERE == 5"),
    "macros in macros": ("#define f(x) x * g\n#define g(x) f(x)\n#define J(a, b) a##b",
                         "float g = 2., J(x, 1) = f(3.)(4.);", "x1 == 24."),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    head, statements, claim = RULES[rule]
    body = f"float one = min(place.x + 1., 1.);\n{statements}\ncolor.g = float({claim});"
    path = write("a.frag", toy(body, head))
    assert "as it is written" not in run("render", path, "-o", "a.png", "--size", "2x2").stderr
    assert flat(render_file(path)) == GREEN


LONG_LOOP = toy("for (int i = 0; i < ROUNDS + iFrame; i++) color.g = sqrt(color.g * .5 + .5);")


def test_loops_are_never_cut_short_in_silence():
    assert flat(render(LONG_LOOP, "-D", "ROUNDS=60000")) == GREEN
    preset = {"passes": [{"name": "A", "shader": "a.frag"}]}
    for path in ["a.frag", write("p.json", json.dumps(preset))]:
        command = ["render", path, "-o", "cut.png", "--size", "2x2", "-D", "ROUNDS=70000"]
        assert "loop limit" in run(*command, status=1).stderr


def test_a_discard_does_not_hide_a_loop_cut_short():
    source = toy("int i; for (; i < ROUNDS + iFrame; i++) color.g = sqrt(color.g * .5 + .5);"
                 "if (i < ROUNDS || color.g < .5 || place.x < 4.) discard; else color.b = 1.;")
    picture = render(source, "-D", "ROUNDS=60000")
    assert (flat(picture[:, :4]), flat(picture[:, 4:])) == ((0, 0, 0), (0, 255, 255))
    command = ["render", "a.frag", "-o", "cut.png", "--size", "2x2", "-D", "ROUNDS=70000"]
    assert "loop limit" in run(*command, status=1).stderr


def test_whole_numbers_may_be_octal():
    random = Random(8)
    checks = []
    for number in [0, 8, 2**31 - 1] + [random.randrange(5000) for _ in range(40)]:
        a, b = (random.choice(["%d", "0%o", "0x%x", "0X%X", "0%ou"]) % number for _ in "ab")
        checks.append(f"#if {a} != {b} || {a} != {number}\n#error {a} {b}\n#endif")
    assert flat(render(painting("0., 1., 0.", "\n".join(checks)))) == GREEN
    source = painting("0., a[0], 0.", "uniform float a[010];")
    assert flat(render(source, "--set", "a=1,0,0,0,0,0,0,0")) == GREEN


def test_a_name_that_a_driver_reserves_stays_the_users():
    sample = ROOT / "tests/inputs/spelling.frag"
    assert flat(render_file(sample, "--set", "shared=1")) == (255, 255, 255)
    assert [each["name"] for each in report("show", sample)["parameters"]] == ["shared"]
    assert "--set shared=X" in refused("render", sample, "-o", "a.png")
    assert "`packed' undeclared" in refusal(painting("vec3(packed)"))
    assert "the varying sample cannot" in refusal(painting("sample", "varying vec3 sample;"))

    head = "struct S { float sample; }; uniform S s; uniform sampler2D a, packed;"
    source = painting("texture2D(a, vec2(0)).r, texture2D(packed, vec2(0)).g, s.sample", head)
    for color in "red", "lime":
        Image.new("RGB", (1, 1), color).save(f"{color}.png")
    images = ["--texture", "a=red.png", "--texture", "packed=lime.png"]
    assert flat(render(source, *images, "--set", "s.sample=1")) == (255, 255, 255)


def test_a_comment_may_be_in_any_encoding():
    noise = bytes(Random(1).choices(range(128, 256), k=4000))
    Path("b.glsl").write_bytes(b"/* " + noise + b" */ // \xc3")
    source = painting("0., 1., 0.", '// Andr\xe9\n#include "b.glsl"')
    Path("a.frag").write_bytes(source.encode("latin-1"))
    assert flat(render_file("a.frag")) == GREEN

    job = ["render", "a.frag", "-o", "a.png"]
    Path("a.frag").write_bytes(painting("0.", "float \xe9;").encode("latin-1"))
    assert "a.frag:2: syntax error: '\xe9' is not ASCII" in refused(*job)
    Path("a.frag").write_bytes(source.encode("utf-16"))
    assert "save the file as UTF-8" in refused(*job)


@pytest.mark.parametrize("head, message", [
    ("#if 1", "a.frag:2: this #if has no #endif"),
    ("#error no good", "a.frag:2: no good"),
    ("#if 1 +\n#endif", "a.frag:2: cannot work out this condition"),
    ("#define F(a) a\nF(1, 2)", "a.frag:3: the macro F takes 1 argument, not 2"),
    ("#define F(a) a\n" + "F(" * 300 + ")" * 300, "nested past the limit"),
    ("".join(f"#define M{n} M{n + 1} M{n + 1}\n" for n in range(40)) + "M0", "expand past"),
    ("#define LESS \u2212\nfloat x = LESS 1.;", "a.frag:3: syntax error: '\u2212' is not ASCII"),
], ids=range(7))
def test_preprocessor_faults(head, message):
    assert message in refusal(painting("0, 0, 0", head))


@pytest.mark.parametrize("name, values", [
    ("plasma.frag", []),
    ("inks.frag", ["u_cell=4", "u_c0=.1,.1,.2", "u_c1=1,.3,.7", "u_c2=1,.9,.9"]),
])
def test_references_match_the_plain_renderer(name, values):
    shader = REFERENCE / name
    build_plain_renderer()
    raw = subprocess.check_output(["./plain", shader, "640", "360", "1", "7.5", "30", *values])
    options = [word for value in values for word in ("--set", value)]
    ours = render_file(shader, "--time", 7.5, *options, size="640x360")
    assert np.abs(ours - np.frombuffer(raw, np.uint8).reshape(360, 640, 4)[..., :3]).max() <= 1


@pytest.mark.parametrize("length", ["2000000000", "N", "M"])
def test_a_huge_array_is_refused_before_the_driver_sees_it(length):
    body = f"float a[{length}]; a[int(p.x)] = 1.; c = vec4(a[int(p.y)]);"
    head = "#define M 70000\nconst int N = 70000;\n"
    write("a.glsl", f"{head}void mainImage(out vec4 c, vec2 p) {{ {body} }}")
    assert "a.glsl:3: an array holds at most" in refused("render", "a.glsl", "-o", "a.png")
