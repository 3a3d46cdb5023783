"""Every row of the option table either makes files stale, or changes nothing in them."""

import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import PROGRAM, contents, run, toy, write

TABLES = json.loads(subprocess.check_output(Path(PROGRAM).parents[1] / "packaging/describe"))
# Each option is tried with the first command that takes it.
OPTIONS = {
    option["name"]: {**option, "command": command["name"]}
    for command in reversed(TABLES["commands"])
    for option in command["options"]
}
# A value that is no option's default, for each name that --help gives a value.
SAMPLES = {
    "A,B,C": "red,blue",
    "BYTES": "1MB",
    "COLOR": "teal",
    "CSS": ".night",
    "D": "0.4",
    "DIR": "other",
    "F": "20",
    "I/N": "1/1",
    "MACRO": "TINT=0.5",
    "MS": "50",
    "N": "2",
    "NAME=FILE": "iChannel0=other.png",
    "NAME=VALUE": "zoom=3",
    "NAME|FILE": "moss",
    "PALETTES": "moss",
    "PATH": "orbit",
    "SECONDS": "0.1",
    "T": "1",
    "TEXT": "Hello",
    "URL": "/elsewhere/",
    "WxH": "48x64",
    "X": "2",
    "X,Y,W,H": "1,2,30,20",
}
# Options that mean nothing without another.
NEEDS = {
    "dark-selector": ["--dark-colors", "black,navy"],
    "dark-text-color": ["--dark-colors", "black,navy"],
    "match": ["--dither", "ign", "--palette", "zine"],
    "font": ["--title", "Hello"],
    "text-box": ["--text-color", "white"],
    "sort-colors": ["--colors", "white,black"],
}
FOR_SHADERS = {"match", "define", "include", "texture", "vertex", "alpha-mode"}
# These say which files to make, or whether to make any.
CHOOSE_FILES = {"output", "format", "palettes", "vary-seed", "sheet", "component", "check"}
# These say where a preset comes from.
CHOOSE_FILES |= {"canvas", "browser"}


def arguments_for(option):
    if option["name"] == "vertex":
        value = write("own.vert", "void main() { gl_Position = vec4(position, 1.); }")
    elif option["name"] == "logo":
        Image.new("RGB", (2, 2), "red").save(value := "logo.png")
    elif option["name"] == "font":
        value = "DejaVu Sans"
    elif option["choices"]:
        value = option["choices"][0 if option["name"] == "device" else -1]
    elif option["name"] == "time-limit":
        value = "99"
    else:
        value = option["value"] and SAMPLES[option["value"]]
    return ["--" + option["name"], *filter(None, [value])]


def job_for(option):
    job = [option["command"], "riso", "--size", "64x36", "--duration", 0.2, "--fps", 10]
    if option["name"] in FOR_SHADERS:
        for name, color in (("first", "red"), ("other", "blue")):
            Image.new("RGB", (2, 2), color).save(f"{name}.png")
            write(f"{name}/tint.glsl", f"// {color}\nconst float tint = {len(color)}.;\n")
        shader = Path(toy("texture(iChannel0, uv).rgb * tint")).read_text()
        job[1] = write("toy.glsl", "#include <tint.glsl>\n" + shader)
        job += ["--texture", "iChannel0=first.png"]
    outputs = {"bundle": ["-o", "out", "--dpr", 1], "render": ["-o", "out/a.webm"]}
    return job + outputs[option["command"]] + NEEDS.get(option["name"], [])


@pytest.mark.parametrize("name", sorted(OPTIONS.keys() - CHOOSE_FILES))
def test_an_option_makes_files_stale_unless_it_leaves_them_alone(name):
    option = OPTIONS[name]
    job, change = job_for(option), arguments_for(option)
    folders = ["-I", "first"] if name in FOR_SHADERS else []
    run(*job, *folders)
    if option["affects_files"]:
        run(*job, *change, *folders, "--check", status=3)
    else:
        before = contents("out")
        run(*job, *change, "--force")
        assert contents("out") == before
