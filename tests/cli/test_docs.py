"""The manual, its commands and the completions against the program."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import PROGRAM, ROOT, run, toy, write

GENERATED = Path(PROGRAM).parents[1] / "packaging"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    shell = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL))
    return re.findall(r"^(?:scripts/run|shaderpress) ([^|\n]*)", shell, re.MULTILINE)


@pytest.mark.parametrize("page", filter(commands_in, PAGES), ids=lambda page: page.name)
def test_the_commands_of_a_page_work_in_order(page):
    write("theme.css", ":root { --ink: navy; --paper: ivory }")
    Image.new("RGB", (8, 8), "teal").save("photo.jpg")
    write("logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"/>')
    write("posts.json", [{"slug": "a", "title": "A", "author": {"name": "B"}}])
    for project in re.findall(r'```json\n([^`]*"assets"[^`]*)```', page.read_text()):
        small = {"size": "320x180", "duration": 0.4, "dpr": 1}
        assets = [{**asset, **small} for asset in json.loads(project)["assets"]]
        write("shaderpress.json", {**json.loads(project), "assets": assets})
    for command in commands_in(page):
        head = "uniform float uSpeed; uniform vec3 uTint;\n"
        color = "uTint * sin(t * uSpeed)" if "uTint" in command else "texture(iChannel0, uv).rgb"
        write("my.frag", head + Path(toy(color)).read_text())
        # Later options win: the same commands, made small.
        small = " --size 96x54 --duration 0.4" if " -o " in command else ""
        done = run(*shlex.split(command + small), text=False)
        assert done.stdout or "--check" in command or b"Done in" in done.stderr, command


def test_the_man_page_has_every_option():
    manual = (ROOT / "man/shaderpress.1.scd").read_text()
    commands = re.findall(r"^  shaderpress (\w+)", run("--help").stdout, re.MULTILINE)
    options = {
        found for name in commands for found in re.findall(r"--[a-z-]+", run(name, "-h").stdout)
    }
    assert len(options) > 30
    assert [option for option in options if f"*{option}*" not in manual] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors_in(target), (page, path, anchor)


@pytest.mark.parametrize(
    "typed, expected",
    [
        ("ren", "render"),
        ("render pla", "plasma"),
        ("batch riso --vary", "--vary-seed"),
        ("render riso --loop pi", "pingpong"),
    ],
)
def test_completions(typed, expected):
    bash = (
        f"source '{GENERATED}/shaderpress'; COMP_WORDS=(shaderpress {typed});"
        'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _shaderpress; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.check_output(["bash", "-c", bash], text=True).split() == [expected]
    fish = f"source '{GENERATED}/shaderpress.fish'; complete -C 'shaderpress {typed}'"
    assert subprocess.check_output(["fish", "-Nc", fish], text=True).split()[0] == expected
    zsh = (
        f"zmodload zsh/zpty; zpty shell zsh -f; zpty -w shell \"fpath=('{GENERATED}' \\$fpath);"
        f" autoload compinit; compinit -uD\"; zpty -w shell $'shaderpress {typed}\\t';"
        f" zpty -r shell seen '*{expected}*'"
    )
    subprocess.run(["zsh", "-fc", zsh], check=True, timeout=60)
