"""Palettes from the files that users keep their colours in."""

from pathlib import Path

import pytest
from support import colors_in, contents, pixels, refused, run, write

INKS = {"dark": "#1b1f3b", "accent": "#ff48b0", "paper": "#fffff0"}
RISO = ["riso", "--size", "96x54"]
VARIABLES = "".join(f"--color-{name}: {ink};\n" for name, ink in INKS.items())
FILES = {
    "swatches.csv": "Name,Hex\n" + "".join(f"{name},{ink}\n" for name, ink in INKS.items()),
    "swatches.json": INKS,
    "tokens.json": {"brand": {name: {"$value": ink} for name, ink in INKS.items()}},
    "theme.css": f'@import "tailwindcss";\n@theme {{\n{VARIABLES}}}\n',
    "tailwind.config.js": f"module.exports = {{ theme: {{ colors: {INKS} }} }}",
}
TIERS = "name,tier,color1,color2\nAcme,Gold,#1b1f3b,#ff48b0\nBolt,Silver,#003344,#aaffee\n"


def inks_of(*arguments):
    run("render", *arguments, "-o", "inks.png")
    return colors_in(pixels("inks.png"))


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_its_colours_in_the_order_written(name):
    run("render", *RISO, "--palette", write(name, FILES[name]), "-o", "file.png")
    run("render", *RISO, "--colors", ",".join(INKS.values()), "-o", "typed.png")
    assert colors_in(pixels("file.png")) == set(INKS.values())
    assert contents()["file.png"] == contents()["typed.png"]


def test_a_batch_of_swatches_is_one_picture():
    run("batch", *RISO, "--palettes", write("brand.json", INKS), "-o", "out/{name}.png")
    assert [path.name for path in Path("out").glob("*.png")] == ["brand.png"]


def test_one_of_several_palettes_is_chosen_by_name():
    message = refused("render", *RISO, "--palette", write("tiers.csv", TIERS), "-o", "a.png")
    assert "2 palettes" in message and "'tiers.csv#acme'" in message
    assert inks_of(*RISO, "--palette", "tiers.csv#bolt") == {"#003344", "#aaffee"}


def test_a_large_theme_offers_its_scales():
    steps = (f"--{hue}-{n}: #{n}{n}{i};" for i, hue in enumerate(["ash", "sea"]) for n in range(9))
    write("big.css", f":root {{ {' '.join(steps)} }}")
    message = refused("render", *RISO, "--palette", "big.css", "-o", "a.png")
    assert "18 colours" in message and "ash, sea" in message
    assert inks_of(*RISO, "--palette", "big.css#ash-0,sea-8") == {"#000000", "#888811"}


def test_a_preset_finds_the_file_from_its_own_folder():
    write("art/css/theme.css", FILES["theme.css"])
    preset = {"extends": "riso", "size": "96x54", "palette": "css/theme.css#dark,paper"}
    assert inks_of(write("art/look.json", preset)) == {"#1b1f3b", "#fffff0"}


def test_a_file_name_may_hold_the_mark():
    assert inks_of(*RISO, "--palette", write("no#1.json", INKS)) == set(INKS.values())


def test_a_changed_file_makes_the_picture_stale():
    arguments = ["render", *RISO, "--palette", write("brand.json", INKS), "-o", "a.png"]
    run(*arguments)
    run(*arguments, "--check")
    write("brand.json", {**INKS, "accent": "teal"})
    run(*arguments, "--check", status=3)


def test_a_missing_file_is_named():
    assert "cannot read no.css:" in refused("render", *RISO, "--palette", "no.css#a", "-o", "a.png")


def test_a_dark_palette_is_a_stylesheets_dark_theme():
    write("site.css", ":root { --a: navy; --b: ivory } .dark { --a: black; --b: teal }")
    job = [*RISO, "--dpr", 1, "--duration", 0.1, "--dark-palette", "site.css"]
    run("bundle", *job, "-o", "hero")
    (poster,) = Path("hero").glob("poster-dark-1x.*.png")
    assert colors_in(pixels(poster)) == {"#000000", "#008080"}
