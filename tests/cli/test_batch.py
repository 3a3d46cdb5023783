"""One look in many palettes."""

import html
import re
import shlex
import pytest
from support import (
    IS_SANITIZED,
    colors_in,
    contents,
    peak_megabytes,
    pixels,
    refused,
    report,
    run,
    write,
)

SMALL = ["--size", "64x36", "--duration", 0.3]
ITEMS = [
    {
        "title": "Edge caching",
        "icon": "globe",
        "colors": ["#1b1f3b", "#ff48b0", "#f7f1e3"],
        "seed": 3,
    },
    {"title": "Café & <Bar>", "colors": ["#123", "IVORY"]},
    {"title": "../Read/Write", "colors": ["white", "red", "black", "blue"]},
]


def batch(*options, look="riso", items=ITEMS):
    return ["batch", look, "--palettes", write("palettes.json", items), *SMALL, *options]


@pytest.mark.parametrize("look", ["riso", "plasma"])
@pytest.mark.parametrize("extension", ["png", "mp4", "webp"])
def test_each_file_is_what_render_writes(look, extension):
    items = report(*batch("-o", "out/{name}." + extension, look=look))["items"]
    assert [item["slug"] for item in items] == ["edge-caching", "café-bar", "read-write"]
    for item in items:
        options = ["--colors", ",".join(item["colors"]), "--seed", item["seed"]]
        run("render", look, *SMALL, *options, "-o", f"one.{extension}")
        assert contents()[item["files"][0]] == contents()[f"one.{extension}"]


def test_lists_and_placeholders():
    run(*batch("--size", "8x4,4x8", "--dpr", "1,1.5", "-o", "{size}/{index}-{seed}@{dpr}.png"))
    assert len(contents("8x4")) == len(contents("4x8")) == 6
    assert pixels("4x8/1-3@1.5.png").shape == (12, 6, 3)


def test_seeds_follow_names_not_places():
    def seeds(items):
        found = report(*batch("-o", "{name}.png", "--vary-seed", items=items))["items"]
        return {item["name"]: item["seed"] for item in found}

    assert seeds(ITEMS) == seeds(ITEMS[::-1])
    assert seeds(ITEMS)["Edge caching"] == 3 and len(set(seeds(ITEMS).values())) == 3


def test_colours_are_sorted_only_on_request():
    def last(*options):
        return report(*batch("-o", "{name}.png", *options))["items"][2]["colors"]

    assert last() == ["#ffffff", "#ff0000", "#000000", "#0000ff"]
    assert last("--sort-colors") == ["#000000", "#0000ff", "#ff0000", "#ffffff"]


def test_the_built_in_palettes():
    run("batch", "riso", "--palettes", "builtin", "-o", "{name}.png", "--size", "320x180")
    for palette in report("list")["palettes"]:
        assert colors_in(pixels(palette["name"] + ".png")) <= set(palette["colors"])


def test_the_sheet_links_its_files_and_keeps_names_as_text():
    job = batch("-o", "art/{name}.png", "--sheet", "pages/sheet.html")
    run(*job)
    sheet = contents()["pages/sheet.html"].decode()
    assert "../art/read-write.png" in sheet and "&lt;Bar&gt;" in sheet and "<Bar>" not in sheet
    run(*job, "--check")
    write("pages/sheet.html", "edited")
    assert "sheet.html" in run(*job, "--check", status=3).stderr


def test_the_sheets_command_keeps_a_melt_that_gives_the_first_colours():
    small = ["--size", "32x18", "--duration", 1, "--fps", 5, "--melt", "ember,abyss"]
    run("batch", "riso", "--seed", "1-2", *small, "-o", "{name}.gif", "--sheet", "a.html")
    command = re.search("<code>(.*)</code>", contents()["a.html"].decode())[1]
    run(*shlex.split(html.unescape(command))[1:], "--check")


@pytest.mark.parametrize(
    "last, name, message",
    [
        ({"name": "EDGE  caching!", "colors": ["red", "blue"]}, "{name}.png", "both write"),
        ({"name": "edge caching1", "colors": ["red", "blue"]}, "{name}%d.png", "both write"),
        ({"name": "x", "colors": ["red", "bleu"]}, "{name}.png", "item 4"),
        ({"name": "x", "colors": ["transparent"]}, "{name}.png", "item 4"),
        (ITEMS[0], "{nmae}.png", "did you mean 'name'"),
    ],
)
def test_nothing_is_written_unless_all_is_well(last, name, message):
    assert message in refused(*batch("-o", name, "--duration", 1, items=[*ITEMS, last]))
    assert list(contents()) == ["palettes.json"]


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer holds freed memory")
def test_memory_does_not_follow_the_number_of_items():
    def peak(count):
        items = {f"p{i}": ["#%06x" % i, "white"] for i in range(count)}
        job = batch("-o", "out/{name}.png", "--size", "640x360", "--force", items=items)
        return peak_megabytes(*job)

    peak(1)  # the shader's first compilation takes more than either
    assert peak(3000) < peak(100) + 8


@pytest.mark.parametrize("command", ["render", "bundle", "explore", "import"])
def test_only_a_batch_takes_placeholders(command):
    assert "only batch fills in {size}" in refused(command, "riso", "-o", "a-{Size}.png")
    assert not contents()


def test_other_braces_are_text_outside_a_batch():
    run("render", "riso", "--size", "8x8", "-o", "{{site}}/a.png")
    assert list(contents()) == ["{{site}}/a.png"]


@pytest.mark.parametrize("seeds", ["3-5", "3,4,5", "3..4, 5"])
def test_seeds_make_a_batch_without_palettes(seeds):
    job = ["riso", "--colors", "navy,gold", "--size", "48x27"]
    run("batch", *job, "--seed", seeds, "-o", "out/{name}.png")
    assert sorted(contents("out")) == ["seed-3.png", "seed-4.png", "seed-5.png"]
    run("render", *job, "--seed", 4, "-o", "one.png")
    assert contents("out")["seed-4.png"] == contents()["one.png"]


def test_each_palette_gets_each_seed():
    write("p.json", [{"name": "a", "colors": "red,blue", "seed": 9}, {"colors": "navy,tan"}])
    job = ["batch", "riso", "--palettes", "p.json", "--seed", "1,2", "--size", "16x9", "-o"]
    assert "put {seed} in -o" in refused(*job, "{name}.png")
    items = report(*job, "{name}-{seed}.png")["items"]
    assert [item["seed"] for item in items] == [1, 2, 1, 2]


@pytest.mark.parametrize("seeds", ["5-3", "1-2-3", "0-4000000000", "a-b", ","])
def test_a_bad_range_of_seeds_is_refused(seeds):
    assert "--seed" in refused("batch", "riso", "--seed", seeds, "-o", "{name}.png")


@pytest.mark.parametrize(
    "name, text",
    [
        ("p.json", [{"title": "Bare", "seed": 2}, {"title": "Own", "colors": ["red", "blue"]}]),
        ("p.csv", "title,seed,colors\nBare,2,\nOwn,,red blue\n"),
    ],
)
def test_an_item_without_colours_takes_the_commands_or_the_presets(name, text):
    job = ["--palettes", write(name, text), "--size", "96x54", "-o", "{name}.png"]
    run("batch", "riso", "--colors", "navy,gold", *job)
    assert colors_in(pixels("bare.png")) == {"#000080", "#ffd700"}
    assert colors_in(pixels("own.png")) == {"#ff0000", "#0000ff"}
    run("batch", write("look.json", {"extends": "riso", "colors": "teal,tan"}), *job)
    assert colors_in(pixels("bare.png")) == {"#008080", "#d2b48c"}


def test_colours_under_an_unknown_key_are_not_taken_for_none():
    write("p.json", [{"name": "a", "inks": ["#000", "#fff"]}, {"name": "b"}])
    assert '"colors"' in refused("batch", "riso", "--palettes", "p.json", "-o", "{name}.png")


def test_a_built_in_palette_is_not_a_file_of_palettes():
    assert "--palette harbor" in refused("batch", "riso", "--palettes", "harbor", "-o", "a.png")


def test_a_tiles_command_makes_its_picture():
    look = write("it's mine.json", {"extends": "mesh"})
    palettes = write("p.json", {"dusk": ["navy", "gold"]})
    job = [look, "--palettes", palettes, "--seed", "1-2", "--size", "32x18", "--scrim"]
    run("batch", *job, "--set", "zoom=2", "-o", "out/{name}{seed}.png", "--sheet", "index.html")
    page = contents()["index.html"].decode()
    assert page.count('width="32" height="18"') == 2
    for command in re.findall("<code>(.*)</code>", page):
        run(*shlex.split(html.unescape(command))[1:])
    assert contents("out") == {name: contents()[name] for name in ("dusk1.png", "dusk2.png")}
