"""The explore command. tests/browser/explore.test.mjs tries the page that it writes."""

from pathlib import Path

import pytest
from support import run, toy, write

PAGE = Path("explore.html")


def explore(*args, **expected):
    return run("explore", *args, "-o", PAGE, **expected).stderr


def test_only_its_own_page_is_replaced():
    PAGE.write_text("mine")
    assert "--force" in explore(status=2) and PAGE.read_text() == "mine"
    explore("--force")
    explore("--check")
    assert "stale" in explore("silk", "--check", status=3)
    explore("silk")
    edited = PAGE.read_text().replace("first impression", "splash")
    PAGE.write_text(edited)
    assert "up to date" in explore("silk")
    explore("mesh", status=2)
    assert PAGE.read_text() == edited


@pytest.mark.parametrize(
    "args, cause",
    [
        (["--background", "transparent"], "transparency"),
        (["riso", "--colors", "transparent,red"], "transparency"),
        (["--size", "5000x100", "--dpr", 2], "8192"),
        (["--melt", "dusk"], "--melt"),
        (["silk", "--set", "zoom=99"], "zoom"),
        (["-o", "other.html"], "one page"),
        (["--size", "64x36,36x64"], "one --size"),
    ],
)
def test_what_it_cannot_draw_is_refused(args, cause):
    assert cause in explore(*args, status=2) and not PAGE.exists()


def test_a_shader_and_a_picture_file_are_refused():
    assert "built-in looks" in explore(toy("vec3(uv, 0.0)"), status=2)
    assert ".html" in run("explore", "-o", "a.png", status=2).stderr


def test_it_says_what_it_leaves_out_of_a_preset():
    write("look.json", '{"extends": "silk", "pointer": "orbit"}')
    assert "leave out" in explore("look.json")
