"""The commands, flags, rules, JSON keys, hooks and Action inputs that the installed haive-lint has.

Run as a script, it prints them. A release's `surface.json` holds those that its manual shows.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

JSON_COMMANDS = (
    "check",
    "report",
    "graph",
    "search round",
    "brief --task round --files src/tax.py",
)


def run(*arguments, folder=None):
    command = [sys.executable, "-P", "-m", "haive_lint", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def command_line():
    """Each command, each of its flags, and each choice that a flag takes."""
    for command in re.findall(r"(?m)^    (\w[\w-]*) ", run("--help")):
        yield command
        for flag, choices in re.findall(r"(?m)^  (--[\w-]+)(?: \{(.*)\})?", run(command, "--help")):
            yield f"{command} {flag}"
            yield from (f"{command} {flag} {choice}" for choice in choices.split(",") if choice)


def json_keys(folder):
    def keys(data, path):
        if isinstance(data, list):
            for item in data:
                yield from keys(item, path)
        elif isinstance(data, dict):
            for key, value in data.items():
                yield f"{path}.{key}"
                yield from keys(value, f"{path}.{key}")

    for command in JSON_COMMANDS:
        output = run(*command.split(), "--format=json", "--now=2026-09-01", folder=folder)
        yield from keys(json.loads(output), command.split()[0])


def surface(project, sample):
    """`project` is haive-lint's own folder, and `sample` a repository with a finding of each shape."""
    load = YAML(typ="safe").load
    action = load(project / "action.yml")
    parts = {
        "command line": command_line(),
        "rules": (rule["name"] for rule in json.loads(run("rules", "--format=json"))["rules"]),
        "json": json_keys(sample),
        "hooks": (hook["id"] for hook in load(project / ".pre-commit-hooks.yaml")),
        "action": (f"{side}.{name}" for side in ("inputs", "outputs") for name in action[side]),
    }
    return {part: sorted(set(names)) for part, names in parts.items()}


if __name__ == "__main__":
    print(json.dumps(surface(*map(Path, sys.argv[1:])), indent=0))
