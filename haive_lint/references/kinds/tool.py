"""A tool or a package manager that a note has its reader run, as in `npx jest`, `yarn` or `swift build`."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Match,
    Missing,
    contrary,
    possible,
    proof,
    proofs,
)
from haive_lint.references.kinds.shared import (
    manifests_building,
    manifests_with,
)
from haive_lint.symbols.names import has_word
from haive_lint.symbols.projects import may_run_tools
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import parts_of
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.syntax.shell import commands_in
from haive_lint.trees.tree import Tree

_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
# A program, and the files of which one shows that a project uses it.
_SIGNS = {
    "npm": ("package-lock.json", "npm-shrinkwrap.json"),
    "yarn": ("yarn.lock",),
    "pnpm": ("pnpm-lock.yaml", "pnpm-workspace.yaml"),
    "bun": ("bun.lock", "bun.lockb", "bunfig.toml"),
    "deno": ("deno.json", "deno.jsonc", "deno.lock"),
    "poetry": ("poetry.lock",),
    "pipenv": ("Pipfile",),
    "pdm": ("pdm.lock",),
    "uv": ("uv.lock",),
    "cargo": ("Cargo.toml",),
    "go": ("go.mod",),
    "swift": ("Package.swift",),
    "mvn": ("pom.xml",),
    "gradle": ("build.gradle", "build.gradle.kts"),
    "bundle": ("Gemfile",),
    "mix": ("mix.exs",),
    "composer": ("composer.json",),
    "pre-commit": (".pre-commit-config.yaml", ".pre-commit-config.yml"),
    "docker-compose": _COMPOSE_FILES,
    "docker compose": _COMPOSE_FILES,
    "git submodule": (".gitmodules",),
}
# These run any project's scripts, so they are wrong only where another has taken their place.
_RIVALS = (("npm", "yarn", "pnpm", "bun", "deno"), ("poetry", "pipenv", "pdm", "uv"))
_LAUNCHERS = ("npx", "bunx", "pnpx", "pnpm exec", "uv run", "poetry run", "python -m", "python3 -m")
_PROGRAM = regex(r"[a-z]++(?:-[a-z]++)*+")
_ELSEWHERE = {"-g", "--global", "global", "publish", "view", "version", "pack", "login", "tool", "dlx", "-f"}

Role = Literal["sign", "rival", "a command", "a dependency"]


class Tool(NamedTuple):
    name: str
    base: str


def find(prose: Prose) -> Iterator[Reference]:
    """Only the first use of each, since a tool that is gone is one finding."""
    first: dict[str, Value] = {}
    for command in commands_in(prose):
        words = [word.text for word in command.words]
        skipped = next((len(each.split()) for each in _LAUNCHERS if words[: len(each.split())] == each.split()), 0)
        is_use = len(words) > 1 and _ELSEWHERE.isdisjoint(words)
        program = Value(" ".join(words[:2]), Span(command.words[0].span.start, command.words[:2][-1].span.end))
        if program.text not in _SIGNS:
            program = command.words[0]
        launched = command.words[skipped : skipped + 1] if skipped else []
        for word in (program, *launched) if is_use else ():
            if word.text not in first or word.span < first[word.text].span:
                first[word.text] = word
    for name, word in first.items():
        # Where several package managers stand together, the reader is given a choice.
        around = prose.text[max(word.span.start - REACH, 0) : word.span.end + REACH]
        if (name in _SIGNS or _PROGRAM.fullmatch(name)) and not any(
            has_word(around, each) for each in _rivals_of(name)
        ):
            yield Reference("tool", word)


def query(reference: Reference, note: Note, path: str) -> Tool | None:
    # A skill's package manager may be any project's.
    is_general = note.skill_folder is not None and _rivals_of(reference.value.text)
    return None if is_general else Tool(reference.value.text, note.base)


def lookup(tool: Tool, tree: Tree) -> Iterator[Match[Role]]:
    name, rivals = tool.name, _rivals_of(tool.name)
    if name in _SIGNS:
        for path in _signs_of(name, tree):
            # A nested project's package manager says nothing of the whole.
            is_meant = not rivals or posixpath.dirname(path) in ("", tool.base.rstrip("/"))
            yield proof(path, "sign") if is_meant and not is_peripheral(path) else possible(path)
        for path in (path for rival in rivals for path in _signs_of(rival, tree)):
            yield contrary(path, "rival")
        tree.ignore_files()
        if not rivals:
            yield MISSING
        return
    # A tool may be installed some other way, and then a script or a workflow still runs it.
    yield from map(possible, tree.holders(may_run_tools, *parts_of(name)))
    for path in manifests_building(name, tree):
        yield proof(path, "a command")
    for path in manifests_with(name, tree):
        yield proof(path, "a dependency")
    yield MISSING


def describe(
    claim: Claim[Tool], then: Sequence[Match[Role]], now: Sequence[Match[Role]], context: Context
) -> Missing | None:
    name, first = claim.query.name, min(proofs(then), key=lambda match: match.path.count("/"))
    if first.value == "sign":
        is_replaced = not _rivals_of(name) or any(_replaces(match, first.path, then) for match in now)
        # A file that git now ignores may still be made and used.
        if not is_replaced or context.snapshot.is_ignored(first.path):
            return None
        return Missing(f"this project no longer uses `{name}`: {first.path} is gone", (first.path,))
    return Missing(f"`{name}` is no longer {first.value} in {first.path}, or in any other manifest", (first.path,))


def _replaces(match: Match[Role], lost: str, then: Sequence[Match[Role]]) -> bool:
    """A lock file is for its own folder. A new one further up may be that of a workspace which has taken it in."""
    folder = posixpath.dirname(match.path)
    is_new_above = lost.startswith(f"{folder}/" if folder else "") and all(each.path != match.path for each in then)
    return match.value == "rival" and (folder == posixpath.dirname(lost) or is_new_above)


def _signs_of(tool: str, tree: Tree) -> Iterator[str]:
    """git reads only the `.gitmodules` at the top. Any other came with code that was copied in."""
    return (path for name in _SIGNS[tool] for path in tree.ending_in(name) if not path.endswith("/.gitmodules"))


def _rivals_of(tool: str) -> list[str]:
    return [rival for each in _RIVALS if tool in each for rival in each if rival != tool]


KIND = Kind(names=("tool",), find=find, query=query, lookup=lookup, describe=describe, joining="_-/")
