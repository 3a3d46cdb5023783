"""Print a file that follows from the program's tables: generate.py DESCRIBE KIND"""

import json
import subprocess
import sys
from pathlib import Path
from shlex import quote
from string import Template
from typing import Any

Table = dict[str, Any]

REMARKS = ["$schema", "$comment", "name", "description"]


class Slots(Template):
    delimiter = "@@"


def fill(name: str, **values: str) -> str:
    return Slots(Path(__file__).with_name(name).read_text()).substitute(values)


def words_for(option: Table, tables: Table) -> str:
    return " ".join(tables["palettes"] if option["name"].endswith("palette") else option["choices"])


def takes_path(option: Table) -> bool:
    return option["takes_path"] and "=" not in option["value"]


def spellings(option: Table) -> list[str]:
    return [f"--{option['name']}"] + ([f"-{option['letter']}"] if option["letter"] else [])


def bash(tables: Table) -> str:
    values = {}
    flags = []
    for command in tables["commands"]:
        names = " ".join(f"--{option['name']}" for option in command["options"])
        looks = " ".join(tables["looks"] if command["takes_look"] else [])
        files = "yes" if command["takes_look"] or command["takes_file"] else ""
        flags.append(
            f"    {command['name']}) options='{names} --help' looks='{looks}' files={files} ;;"
        )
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
        specs += ["1:file:_files"] if command["takes_file"] else []
        cases.append(f"{command['name']}) _arguments {' '.join(map(quote, specs))} ;;")
    commands = (quote(f"{command['name']}:{command['help']}") for command in tables["commands"])
    return fill("completion.zsh.in", commands=" ".join(commands), cases="\n".join(cases))


def fish(tables: Table) -> str:
    lines = []
    for command in tables["commands"]:
        lines.append(["-n", "__fish_use_subcommand", "-fa", command["name"], "-d", command["help"]])
        within = ["-n", f"__fish_seen_subcommand_from {command['name']}"]
        if command["takes_look"]:
            lines.append([*within, "-a", " ".join(tables["looks"])])
        elif not command["takes_file"]:
            lines.append([*within, "-f"])
        for option in command["options"]:
            line = [*within, "-l", option["name"], "-d", option["help"]]
            line += ["-s", option["letter"]] if option["letter"] else []
            if option["value"]:
                line += ["-ra" if takes_path(option) else "-xa", words_for(option, tables)]
            lines.append(line)
    return "".join(f"complete -c shaderpress {' '.join(map(quote, line))}\n" for line in lines)


def value_schema(option: Table) -> Table:
    if not option["value"]:
        return {"type": ["boolean", "null"]}
    if option["choices"]:
        return {"enum": [*option["choices"], None]}
    if option["value"].startswith("NAME="):
        value = {"type": ["string", "number", "boolean", "array"]}
        return {"type": ["object", "null"], "additionalProperties": value}
    return {"type": ["string", "number", "array", "null"]}


def keys_for(options: list[Table], tables: Table) -> Table:
    keys: Table = {key: {"type": "string"} for key in REMARKS}
    for option in options:
        keys[option["name"]] = {"description": option["help"], **value_schema(option)}
        if option["name"].endswith("palette"):
            keys[option["name"]]["examples"] = tables["palettes"]
    return keys


def preset_schema(tables: Table) -> str:
    document = json.loads(fill("preset.schema.json.in"))
    properties = document["properties"]
    properties["version"]["const"] = tables["preset_version"]
    properties["extends"]["examples"] = tables["looks"]
    properties.update(keys_for(tables["preset_options"], tables))
    return json.dumps(document, indent=2) + "\n"


def project_schema(tables: Table) -> str:
    document = json.loads(fill("project.schema.json.in"))
    properties = document["properties"]
    properties.update(keys_for([], tables))
    properties["version"]["const"] = tables["project_version"]
    commands = {command["name"]: command for command in tables["commands"]}
    defaults: Table = {}
    for asset in properties["assets"]["items"]["anyOf"]:
        command = commands[asset["required"][0]]
        own = [one for one in command["options"] if one not in commands["build"]["options"]]
        keys = keys_for(own, tables)
        defaults.update(keys)
        look = {"type": "string", "description": command["help"], "examples": tables["looks"]}
        asset.update(properties={command["name"]: look, **keys}, additionalProperties=False)
    properties["defaults"].update(type="object", properties=defaults, additionalProperties=False)
    return json.dumps(document, indent=2) + "\n"


def value_kind(option: Table) -> str:
    if not option["takes_path"]:
        return "text"
    return "named-path" if "=" in option["value"] else "path"


def value_kinds(tables: Table) -> str:
    """What each option takes, so that the npm package's launcher can tell paths from other text."""
    options = [one for command in tables["commands"] for one in command["options"] if one["value"]]
    return json.dumps({name: value_kind(one) for one in options for name in spellings(one)}) + "\n"


WRITERS = {
    write.__name__: write for write in (bash, zsh, fish, preset_schema, project_schema, value_kinds)
}

if __name__ == "__main__":
    described = subprocess.check_output([Path(sys.argv[1]).absolute()])
    print(WRITERS[sys.argv[2]](json.loads(described)), end="")
