"""Preset files, and the schema for them."""

import json
from pathlib import Path

import jsonschema
import pytest
from support import PROGRAM, ROOT, colors_in, contents, pixels, refused, run, write

SCHEMA = json.loads((Path(PROGRAM).parents[1] / "packaging/preset.schema.json").read_text())
BRAND = {
    "version": 1,
    "extends": "riso",
    "size": "64x36",
    "colors": ["navy", "rgb(0, 169, 92)", "#fff"],
    "seed": 4000000000,
    "set": {"zoom": 3.5, "cell": 4},
}
TYPED = "riso --size 64x36 --colors navy,00a95c,fff --seed 4000000000 --set zoom=3.5 --set cell=4"


@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n")])
def test_a_preset_equals_its_options(start, newline):
    write("brand.JSON", start + json.dumps(BRAND, indent=1).replace("\n", newline))
    run("render", "brand.JSON", "-o", "a.png")
    run("render", *TYPED.split(), "-o", "b.png")
    assert contents()["a.png"] == contents()["b.png"]


@pytest.mark.parametrize(
    "keys", [{"version": 1.0}, {"version": "1"}, {"description": None, "time": None}]
)
def test_a_preset_as_other_programs_write_it(keys):
    run("render", write("a.json", BRAND), "-o", "a.png")
    run("render", write("b.json", {**BRAND, **keys}), "-o", "b.png")
    assert contents()["a.png"] == contents()["b.png"]


def test_presets_chain_from_their_own_folder_and_options_win():
    write("art/brand.json", BRAND)
    write("art/cards/card.json", {"extends": "../brand.json", "set": {"zoom": 1}, "seed": 1})
    run("render", "art/cards/card.json", "-o", "a.png", "--seed", 2)
    run("render", *TYPED.split(), "--set", "zoom=1", "--seed", 2, "-o", "b.png")
    assert contents()["a.png"] == contents()["b.png"]


def test_a_melt_file_is_found_beside_the_preset_and_flags_turn_off():
    write("a;rt/inks.txt", "#ff0000 #0000ff\n#000000 #ffffff\n")
    write("a;rt/p.json", {"extends": "riso", "size": [64, 36], "melt": "inks.txt", "scrim": True})
    run("render", "a;rt/p.json", "-o", "a.png", "--scrim=false")
    assert colors_in(pixels("a.png")) == {"#ff0000", "#0000ff"}


def test_a_preset_holds_a_shader_and_its_values():
    write("art/flat.frag", "uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1.); }")
    write("art/p.json", {"shader": "flat.frag", "size": "4x4", "set": {"tint": [1, 0.2, 0]}})
    run("render", "art/p.json", "-o", "a.png")
    assert pixels("a.png")[0, 0].tolist() == [255, 51, 0]


@pytest.mark.parametrize(
    "text, message",
    [
        ('{"extends": "riso",\n"seed": }', "p.json:2:"),
        ('{"extends": "riso", "colours": "red,blue"}', "did you mean 'colors'"),
        ('{"extends": "riso", "output": "x.png"}', "no meaning in a preset"),
        ('{"extends": "riso", "version": 2}', "version"),
        ('{"extends": "riso", "set": 3}', "object"),
        ('{"extends": "riso", "zoom": 3}', 'inside "set"'),
        ('{"extends": "p.json"}', "cycle"),
        ('{"extends": 3}', "extends: expected a string"),
        ('{"extends": "riso",}', "no comma after the last item"),
        ('// Ours\n{"extends": "riso"}', "no comments"),
        (json.dumps({"extends": "riso", "pointer": "1 " * 600_000}), "limit of 1 MiB"),
        (json.dumps({"extends": "riso", "melt": "dusk," * 65 + "typo"}), "at most 64"),
        (json.dumps({"extends": "riso", "melt": "dusk;" * 65 + "typo"}), "at most 64"),
        ('{"extends": "riso", "melt": "inks.csv"}', "cannot read inks.csv"),
        ('{"extends": "riso", "melt": ","}', "at least one palette"),
        ('{"extends": "plasma", "dither": "ign", "set": {"cel": 2}}', "did you mean 'cell'"),
        ("{}", "extends"),
        ("[" * 500 + "]" * 500, "nested"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_preset_is_named(text, message):
    said = refused("render", write("p.json", text), "-o", "a.png")
    assert message in said and "p.json" in said and len(said) < 300


def test_a_description_cannot_command_the_terminal():
    shown = run("show", write("p.json", {"extends": "riso", "description": "\x1b[2JOurs"})).stdout
    assert shown.startswith("?[2JOurs\n")


def test_the_schema_agrees_with_the_program():
    jsonschema.validate(BRAND, SCHEMA)
    jsonschema.validate(json.loads((ROOT / "presets/looks/riso-card.json").read_text()), SCHEMA)
    for wrong in ({**BRAND, "colours": []}, {**BRAND, "loop": "always"}, {"seed": 1}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, SCHEMA)


@pytest.mark.parametrize(
    "saved, typed, meant",
    [
        ({"background": "white"}, ["--alpha=false"], ["--background", "white"]),
        ({"fade": 0.2}, ["--loop", "pingpong"], ["--loop", "pingpong"]),
        ({"loop": "pingpong"}, ["--fade", 0.2], ["--fade", 0.2]),
        ({"loop": "none"}, ["--fade", 0.2], ["--fade", 0.2]),
    ],
)
def test_an_option_drops_only_the_saved_values_that_would_defeat_it(saved, typed, meant):
    small = ["--size", "32x18", "--duration", 0.5, "--fps", 10]
    run("render", write("look.json", {"extends": "silk", **saved}), *small, *typed, "-o", "a.rgba")
    run("render", "silk", *small, *meant, "-o", "b.rgba")
    assert contents()["a.rgba"] == contents()["b.rgba"]
