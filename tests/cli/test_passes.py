"""Buffers, feedback and ISF, against frames worked out by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from shaders import GREEN, flat, painting, refusal, render, render_file, summary, toy, write
from support import pixels, run

SELF = "texelFetch(iChannel0, ivec2(place), 0)"
# After frame n, A holds 1000 (n + 1), beyond a byte's range, and B the sum 1 + ... + (n + 1).
COUNT = toy(f"color = {SELF} + STEP;")
SUM = toy(f"color = {SELF} + texelFetch(iChannel1, ivec2(place), 0) / STEP;")
SHOW = toy(f"color = vec4({SELF}.x / STEP, texture(iChannel1, vec2(.5)).x, iFrame, 1) / 255.;")
COMMON = "#define STEP 1000."


def counted(frame):
    return (frame + 1, (frame + 1) * (frame + 2) // 2, frame)


def tab(name, code, inputs=(), output=37):
    """A pass of a Shadertoy export. An input is a buffer's id, or its own type."""
    kind = name.split()[0].lower()
    channels = [{"channel": i, "id": id, "ctype": "buffer" if isinstance(id, int) else id}
                for i, id in enumerate(inputs)]
    return {"name": name, "type": kind, "code": code, "inputs": channels,
            "outputs": [{"id": output}]}


def export(*tabs):
    return json.dumps({"Shader": {"renderpass": tabs}})


def counter_export():
    tabs = [tab("Image", SHOW, [257, 258]), tab("Buffer B", SUM, [258, 257], 258),
            tab("Common", COMMON), tab("Buffer A", COUNT, [257], 257)]
    return write("toy.json", export(*tabs))


def counter_preset():
    passes = [
        {"name": "common", "shader": write("common.glsl", COMMON)},
        {"name": "A", "shader": write("a.glsl", COUNT), "inputs": {"iChannel0": "A"}},
        {"name": "B", "shader": write("b.glsl", SUM),
         "inputs": {"iChannel0": "B,nearest", "iChannel1": "A"}},
        {"shader": write("image.glsl", SHOW), "inputs": {"iChannel0": "A", "iChannel1": "B"}},
    ]
    return write("preset.json", json.dumps({"passes": passes}))


@pytest.mark.parametrize("make", [counter_export, counter_preset])
@pytest.mark.parametrize("frame", [0, 1, 17])
def test_feedback_at_any_time(make, frame):
    assert flat(render_file(make(), "--time", frame / 10, "--fps", 10)) == counted(frame)


def test_feedback_in_shards():
    options = ["--size", "4x4", "--time", 0.5, "--duration", 1, "--fps", 10]
    for shard in ["3/3", "1/3", "2/3"]:
        run("render", counter_export(), "-o", "%d.png", *options, "--shard", shard)
    assert [flat(pixels(f"{n}.png")) for n in range(10)] == [counted(5 + n) for n in range(10)]


def test_feedback_in_reverse():
    options = ["--size", "4x4", "--duration", 3, "--fps", 10, "--loop", "pingpong"]
    run("render", counter_export(), "-o", "%d.png", *options)
    colors = [flat(pixels(f"{n}.png").astype(int)) for n in range(30)]
    assert colors == [counted(color[2]) for color in colors]
    assert colors[15][2] > colors[22][2] > colors[29][2]


def test_feedback_follows_the_pointer_of_each_frame():
    trail = tab("Buffer A", toy(f"color = {SELF} + iMouse / 255.;"), [257], 257)
    write("toy.json", export(tab("Image", toy(f"color = {SELF};"), [257]), trail))
    options = ["--size", "8x8", "--duration", 1, "--fps", 10, "--pointer", "orbit"]
    run("render", "toy.json", "-o", "whole/%d.png", *options)
    run("render", "toy.json", "-o", "part/%d.png", *options, "--shard", "10/10")
    assert (pixels("whole/9.png") == pixels("part/9.png")).all()


def test_feedback_has_a_limit():
    assert "limit of 100000 frames" in refusal(Path(counter_export()).read_text(), "--time", 1e6,
                                               name="toy.json")


def test_a_discarded_pixel_keeps_its_value():
    once = tab("Buffer A", toy("if (iFrame > 0) discard;\ncolor = vec4(0, 1, 0, 1);"), [], 257)
    write("toy.json", export(tab("Image", toy(f"color = {SELF};"), [257]), once))
    assert flat(render_file("toy.json", "--time", 0.1)) == GREEN


def test_the_sites_own_export():
    image = tab("Image", toy(f"color = {SELF};"))
    image["inputs"] = [{"channel": 0, "id": "4dXGR8", "type": "buffer"}]
    green = tab("Buffer A", toy("color.g = 1.;"), [], "4dXGR8")
    assert flat(render_file(write("a.json", json.dumps([{"renderpass": [image, green]}])))) == GREEN


def test_inputs_that_are_not_to_be_had():
    def reading(kind):
        return export(tab("Image", toy(f"color = {SELF};"), [kind]))

    assert "stands in for Shadertoy's" in summary(write("toy.json", reading("texture")))
    assert pixels("out.png").std() > 0
    assert "gets silence" in summary(write("toy.json", reading("keyboard")))
    assert flat(pixels("out.png")) == (0, 0, 0)
    assert "iChannel0 is a webcam" in refusal(reading("webcam"), name="toy.json")
    assert render_file("toy.json", "--texture", "iChannel0=noise").std() > 0


def exported(body, *inputs):
    """An export whose Image tab has these inputs, each given as the site's JSON."""
    image = tab("Image", toy(body))
    image["inputs"] = [{"channel": i, "ctype": "texture", **each} for i, each in enumerate(inputs)]
    return write("toy.json", export(image))


@pytest.mark.parametrize("kind", ["texture", "video"])
@pytest.mark.parametrize("settings, upwards", [
    ("", [0, 0, 200, 200, 200, 200, 200, 200]),
    (",flip", [200, 200, 0, 0, 0, 0, 0, 0]),
    (",repeat", [0, 0, 200, 200, 0, 0, 200, 200]),
    (",linear", [0, 50, 150, 200, 200, 200, 200, 200]),
])
def test_a_texture_keeps_the_exports_settings(kind, settings, upwards):
    Image.fromarray(np.uint8([[0], [200]])).save("a.png")
    sampler = {"filter": "nearest", "wrap": "clamp", "vflip": "false"}
    path = exported("color = texture(iChannel0, place / 4.);", {"ctype": kind, "sampler": sampler})
    picture = render_file(path, "--texture", "iChannel0=a.png,mirror,srgb",
                          "--texture", f"iChannel0=a.png{settings}", size="1x8")
    assert np.abs(picture[::-1, 0, 0] - upwards).max() <= 1


def test_shadertoys_gray_textures_are_red():
    def channels(path, *options):
        return list(render_file(path, *options).any(axis=(0, 1)))

    red, every = [True, False, False], [True] * 3
    body = "color = texture(iChannel0, place / 8.);"
    Image.new("L", (2, 2), 90).save("gray.png")
    Image.new("RGB", (2, 2), (9, 8, 7)).save("photo.png")
    for start in ["0c7bf5fe", "0a405623", "85a6d686", "ad56fba9"]:
        assert channels(exported(body, {"src": f"/media/a/{start}.png"})) == red
    assert channels("toy.json", "--texture", "iChannel0=gray.png") == red
    assert channels("toy.json", "--texture", "iChannel0=photo.png") == every
    assert channels(exported(body, {"src": "/media/a/f735bee5.png"})) == every
    assert channels("toy.json", "--texture", "iChannel0=gray.png") == every
    assert channels(exported(body, {"ctype": "music"})) == red
    assert channels(write("a.frag", toy(body)), "--texture", "iChannel0=gray-noise") == red
    write("a.frag", painting("texture2D(map, vec2(.3)).rgb", "uniform sampler2D map;"))
    assert channels("a.frag", "--texture", "map=gray-noise") == every


def test_only_sound_and_video_have_a_channel_time():
    body = "color.rgb = vec3(iChannelTime[0], iChannelTime[1], iChannelTime[2]) / 255.;"
    assert flat(render_file(exported(body, {}, {"ctype": "music"}), "--time", 7)) == (0, 7, 0)
    assert flat(render_file("toy.json", "--set", "iChannelTime=1,2,3,4")) == (1, 2, 3)
    assert flat(render(toy(body), "--time", 7, "--texture", "iChannel1=noise")) == (7, 0, 7)


def test_error_names_the_tab():
    message = refusal(export(tab("Image", toy("")), tab("Common", "\nint x = y;")), name="toy.json")
    assert "toy.json (Common):2:" in message


@pytest.mark.parametrize("entry, message", [
    ({"name": "A", "shadr": "a.frag"}, "did you mean 'shader'?"),
    ({"shader": "a.frag"}, 'needs a "name"'),
    ({"name": "A", "shader": "a.frag", "inputs": {"iChanel0": "A"}}, "did you mean 'iChannel0'?"),
    ({"name": "A", "shader": "a.frag", "width": "$WIDE"}, "cannot work out the size"),
    ({"name": "A", "shader": "a.frag", "width": 0}, '"width" must be at least 1'),
    ({"name": "A", "shader": "a.frag", "height": [64]}, '"height" must be at least 1'),
])
def test_mistakes_in_a_preset(entry, message):
    write("a.frag", toy(""))
    assert message in refusal(json.dumps({"passes": [entry, {"shader": "a.frag"}]}), name="p.json")


def test_sandbox_backbuffer():
    source = painting("texture2D(backbuffer, vec2(.5)).rgb + vec3(1, 2, 3) / 255.",
                      "uniform sampler2D backbuffer;")
    assert flat(render(source, "--time", 1, "--fps", 9)) == (10, 20, 30)


def test_glslviewer_buffer():
    head = "uniform sampler2D u_buffer0;\n#ifdef BUFFER_0\n#define C vec3(0, 9, 0)\n#else\n"
    head += "#define C texture2D(u_buffer0, vec2(.5)).rgb / 9.\n#endif"
    assert flat(render(painting("C", head))) == GREEN


@pytest.mark.parametrize("name, macro", [("u_buffer0", "BUFFER_0"),
                                         ("u_doubleBuffer0", "DOUBLE_BUFFER_0")])
@pytest.mark.parametrize("comment, size", [
    ("", (16, 8)), ("// 5x3", (5, 3)), ("// 0.125", (2, 1)), ("// 2", (32, 16)),
    ("// the trail, 5x3", (16, 8)),
])
def test_glslviewer_size_comments(name, macro, comment, size):
    head = f"""uniform vec2 u_resolution;
        uniform sampler2D   {name}; {comment}
        #ifdef {macro}
        #define C vec3(u_resolution / 255., 0)
        #else
        #define C texture2D({name}, vec2(.5)).rgb
        #endif"""
    assert flat(render(painting("C", head), size="16x8")) == (*size, 0)


def test_glslviewer_repeats():
    head = """uniform sampler2D u_buffer0;
        #ifdef BUFFER_0
        #define C vec3(gl_FragCoord.x - .5) / 255.
        #else
        #define C texture2D(u_buffer0, vec2(1. + 2.5 / 8., .5)).rgb
        #endif"""
    assert flat(render(painting("C", head))) == (2, 2, 2)
    Image.fromarray(np.uint8([[10, 200]])).save("a.png")
    for name, level in [("u_tex0", 10), ("map", 200)]:
        source = painting(f"texture2D({name}, vec2(1.25)).rgb", f"uniform sampler2D {name};")
        assert flat(render(source, "--texture", f"{name}=a.png")) == (level,) * 3


def isf(header, body):
    return f"/*{json.dumps({'ISFVSN': '2', **header}, indent=1)}*/\n{body}"


def test_isf_inputs_are_parameters():
    inputs = [{"NAME": "level", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1},
              {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 1, 0, 1]},
              {"NAME": "mode", "TYPE": "long", "VALUES": [7, 8], "LABELS": ["Low", "High"]}]
    source = isf({"INPUTS": inputs}, "void main() { gl_FragColor = vec4(level, tint.g, "
                 "(mode + TIME) / 255, 1); }")
    assert flat(render(source, "--time", 2)) == (51, 255, 9)
    assert flat(render(source, "--set", "level=1", "--set", "tint=black")) == (255, 0, 7)
    assert "outside the range 0 to 1" in refusal(source, "--set", "level=2")
    assert "8: High" in run("show", "a.frag").stdout


def test_isf_minimum_alone_is_no_range():
    header = {"INPUTS": [{"NAME": "level", "TYPE": "float", "MIN": -1}]}
    assert flat(render(isf(header, painting("0, level, 0")), "--set", "level=1")) == GREEN


@pytest.mark.parametrize("described, value", [
    ({"MIN": 2, "MAX": 5}, 3.5), ({}, 0.5), ({"MAX": 5}, 0.5),
    ({"MIN": 2, "MAX": 5, "DEFAULT": 2}, 2),
])
def test_isf_float_defaults(described, value):
    header = {"INPUTS": [{"NAME": "level", "TYPE": "float", **described}]}
    assert flat(render(isf(header, painting("level * 10. / 255., 0, 0")))) == (value * 10, 0, 0)


@pytest.mark.parametrize("imported", [{"leaf": {"PATH": "a.png"}},
                                      [{"NAME": "leaf", "PATH": "a.png"}]])
def test_isf_imported_images(imported):
    Image.new("RGB", (2, 2), GREEN).save("a.png")
    source = isf({"IMPORTED": imported}, painting("IMG_NORM_PIXEL(leaf, vec2(.5)).rgb"))
    assert flat(render(source)) == GREEN


def test_isf_with_no_break_spaces():
    header = {"INPUTS": [{"NAME": "level", "TYPE": "float", "DEFAULT": 1}]}
    assert flat(render(isf(header, painting("0, level, 0")).replace(" ", "\u00a0"))) == GREEN


def test_isf_pass_limit():
    header = {"PASSES": [{}] * 32 + [{"TARGET": "late"}, {}]}
    assert "limited to 32 passes" in refusal(isf(header, painting("0, 0, 0")))


def test_isf_passes_and_vertex_shader():
    passes = [{"TARGET": "sum", "PERSISTENT": True, "FLOAT": True, "WIDTH": "floor($WIDTH/3)"}, {}]
    write("a.vs", "varying float left;\nvoid main() { isf_vertShaderInit(); "
          "left = isf_FragNormCoord.x * RENDERSIZE.x - .5; }")
    source = isf({"PASSES": passes}, """varying float left;
        void main() {
            if (PASSINDEX == 0) gl_FragColor = IMG_THIS_PIXEL(sum) + RENDERSIZE.xyxy;
            else gl_FragColor = vec4(IMG_PIXEL(sum, vec2(1)).xy, left, 255.) / 255.;
        }""")
    picture = render(source, "--time", 1, "--fps", 4)
    assert picture[0].tolist() == [[10, 20, left] for left in range(8)]
