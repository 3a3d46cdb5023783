"""One look in many palettes."""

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


@pytest.mark.parametrize(
    "last, name, message",
    [
        ({"name": "EDGE  caching!", "colors": ["red", "blue"]}, "{name}.png", "both write"),
        ({"name": "edge caching1", "colors": ["red", "blue"]}, "{name}%d.png", "both write"),
        ({"name": "x", "colors": ["red", "bleu"]}, "{name}.png", "item 4"),
        ({"name": "x", "colors": ["red"]}, "{name}.png", "item 4"),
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


@pytest.mark.parametrize("command", ["render", "bundle"])
def test_only_a_batch_takes_placeholders(command):
    assert "only batch fills in {size}" in refused(command, "riso", "-o", "a-{Size}.png")
    assert not contents()


def test_other_braces_are_text_outside_a_batch():
    run("render", "riso", "--size", "8x8", "-o", "{{site}}/a.png")
    assert list(contents()) == ["{{site}}/a.png"]
