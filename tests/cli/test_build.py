"""`build`: a project's assets are the commands' own files, and nothing of the user's is lost."""

import json
import os
import random
import shlex
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
from support import PROGRAM, ROOT, colors_in, contents, pixels, refused, report, run, toy, write

SCHEMA = json.loads((Path(PROGRAM).parents[1] / "packaging/project.schema.json").read_text())
LOCK = "shaderpress-lock.json"
SMALL = {"size": "48x32", "duration": 0.2, "fps": 10, "dpr": 1}
POSTER = {"render": "riso", "output": "poster.png"}
SITE = [
    {"bundle": "riso", "output": "public/hero", "component": "src/Hero.tsx", "allow-flashes": True},
    {"render": "riso", "output": ["public/404.png", "public/404.mp4"], "seed": 4},
    {"batch": "riso", "palettes": "posts.json", "output": "og/{name}.jpg", "sheet": "og.html"},
    {"render": "plasma", "output": "frames/%02d.png"},
]


def project(*assets, folder=".", **defaults):
    write(f"{folder}/posts.json", {"One": ["navy", "gold"], "Two": ["teal", "ivory"]})
    document = {"version": 1, "defaults": {**SMALL, **defaults}, "assets": assets}
    return write(f"{folder}/shaderpress.json", document)


def made(folder="."):
    return {name: data for name, data in contents(folder).items() if "shaderpress" not in name}


def typed(asset):
    """The command line that an asset stands for."""
    words = []
    for key, value in {**SMALL, **asset}.items():
        if key in ("render", "batch", "bundle"):
            words[:0] = [key, value]
        else:
            values = value if isinstance(value, list) else [value]
            words += [f"--{key}={str(one).replace('True', 'true')}" for one in values]
    return words


@pytest.fixture(scope="module")
def built_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run("build", project(*SITE, folder=folder))
    return folder


@pytest.fixture
def site(built_site):
    shutil.copytree(built_site, ".", dirs_exist_ok=True)


def test_assets_are_what_their_commands_write_from_the_projects_folder(built_site):
    project()
    for asset in SITE:
        run(*typed(asset))
    assert made() == made(built_site)
    assert len(made()) > 12


def test_a_bundle_that_is_up_to_date_takes_one_line(site):
    lines = [line for line in run("build").stderr.splitlines() if "hero" in line]
    assert lines == ["public/hero  a bundle for /hero/, up to date"]


def test_sharing_frames_between_assets_changes_no_byte():
    chance = random.Random(5)
    choices = {
        "colors": ["navy,gold", "teal,pink,black"],
        "background": ["white"],
        "duration": [0.3],
        "fps": [20],
        "speed": [2],
        "loop": ["pingpong"],
        "seed": [1],
        "scrim": [True],
    }
    assets = [
        {
            "render": chance.choice(["riso", "silk", "toy.glsl"]),
            "output": f"{number}.{chance.choice(['png', 'gif', 'gif'])}",
            **{key: chance.choice(some) for key, some in choices.items() if chance.random() < 0.2},
        }
        for number in range(14)
    ]
    for asset in assets:
        asset.update({"dither": "bayer", "colors": "red,blue"} if "toy" in asset["render"] else {})
    for folder in ("together", "apart"):
        project(*assets, folder=folder)
        toy("uv.x + sin(t)", f"{folder}/toy.glsl")
    run("build", "together")
    for asset in assets:
        run(*typed(asset), cwd="apart")
    assert made("together") == made("apart")


def test_a_second_build_touches_nothing_and_force_everything(site):
    def inodes():
        return {name: os.stat(name).st_ino for name in contents()}

    before = inodes()
    found = report("build")
    assert [asset["command"] for asset in found["assets"]] == [next(iter(one)) for one in SITE]
    assert [item["slug"] for item in found["assets"][2]["items"]] == ["one", "two"]
    assert report("build", "--check")["stale"] == [] and inodes() == before
    forced = report("build", "--force")["assets"]
    assert [out["written"] for asset in forced[1:] for out in asset["outputs"]] == [1, 1, 1, 1, 2]


def test_check_names_what_is_stale_in_every_asset_and_writes_nothing(site):
    os.remove("og/two.jpg")
    project(*SITE[:3], {**SITE[3], "seed": 1})
    before = contents()
    stale = json.loads(run("build", "--check", "--json", status=3).stdout)["stale"]
    names = [line.split(":")[0] for line in stale]
    assert names == ["og/two.jpg", "frames/00.png", "frames/01.png"]
    assert contents() == before


def test_shards_divide_the_work_and_together_equal_one_build(built_site):
    shares = []
    for shard in (1, 2, 3):
        run("build", project(*SITE, folder=shard), "--shard", f"{shard}/3")
        run("build", shard, "--shard", f"{shard}/3", "--check")
        shares.append(contents(str(shard)))
    names = [name for share in shares for name in share]
    assert {name for name in names if names.count(name) > 1} == {"posts.json", "shaderpress.json"}
    assert all(len(share) > 2 for share in shares)
    assert {**shares[0], **shares[1], **shares[2]} == contents(built_site)


def test_defaults_yield_to_an_asset_and_skip_commands_that_lack_them():
    assets = [
        POSTER,
        {"render": "riso", "output": "own.png", "palette": "zine", "set": {"cell": 4}},
        {"render": "riso", "output": "none.png", "colors": None, "set": {"zoom": None}},
    ]
    run("build", project(*assets, colors=["navy", "gold"], set={"zoom": 3}, live=True))
    assert colors_in(pixels("poster.png")) == {"#000080", "#ffd700"}
    for name, options in {"own": "--palette zine --set zoom=3 --set cell=4", "none": ""}.items():
        run(*typed({**POSTER, "output": f"{name}.png"}), *shlex.split(options), "--check")


def test_a_file_as_windows_and_other_programs_save_it_builds_the_same():
    run("build", project({"render": "riso", "output": "art/a.png", "cell-pixels": True}))
    asset = {"Render": "RISO", "output": ["art\\a.png"], "cell_pixels": True, "batch": None}
    defaults = {**SMALL, "size": [48, 32], "fps": "10"}
    document = {"$schema": "x", "assets": [{**asset, "name": "A"}], "defaults": defaults}
    Path("shaderpress.json").write_bytes(
        b"\xef\xbb\xbf" + json.dumps(document, indent="\t").replace("\n", "\r\n").encode()
    )
    run("build", "--check")


@pytest.mark.parametrize(
    "asset, expected",
    [
        ({"render": "rizo"}, "\"render\": unknown look 'rizo'; did you mean 'riso'?"),
        ({"render": "riso", "sise": "4x4"}, "unknown key 'sise'; did you mean 'size'?"),
        ({"render": "riso", "size": "big"}, "(riso to b.png): \"size\": 'big' is not a size"),
        ({"render": "riso", "set": {"zom": 1}}, '"set": '),
        ({"render": "riso", "output": "b.pgn"}, '"output": b.pgn: '),
        ({"render": "riso", "output": None}, 'needs an "output"'),
        ({"render": "riso", "output": "-"}, "not pipes"),
        ({"render": "riso", "output": "./poster.png"}, "assets[0] (riso to poster.png) and"),
        ({"render": "riso", "live": True}, "live has no meaning"),
        ({"render": "riso", "force": True}, "give it on the command line"),
        ({"render": "riso", "bundle": "riso"}, "make two assets"),
        ({"rendr": "riso"}, "unknown key 'rendr'"),
        ({"batch": "riso", "palettes": "lost.json"}, '"palettes": cannot read lost.json'),
        ({"bundle": "riso", "dark-colors": "nope"}, '"dark-colors": '),
        ({"render": "broken.glsl"}, '"render": broken.glsl:'),
        ({"bundle": "broken.glsl"}, '"bundle": broken.glsl:'),
        ({"render": "toy.glsl", "colors": "red,blue"}, '"set" instead of "colors"'),
        ({"render": "unset.frag"}, 'add "set": {"a": "X", "b": "X,Y"}'),
    ],
)
def test_a_mistake_names_its_asset_and_key_before_anything_is_written(asset, expected):
    toy("oops", "broken.glsl"), toy("uv.x")
    write("unset.frag", "uniform float a; uniform vec2 b; void main() { gl_FragColor.xy = a * b; }")
    project(POSTER, {"output": "b.png", **asset})
    before = contents()
    message = refused("build")
    assert "assets[1]" in message and expected in message
    assert contents() == before


@pytest.mark.parametrize(
    "document, expected",
    [
        ([], "expected an object"),
        ({"asets": []}, "did you mean 'assets'"),
        ({"assets": {}}, 'a list of "assets"'),
        ({"assets": [], "version": 2}, "project version 1"),
        ({"assets": [], "size": "4x4"}, 'inside "defaults"'),
        ({"assets": [], "defaults": {"colors": "nope"}}, 'defaults: "colors": '),
        ({"assets": [POSTER], "defaults": {"set": {"zom": 1}}}, '"set" (from the defaults)'),
        ({"assets": [{"bundle": "riso", "output": "a"}] * 2}, "would both write a"),
    ],
)
def test_a_mistake_in_the_outline(document, expected):
    assert expected in refused("build", write("site.json", document))


def test_a_sheet_cannot_take_the_place_of_a_bundles_preview():
    project(SITE[0], {**SITE[2], "sheet": "public/hero/index.html"})
    assert "would both write public/hero/index.html" in refused("build")
    assert not Path("public").exists()


def test_a_file_in_the_way_of_a_late_asset_stops_the_whole_build():
    project(POSTER, SITE[2], SITE[0])
    names = ["og/two.jpg", "og.html", "src/Hero.tsx", "public/hero/index.html", LOCK]
    for name in names:
        write(name, "mine")
    before = contents()
    message = refused("build")
    assert [name for name in names if f"{name} is in the way" not in message] == []
    assert contents() == before


def test_files_of_dropped_assets_are_reported_and_then_removed(site):
    project(POSTER)
    write("public/hero/mine.txt", "mine"), write("frames/07.png", "mine")
    wrote = set(made()) - {"posts.json", "public/hero/mine.txt", "frames/07.png"}
    stale = json.loads(run("build", "--check", "--json", status=3).stdout)["stale"]
    assert {line.split(":")[0] for line in stale} == wrote | {"poster.png"}
    assert set(report("build")["removed"]) == wrote
    assert set(made()) == {"poster.png", "posts.json", "public/hero/mine.txt", "frames/07.png"}
    run("build", "--check")


def test_dropped_files_stay_if_they_may_hold_the_users_work(site):
    for name in ("public/hero/hero.css", "src/Hero.tsx", "og.html", "public/404.mp4"):
        Path(name).write_bytes(b"mine" + Path(name).read_bytes())
    os.chmod("frames/01.png", 0o444)
    run("render", "plasma", "--size", "8x8", "-o", "og/one.jpg")
    toy("texture(iChannel0, uv).rgb")
    project({"render": "toy.glsl", "texture": {"iChannel0": "public/404.png"}, "output": "a.png"})
    kept = report("build", "--force")["kept"]
    assert set(made()) == {*kept, "a.png", "toy.glsl", "posts.json"} and len(kept) == 7
    run("build", "--check")


def test_a_file_that_is_still_named_by_another_path_stays():
    run("build", project({**POSTER, "output": "art/poster.png"}))
    os.symlink("art", "link")
    assert report("build", project({**POSTER, "output": "link/poster.png"}))["removed"] == []
    assert os.path.exists("art/poster.png")


def test_what_an_unfinished_build_wrote_is_remembered():
    too_small = {"render": "plasma", "output": "b.jpg", "max-size": 10}
    assert "assets[1]" in run("build", project(POSTER, too_small), status=1).stderr
    assert report("build", project())["removed"] == ["poster.png"]


def test_projects_in_one_folder_leave_each_others_files_alone():
    run("build", project(POSTER))
    assert report("build", write("other.json", {"assets": []}))["removed"] == []


def test_the_schema_agrees_with_the_program():
    jsonschema.validate({"version": 1, "defaults": {**SMALL, "live": True}, "assets": SITE}, SCHEMA)
    for wrong in ({"live": True}, {"force": True}, {"bundle": "riso"}, {"loop": "always"}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"assets": [{**POSTER, **wrong}]}, SCHEMA)


def test_any_damage_to_a_project_is_refused_by_name_or_accepted():
    chance = random.Random(19)
    values = [None, True, -1, 1e99, "", "x", "a.png", [], [[]], [None], {}, {"a": None}, "riso"]
    keys = [*SCHEMA["properties"]["defaults"]["properties"], "render", "batch", "bundle"]
    for _ in range(120):
        document = json.loads((ROOT / "tests/fuzz/seeds/project/site.json").read_text())
        damaged = chance.choice([document["defaults"], *document["assets"]])
        damaged[chance.choice(keys)] = chance.choice(values)
        command = [PROGRAM, "build", write("site.json", document), "--check"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode in (2, 3) and "CRITICAL" not in done.stderr, document
        assert done.returncode == 3 or "assets[" in done.stderr or "defaults" in done.stderr
    assert os.listdir() == ["site.json"]
