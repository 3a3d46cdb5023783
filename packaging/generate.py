"""Print a completion script or the presets' schema: generate.py DESCRIBE bash|zsh|fish|schema"""

import json
import subprocess
import sys
from pathlib import Path
from shlex import quote
from string import Template
from typing import Any

Table = dict[str, Any]


class Slots(Template):
    delimiter = "@@"


def fill(name: str, **values: str) -> str:
    return Slots(Path(__file__).with_name(name).read_text()).substitute(values)


def words_for(option: Table, tables: Table) -> str:
    return " ".join(tables["palettes"] if option["name"].endswith("palette") else option["choices"])


def takes_path(option: Table) -> bool:
    return str(option["value"]).endswith(("FILE", "DIR")) and "=" not in option["value"]


def spellings(option: Table) -> list[str]:
    return [f"--{option['name']}"] + ([f"-{option['letter']}"] if option["letter"] else [])


def bash(tables: Table) -> str:
    values = {}
    flags = []
    for command in tables["commands"]:
        names = " ".join(f"--{option['name']}" for option in command["options"])
        looks = " ".join(tables["looks"] if command["takes_look"] else [])
        flags.append(f"    {command['name']}) options='{names} --help' looks='{looks}' ;;")
        for option in filter(lambda option: option["value"], command["options"]):
            offer = "offer_files" if takes_path(option) else "offer"
            action = f"_shaderpress_{offer} {quote(words_for(option, tables))}; "
            values[option["name"]] = f"    {'|'.join(spellings(option))}) {action}return ;;"
    return fill(
        "completion.bash.in",
        commands=" ".join(command["name"] for command in tables["commands"]),
        command_cases="\n".join(flags),
        value_cases="\n".join(values.values()),
    )


def zsh_specs(option: Table, tables: Table) -> list[str]:
    words = words_for(option, tables)
    action = f"({words})" if words else " "
    if takes_path(option):
        action = f"{{compadd {words}; _files}}" if words else "_files"
    value = f":{option['value']}:{action}" if option["value"] else ""
    repeats = "*" if option["repeats"] else ""
    return [f"{repeats}{name}[{option['help']}]{value}" for name in spellings(option)]


def zsh(tables: Table) -> str:
    look = f"1:look:{{compadd {' '.join(tables['looks'])}; _files}}"
    cases = []
    for command in tables["commands"]:
        specs = [spec for option in command["options"] for spec in zsh_specs(option, tables)]
        specs += [look] if command["takes_look"] else []
        cases.append(f"{command['name']}) _arguments {' '.join(map(quote, specs))} ;;")
    commands = (quote(f"{command['name']}:{command['help']}") for command in tables["commands"])
    return fill("completion.zsh.in", commands=" ".join(commands), cases="\n".join(cases))


def fish(tables: Table) -> str:
    lines = []
    for command in tables["commands"]:
        lines.append(["-n", "__fish_use_subcommand", "-fa", command["name"], "-d", command["help"]])
        within = ["-n", f"__fish_seen_subcommand_from {command['name']}"]
        lines.append(
            within + (["-a", " ".join(tables["looks"])] if command["takes_look"] else ["-f"])
        )
        for option in command["options"]:
            line = [*within, "-l", option["name"], "-d", option["help"]]
            line += ["-s", option["letter"]] if option["letter"] else []
            if option["value"]:
                line += ["-ra" if takes_path(option) else "-xa", words_for(option, tables)]
            lines.append(line)
    return "".join(f"complete -c shaderpress {' '.join(map(quote, line))}\n" for line in lines)


def option_schema(option: Table) -> Table:
    if not option["value"]:
        return {"type": "boolean"}
    if option["choices"]:
        return {"enum": option["choices"]}
    if option["value"].startswith("NAME="):
        value = {"type": ["string", "number", "boolean", "array"]}
        return {"type": "object", "additionalProperties": value}
    return {"type": ["string", "number", "array"]}


def schema(tables: Table) -> str:
    document = json.loads(Path(__file__).with_name("preset.schema.json.in").read_text())
    properties = document["properties"]
    properties["version"]["const"] = tables["preset_version"]
    properties["extends"]["examples"] = tables["looks"]
    for option in tables["preset_options"]:
        properties[option["name"]] = {"description": option["help"], **option_schema(option)}
    properties["palette"]["examples"] = tables["palettes"]
    return json.dumps(document, indent=2) + "\n"


if __name__ == "__main__":
    write = {"bash": bash, "zsh": zsh, "fish": fish, "schema": schema}[sys.argv[2]]
    print(write(json.loads(subprocess.check_output([Path(sys.argv[1]).absolute()]))), end="")
