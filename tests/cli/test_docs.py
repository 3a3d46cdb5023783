"""The manual, the README's commands and the completions against the program."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM, ROOT, contents, run, toy

GENERATED = Path(PROGRAM).parents[1] / "packaging"
README = (ROOT / "README.md").read_text()
SHELL = "".join(re.findall(r"```sh\n(.*?)```", README, re.DOTALL))
COMMANDS = re.findall(r"^(?:scripts/run|shaderpress) (.*?)(?: +#.*)?$", SHELL, re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_readme_commands_work(command):
    toy("uv, .5 + .5 * sin(t)", "my.frag")
    # Later options win: the same commands, made small.
    small = " --size 160x90 --duration 0.4" if " -o " in command else ""
    done = subprocess.run(
        f'"$0" {command}{small}',
        shell=True,
        capture_output=True,
        text=True,
        executable="bash",
        env={**os.environ, "BASH_ARGV0": PROGRAM},
    )
    assert done.returncode == 0, done.stderr
    assert len(contents()) > 1 or done.stdout


def test_the_man_page_has_every_option():
    manual = (ROOT / "man/shaderpress.1.scd").read_text()
    commands = re.findall(r"^  shaderpress (\w+)", run("--help").stdout, re.MULTILINE)
    options = {
        found for name in commands for found in re.findall(r"--[a-z-]+", run(name, "-h").stdout)
    }
    assert len(options) > 30
    assert [option for option in options if f"*{option}*" not in manual] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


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
