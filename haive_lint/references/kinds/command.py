"""Package scripts, make targets, just recipes and tasks."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.patterns import joined, last_name
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.model.wording import nearest
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Loss,
    Match,
    Missing,
    Respelling,
    contrary,
    in_place,
    possible,
    proofs,
)
from haive_lint.references.verdict.blame import breaking_commit
from haive_lint.repo.commits import Commit
from haive_lint.symbols.manifests import UNREADABLE, Manifest, is_runner_file, read_manifest, runner_of
from haive_lint.symbols.names import has_word
from haive_lint.symbols.roles import change_of_name
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.runners import RUNNERS, RunDetails, run_by
from haive_lint.syntax.sentences import REACH, sentence_around
from haive_lint.syntax.shell import commands_in
from haive_lint.syntax.stated_folders import stated_folders
from haive_lint.tracking.trail import Candidate, Place, Trail
from haive_lint.trees.tree import Tree

_NOUNS = {"script": "script", "make": "target", "just": "recipe", "task": "task", "mise": "task"}
_MOST_WORDS_BEFORE = 8
_BUN_ENDINGS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
_CODE_SPAN, _FOLDER = regex("`[^`]*+`"), regex(r"`((?:[\w@.-]++/)*[\w@.-]++)/`")

Reach = Literal["nearest", "near", "elsewhere", "lacks it", "unreadable"]
"""How a file stands to a command: it is the first that the command reads, a later one, or one that it does not read."""


class Command(NamedTuple):
    runner: str
    name: str
    folders: tuple[str, ...]
    """Where its manifest may be, nearest first."""
    details: RunDetails


def find(prose: Prose) -> Iterator[Reference]:
    text = prose.text
    for each in (reference for command in commands_in(prose) for reference in run_by(command)):
        span, details = each.value.span, as_record(RunDetails, each.details)
        if prose.in_code_block(span.start):
            # In a block of commands, the other lines are no part of its sentence.
            said = text[line_start(text, span.start) : line_end(text, span.end)]
        else:
            said = _CODE_SPAN.sub(lambda code: "" if " " in code[0] else code[0], " ".join(sentence_around(text, span)))
        folders = (*_FOLDER.findall(said), *stated_folders(prose, span.start))
        sentence = tuple(sorted(set(re.findall(r"[\w-]++", said.lower())) - {each.value.text}))
        yield replace(each, details=details._replace(stated_folders=folders, sentence=sentence))


def query(reference: Reference, note: Note, path: str) -> Command:
    """Package managers look upwards for a manifest, and a nested file often gives the root's commands."""
    details = as_record(RunDetails, reference.details)
    below = (reference.folder,) if reference.folder else (*details.stated_folders, "")
    folders = [joined(start, folder) for folder in below for start in (note.base, "")]
    folder = note.base.rstrip("/")
    while folder and not reference.folder:
        folders.append(folder := posixpath.dirname(folder))
    nearest_first = tuple(dict.fromkeys("" if folder == "." else folder for folder in folders))
    return Command(reference.kind, reference.value.text, nearest_first, details)


def lookup(command: Command, tree: Tree) -> Iterator[Match[Reach]]:
    name, details = command.name, command.details
    paths, by_folder = _files_for(command.runner, details.program == "deno", tree.files_where(is_runner_file))
    near = _in_reach(command, paths, by_folder, tree)
    # `pnpm jest` runs a dependency's program if no script has that name. npm and `pnpm run` do not.
    runs_binaries = details.program not in ("npm", "deno") and (details.program, details.operands_before) != (
        "pnpm",
        ("run",),
    )
    seen = set()
    for rank, first in enumerate(near):
        for path, manifest in _files_read(first, command, paths, tree):
            seen.add(path)
            if not manifest.with_parameters.isdisjoint(details.operands_before):
                return
            if manifest == UNREADABLE:
                yield contrary(path, "unreadable")
            elif name in manifest.commands:
                # A file further up may stand in for the nearest only if it always did.
                yield Match(path, agrees=not rank, proves=True, value="near" if rank else "nearest")
            elif (
                manifest.may_run(name)
                or (runs_binaries and name in manifest.binaries)
                or _runs_without_an_entry(command, path, manifest, tree)
            ):
                yield possible(path)
            else:
                yield contrary(path, "lacks it")
    for path in (path for path in paths if path not in seen):
        if (manifest := _read(path, command.runner, tree)).may_run(name):
            # With no file near, the command may simply be meant for the folder that has one.
            is_meant = not near or last_name(posixpath.dirname(path)).lower() in details.sentence
            is_meant = is_meant or _is_global_script(command, paths, tree)
            yield Match(path, agrees=is_meant, proves=name in manifest.commands, value="elsewhere")
    yield MISSING


def describe(
    claim: Claim[Command], then: Sequence[Match[Reach]], now: Sequence[Match[Reach]], context: Context
) -> Missing | Skip | None:
    name, first, today = claim.query.name, proofs(then)[0], {match.path: match.value for match in now}
    running = [path for path, reach in today.items() if reach == "near"]
    if not running and (unreadable := [path for path, reach in today.items() if reach == "unreadable"]):
        return Skip(name, f"{unreadable[0]} can't be parsed")
    if first.value == "elsewhere" and (running or "elsewhere" in today.values()):
        return None
    # If it runs from a file that did not have it then, it has moved there.
    ran = {match.path for match in proofs(then)} - {first.path}
    if running and (not ran.issuperset(running) or first.path not in today):
        return None
    noun = "task" if _is_deno_config(first.path) else _NOUNS[claim.query.runner]
    return Missing(f"`{name}` is no longer a {noun} in {first.path}", (first.path,))


def follow(loss: Loss[Command], context: Context) -> Trail:
    """Follow renames until the name is one that the file has today, or is gone."""
    assert loss.origin
    history, path, written = context.history, loss.missing.paths[0], loss.value.text

    def own_commands_at(commit: Commit) -> dict[str, str]:
        return (history.fact(read_manifest, path, history.blob(commit, path), loss.query.runner) or Manifest()).commands

    # A module's file has its names without the prefix, such as `db::`, by which the note reaches them.
    prefixes = ("", *(written[: colon.end()] for colon in re.finditer(":", written)))
    known = own_commands_at(loss.origin.commit)
    prefix = next((each for each in prefixes if written.removeprefix(each) in known), "")

    def commands_at(commit: Commit) -> dict[str, str]:
        return {prefix + name: command for name, command in own_commands_at(commit).items()}

    def dropping(name: str, since: Commit) -> Commit | None:
        return breaking_commit(since, [path], lambda commit: name not in commands_at(commit), history)

    name, certain = written, True
    breaking = commit = dropping(name, loss.origin.commit)
    while commit and name:
        name, is_same = _renamed(name, commands_at(history.graph.by_id[commit.parents[0]]), commands_at(commit))
        certain &= is_same
        commit = dropping(name, commit) if name and name not in commands_at(history.head) else None
    if breaking is None:
        return Trail()
    if name not in commands_at(history.head):
        return Trail((), breaking, Candidate(Place(path), (f"removed in {breaking.label}",), deleted_by=breaking))
    likeness = "same command" if certain else "a like name, but another command"
    renamed = Candidate(Place(path, name), (f"renamed to `{name}` in {breaking.label} ({likeness})",))
    return Trail((renamed.doubted(change_of_name(written, name) if certain else "it runs something else"),), breaking)


def respell(loss: Loss[Command], place: Place, context: Context) -> Respelling:
    text = context.text(loss.note.path).lower()
    others = (posixpath.dirname(match.path) for match in lookup(loss.query, context.tree) if match.proves)
    is_ambiguous = any(folder and has_word(text, last_name(folder).lower()) for folder in others)
    doubt = "it still runs in another folder that the note speaks of" if is_ambiguous else ""
    respelling = in_place(loss, place.symbol, doubt)
    # Without `run`, a package manager takes the name of one of its own commands for that command.
    if all(respelling.edits) and loss.query.runner == "script" and not loss.query.details.operands_before:
        edit = Edit(loss.note.path, loss.value.span, f"run {place.symbol}")
        return replace(respelling, title=f"write `{edit.text}`", edits=[edit])
    return respelling


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    before = text[max(span.start - REACH, 0) : span.start].rpartition("`")[2].split()[-_MOST_WORDS_BEFORE:]
    return any(RUNNERS.get(word) == reference.kind for word in before)


def _read(path: str, runner: str, tree: Tree) -> Manifest:
    return tree.fact(read_manifest, path, runner) or UNREADABLE


@lru_cache(maxsize=32)
def _files_for(runner: str, is_deno: bool, files: tuple[str, ...]) -> tuple[list[str], dict[str, list[str]]]:
    """Return the files that a runner reads, and the same by folder. A monorepo asks for them in every package."""
    paths = [path for path in files if runner_of(path) == runner and (is_deno or not _is_deno_config(path))]
    by_folder: dict[str, list[str]] = {}
    for path in paths:
        by_folder.setdefault(posixpath.dirname(path), []).append(path)
    return paths, by_folder


def _in_reach(command: Command, paths: list[str], by_folder: dict[str, list[str]], tree: Tree) -> list[str]:
    """Return the files that a command may read where its note stands, nearest first."""
    if command.details.at_root:
        above = _upwards(command.folders[0])
        root = next((folder for folder in above if tree.exists(joined(folder, "pnpm-workspace.yaml"))), "")
        return by_folder.get(root, [])
    if not (wanted := command.details.package.removeprefix("./")):
        return [path for folder in command.folders for path in by_folder.get(folder, ())]
    packages = ((path, _read(path, command.runner, tree).package) for path in paths)
    return [path for path, name in packages if wanted in (name, name.rpartition("/")[2], posixpath.dirname(path))]


def _files_read(first: str, command: Command, paths: list[str], tree: Tree) -> Iterator[tuple[str, Manifest]]:
    """Yield a file, what it takes in, and the files above it on which it falls back."""
    yield from _with_modules(first, "", command, paths, tree)
    if _read(first, command.runner, tree).falls_back:
        folders = _upwards(posixpath.dirname(first))[1:]
        above = [[path for path in paths if posixpath.dirname(path) == folder] for folder in folders]
        for path in next(filter(None, above), ()):
            yield from _files_read(path, command, paths, tree)


def _with_modules(
    first: str, prefix: str, command: Command, paths: list[str], tree: Tree
) -> Iterator[tuple[str, Manifest]]:
    """Yield each file that may hold a command, with its names as they are written behind a module's prefix."""
    for path, manifest in _with_includes(first, command.runner, paths, tree):
        patterns = [prefix + pattern for pattern in manifest.patterns]
        for module, places in manifest.modules.items():
            if command.name.startswith(prefix + module):
                globs = (joined(posixpath.dirname(path), place) for place in places)
                files = (file for glob in globs if tree.kind(glob) != "folder" for file in tree.files(glob))
                if file := next(files, None):
                    yield from _with_modules(file, prefix + module, command, paths, tree)
                else:
                    # It may be remote, or spelt with a variable.
                    patterns.append(f"{prefix}{module}*")
        commands = {prefix + name: each for name, each in manifest.commands.items()}
        with_parameters = frozenset(prefix + name for name in manifest.with_parameters)
        yield (
            path,
            manifest._replace(commands=commands, patterns=tuple(patterns), with_parameters=with_parameters, modules={}),
        )


def _with_includes(path: str, runner: str, paths: list[str], tree: Tree) -> Iterator[tuple[str, Manifest]]:
    """Includes nest, and may be spelt with variables, so a file that has any may take in any part of a file."""
    yield path, (manifest := _read(path, runner, tree))
    globs = [joined(posixpath.dirname(path), each) for each in manifest.includes]
    named = [file for glob in globs if glob.strip("*/") for file in tree.files(glob)]
    # mise reads the same few places in every project.
    parts = [each for each in paths if globs and runner != "mise" and "." in last_name(each) and each != path]
    yield from ((each, _read(each, runner, tree)) for each in dict.fromkeys((*named, *parts)))


def _runs_without_an_entry(command: Command, path: str, manifest: Manifest, tree: Tree) -> bool:
    """Tell whether a program has a default for a name, or runs a file of that name."""
    name, program, folder = command.name, command.details.program, posixpath.dirname(path)
    files = [source.replace("%", name.replace(":", "/")) for source in manifest.sources]
    if program == "bun":
        files += (f"{name}.{_BUN_ENDINGS}", f"{name}/index.{_BUN_ENDINGS}")
    if program in ("npm", "pnpm") and name in ("start", "restart"):
        if "start" in manifest.commands:
            return True
        files.append("server.js")
    return command.details.is_built_in(name) or any(tree.exists(joined(folder, file)) for file in files)


def _is_global_script(command: Command, paths: list[str], tree: Tree) -> bool:
    """Yarn runs a script with a `:` in its name from anywhere, if only one workspace has it."""
    if command.details.program != "yarn" or ":" not in command.name:
        return False
    return sum(command.name in _read(path, command.runner, tree).commands for path in paths) == 1


def _is_deno_config(path: str) -> bool:
    return last_name(path).startswith("deno.json")


def _upwards(folder: str) -> list[str]:
    """Return a folder and each one above it, up to the root."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:depth]) for depth in range(len(parts), -1, -1)]


def _renamed(name: str, before: dict[str, str], after: dict[str, str]) -> tuple[str, bool]:
    """The name that took an old one's place, if any, and whether it runs the very same."""
    added = [each for each in after if each not in before]
    same = [each for each in added if before[name] and after[each] == before[name]]
    if len(same) == 1:
        return same[0], True
    return nearest(name, same or added) or "", False


KIND = Kind(
    names=tuple(_NOUNS),
    find=find,
    query=query,
    lookup=lookup,
    is_renamed_with_files=True,
    describe=describe,
    follow=follow,
    respell=respell,
    joining="_-/:",
    stands_at=stands_at,
)
