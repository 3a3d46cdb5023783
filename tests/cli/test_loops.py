"""Any shader loops."""

import numpy as np
import pytest
from support import blocks, colors_in, frames, ghost_share, refused, report, run, steps, toy, write

DRIFT = ".5 + .25 * sin(uv.x * 9. + t * .83) + .25 * sin(uv.y * 7. + t * t * .02 + t * .37)"


def plan(shader, *options):
    job = ["render", shader, "-o", "a.y4m", "--size", "96x54", *options]
    return report(*job)["outputs"][0]


def is_seamless(loop, straight):
    """No step, the wrap included, stands far out from the unlooped range's."""
    return steps(loop).max() <= 1.5 * steps(straight)[:-1].max()


def assert_loops(shader, *options):
    loop, straight = (frames(shader, *options, "--loop", how) for how in ("auto", "none"))
    assert is_seamless(loop, straight)
    assert np.array_equal(loop[0], straight[0])
    return loop


def test_a_cut_moved_to_mid_loop_fails_the_measure():
    straight = frames(toy(DRIFT), "--loop", "none")
    assert not is_seamless(np.roll(straight, len(straight) // 2, axis=0), straight)


@pytest.mark.parametrize(
    "level, loop, method",
    [
        ("u_phase", "pingpong", "pingpong"),
        (".4 + .3 * u_phase", "crossfade", "crossfade"),
        (".3 + .2 * sin(u_phase * 6.2832) + u_time * .05", "auto", "crossfade"),
        (".3 + .2 * sin(u_phase * 6.2832) + u_time * 1e-5", "auto", "phase"),
    ],
)
def test_a_phase_leaves_no_cut(level, loop, method):
    body = f"gl_FragColor = vec4(vec3({level}) + gl_FragCoord.x * .0007, 1.);"
    write("a.frag", f"uniform float u_phase, u_time; void main() {{ {body} }}")
    assert plan("a.frag", "--loop", loop)["loop"]["method"] == method
    assert is_seamless(frames("a.frag", "--loop", loop), frames("a.frag", "--loop", "none"))


def test_a_phase_is_used():
    text = "uniform float u_phase; void main() { gl_FragColor = vec4(vec3(u_phase), 1.); }"
    assert plan(write("a.frag", text))["loop"]["method"] == "phase"
    assert frames("a.frag", "--duration", 1, "--fps", 5)[:, 0, 0, 0].tolist() == [
        0,
        51,
        102,
        153,
        204,
    ]


@pytest.mark.parametrize(
    "rate, period, count",
    [(1, 2 * np.pi, 1), (5, 0.4 * np.pi, 6), (0.25, 8 * np.pi, 1), (np.pi, 2, 4)],
)
def test_a_period_sets_the_length(rate, period, count):
    found = plan(toy(f".5 + .5 * sin(uv.x * 9. + t * {float(rate)})"))
    assert found["loop"]["method"] == "period" and found["loop"]["seam"] < 1.5
    assert found["loop"]["period"] == pytest.approx(period, rel=1e-3)
    assert found["frames"] == round(count * period * 30)


def test_a_period_shows_through_grain():
    grain = "fract(sin(dot(p + t * 91., vec2(12.9, 78.2))) * 43758.5)"
    assert plan(toy(f".5 + .4 * sin(uv.x * 9. + t) + .05 * {grain}"))["loop"]["method"] == "period"


def test_a_period_is_used_only_if_it_fits_the_duration():
    shader = toy(".5 + .5 * sin(uv.x * 9. + t * 3.14159265)")
    assert plan(shader, "--duration", 6)["loop"]["method"] == "period"
    found = plan(shader, "--duration", 5)
    assert (found["loop"]["method"], found["frames"]) == ("crossfade", 150)


@pytest.mark.parametrize(
    "color",
    [
        DRIFT,
        ".5 + .5 * sin(uv.x * 9. + 4. * sqrt(t + 0. * log(t + 1e-9)))",
        "t < 0. ? vec3(1, 0, 0) : vec3(uv * .5 + t * .03, .5)",
        "uv.x * .2 + .8 * fract(t / 8.)",
        ".3 + .2 * sin(uv.x * 9. + t * 3.14159265) + t * .02",
    ],
)
def test_the_rest_crossfade_and_keep_their_start(color):
    assert plan(toy(color))["loop"]["method"] == "crossfade"
    assert_loops("toy.glsl")


def test_a_lively_shader_gets_a_short_fade():
    assert plan(toy(DRIFT.replace("t * .83", "t * 9.1").replace(".37", "5.3")))["loop"]["fade"] < 1


def test_flat_colours_dissolve_in_whole_cells():
    field = DRIFT.replace("uv", "(floor(p / 4.) / 20.)")
    loop = assert_loops(toy(f"{field} > fract(dot(floor(p / 4.), vec2(.755, .57))) ? 1. : .2"))
    assert plan("toy.glsl")["loop"]["method"] == "dissolve"
    assert colors_in(loop) == {"#333333", "#ffffff"}
    whole = loop[:, 2:]  # the shader counts its cells from the bottom
    assert np.array_equal(whole, whole[:, ::4, ::4].repeat(4, 1).repeat(4, 2))


def test_pingpong_eases_its_turns():
    changes = steps(frames(toy("uv.x * .2 + t * .3"), "--loop", "pingpong", "--duration", 4))
    assert max(changes[0], changes[59], changes[60], changes[-1]) < changes.max() / 10


def test_a_shader_in_inks_gains_no_colour():
    job = [toy(DRIFT), "--dither", "bayer", "--colors", "navy,gold"]
    assert colors_in(frames(*job, "--loop", "auto")) == {"#000080", "#ffd700"}
    assert "loop: crossfade" in run("render", *job, "--size", "64x36", "-o", "a.mp4").stderr


@pytest.mark.parametrize("look", ["riso", "plasma"])
def test_a_built_in_look_crossfades_on_request(look):
    assert is_seamless(frames(look, "--loop", "crossfade"), frames(look, "--loop", "none"))


GROUND = "(.3 + .25 * sin(uv.xyx * 4. + t * 3.14159265 + vec3(0, 2, 4)))"  # repeats every 2 s


def dot_on_ground(x):
    """A white square of 3 pixels, `x` pixels from the left."""
    return toy(f"max(abs(p.x - ({x})), abs(p.y - 100.5)) < 1.5 ? vec3(1) : {GROUND}")


def plan_and_row(shader, *options):
    """The plan at 640x360, and the green of the row of pixels that the dot travels along."""
    job = ["render", shader, "-o", "a.rgba", "--size", "640x360", "--fps", 15, *options]
    found = report(*job)["outputs"][0]
    return found, np.fromfile("a.rgba", np.uint8).reshape(-1, 360, 640, 4)[:, 259, :, 1].astype(int)


@pytest.mark.parametrize("x", ["20. + 4. * t", "20. + 32. * fract(t / 8.)", "20. + 9. * sqrt(t)"])
def test_a_dot_of_three_pixels_does_not_jump_at_the_wrap(x):
    found, row = plan_and_row(dot_on_ground(x))
    assert found["loop"]["method"] == "crossfade" and found["loop"]["seam"] < 1.5
    assert row[0, 20] == 255 and row[-1, 20] > 230, "it fades in where it starts"
    assert np.ptp(row[-1, 30:]) < 30, "it has faded out where it ends"


def test_a_small_dot_with_a_longer_period_sets_the_length():
    found, _ = plan_and_row(dot_on_ground("99. + 50. * sin(t * 1.04719755)"))
    assert (found["loop"]["method"], found["duration"]) == ("period", 6)
    assert found["loop"]["seam"] < 1.5


def test_the_seam_shows_a_small_jump():
    dot = "length(gl_FragCoord.xy - vec2(20. + 30. * u_phase, 100.))"
    body = f"gl_FragColor = vec4(vec3(smoothstep(2., 1., {dot})), 1.);"
    write("a.frag", f"uniform float u_phase; void main() {{ {body} }}")
    assert plan_and_row("a.frag")[0]["loop"]["seam"] > 3


@pytest.mark.parametrize(
    "color",
    [
        f"{GROUND} + step(.95, fract(t / 2. + .3)) * .4",
        f"{GROUND} + step(.5, fract(t)) * step(uv.x, .1) * .4",
        "step(.5, fract(uv.x * 3. + t / 4.)) * uv.y",
        "uv.x * .5 + .5 * pow(.5 + .5 * cos(t * 1.5707963), 30.)",
    ],
    ids=["flashes", "blinks", "hard edges", "a pulse at the wrap"],
)
def test_a_clean_loop_keeps_its_period_and_reports_no_seam(color):
    loop = plan(toy(color))["loop"]
    assert loop["method"] == "period" and loop["seam"] < 1.5


SLOW = ".5 + .4 * sin(uv.x * 14. + t * .31 + t * t * .01) * sin(uv.y * 9. - t * .23)"


def test_a_long_fade_shows_both_layers_only_briefly():
    job = [toy(SLOW), "--duration", 8, "--fps", 15]
    assert plan(*job)["loop"]["fade"] > 4
    loop = assert_loops(*job)
    assert ghost_share(loop, frames(*job), frames(*job, "--time=-8")) < 0.15


def test_a_long_dissolve_keeps_most_of_its_pattern():
    job = [toy(f"{SLOW} > fract(dot(floor(p), vec2(.755, .57))) ? 1. : 0."), "--fade", 6]
    job += ["--duration", 8, "--fps", 15]
    loop = frames(*job, "--loop", "auto")
    layers = [frames(*job[:1], *job[3:], f"--time={time}") for time in (0, -8)]
    differs = [[blocks(a != b).any(2) for a, b in zip(loop, layer)] for layer in layers]
    is_mixed = np.all(differs, 0)
    assert plan(*job)["loop"]["method"] == "dissolve" and 0 < is_mixed.mean() < 0.15


def test_a_free_length_ends_near_its_start():
    found = plan(toy(".5 + .4 * sin(uv.x * 9. + t * .9) + .02 * sin(uv.y * 7. + t * t * .05)"))
    assert found["loop"]["method"] == "crossfade"
    assert found["duration"] == pytest.approx(2 * np.pi / 0.9, abs=0.2)


def test_a_fade_can_be_set_by_hand():
    job = [toy(DRIFT), "--duration", 4]
    assert plan(*job, "--fade", 0.5)["loop"]["fade"] == 0.5
    faded, straight = frames(*job, "--fade", 0.5, "--loop", "auto"), frames(*job)
    assert np.array_equal(faded[:105], straight[:105]) and (faded[106] != straight[106]).any()
    assert "longer than" in refused("render", *job, "--fade", 5, "-o", "a.mp4")
