"""WCAG 2.2's red flashes. Each pair of colours is too dim for a general flash or WCAG 2.0's red."""

from pathlib import Path

import pytest

from support import run, toy

LOOP = ["-o", "hero", "--size", "96x54", "--dpr", 1, "--duration", 1, "--fps", 20]
RED, BLUE = "vec3(.27, 0., 0.)", "vec3(0., 0., 1.)"


def blink(first, second, hertz=5.0, where="1."):
    return f"mix({first}, {second}, step(.5, fract(t * {hertz} + .01)) * {where})"


def test_dark_red_against_blue():
    shader = Path(__file__).parents[1] / "inputs/red-flash.frag"
    assert "three red flashes" in run("bundle", shader, *LOOP, status=3).stderr
    assert not Path("hero").exists()


@pytest.mark.parametrize("color, status", [
    (blink(RED, BLUE, 4.0), 3),
    (blink(RED, BLUE, 3.0), 0),
    (f"mix({RED}, {BLUE}, .5 + .5 * cos(t * 31.4159))", 3),
    (blink("vec3(.27, .115, 0.)", BLUE), 3),  # red is 83% of the light
    (blink("vec3(.27, .14, 0.)", BLUE), 0),  # 77%
    (blink(RED, "vec3(.24, 0., .205)"), 3),  # 0.207 apart in the UCS diagram
    (blink(RED, "vec3(.24, 0., .19)"), 0),  # 0.190 apart
    (blink(RED, "vec3(0.)"), 3),
    (blink("vec3(.02, 0., 0.)", "vec3(0.)"), 0),  # black, to the eye
    (blink(RED, BLUE, where="step(p.x, 8.) * step(p.y, 8.)"), 0),  # too small
])
def test_the_red_rule(color, status):
    said = run("bundle", toy(color), *LOOP, "--loop", "none", status=status).stderr
    assert ("three red flashes" in said) == (status == 3)
