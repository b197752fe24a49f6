"""Setting a project up. What is already there is never replaced."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from haive_lint.commands.hook_managers import PRE_COMMIT, add_hook, manager_in
from haive_lint.commands.hook_status import hook_status
from haive_lint.commands.source import given_source, own_source
from haive_lint.commands.workflows import template, workflow_files
from haive_lint.errors import UsageError
from haive_lint.model.text import BOM
from haive_lint.model.wording import counted, did_you_mean
from haive_lint.repo.git import Git
from haive_lint.repo.writing import FileChange, read_working_file, write_changes
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.toml_tree import TomlError, load_toml
from haive_lint.workspace.project import Project
from haive_lint.workspace.root import CONFIG_FILE, PYPROJECT

_AN_ADDRESS = "https://github.com/OWNER/NAME"


def set_up(project: Project, given: str | None = None) -> Iterator[str]:
    """Write the config, the hook and the workflows, and say what was done as it is done."""
    git = project.git
    top, prefix = (git.top, git.prefix) if git else (project.root, "")
    source = given_source(given, git) if given is not None else own_source()
    if _holds_config(read_working_file(project.root, PYPROJECT) or b""):
        yield f"kept {prefix}{PYPROJECT}, which holds the config"
    else:
        yield _create(top, prefix + CONFIG_FILE, template("haive-lint.toml"))
    if source and source.action:
        for path, text in workflow_files(
            source.action, prefix.rstrip("/"), _default_branch(git) if git else ""
        ).items():
            twin = f"{path.removesuffix('.yml')}.yaml"
            yield _create(top, twin if os.path.lexists(top / twin) else path, text)
        yield (
            f"if {source.action.partition('@')[0]} is private, the workflows start only once it allows them, "
            "under Settings > Actions > General > Access"
        )
    else:
        yield f"no workflows: they need haive-lint's repository on GitHub, as in `haive-lint init --from {_AN_ADDRESS}`"
    manager = manager_in(top, git) or PRE_COMMIT
    yield from add_hook(top, manager, prefix.rstrip("/"), source)
    yield _what_is_there(project)
    yield (
        hook_status(git, manager)
        if git
        else "next: run `git init` and then this command again, since only git can run the hook"
    )


def start_store(project: Project, name: str) -> Iterator[str]:
    starters = {each.name: each.starter for each in project.registry.formats.values() if each.starter}
    if name not in starters:
        raise UsageError(f"unknown format `{name}`" + (did_you_mean(name, starters) or f"; use {', '.join(starters)}"))
    folders = {posixpath.dirname(note.path) for note in project.context().store.notes if note.format == name}
    for path, text in starters[name](project.now).items():
        # A starter's name may hold today's date, so its folder is what shows that the store is there.
        folder = posixpath.dirname(path)
        if folder and folder in folders:
            yield f"kept {folder}/, which already holds notes"
        else:
            yield _create(project.root, path, text)


def _holds_config(pyproject: bytes) -> bool:
    """A new config file would silently take its place."""
    text = decode(pyproject).removeprefix(BOM)
    try:
        tools = load_toml(text).get("tool")
    except TomlError:
        return "haive-lint" in text
    return isinstance(tools, dict) and "haive-lint" in tools


def _create(folder: Path, path: str, text: str) -> str:
    if os.path.lexists(folder / path):
        return f"kept {path}, which is already there"
    write_changes(folder, [FileChange(path, None, text.encode())])
    return f"wrote {path}"


def _default_branch(git: Git) -> str:
    if remote := git.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"):
        return remote.removeprefix("origin/")
    configured = git.ask("config", "init.defaultBranch") or ""
    usual = (name for name in ("main", "master", configured, "develop") if git.commit_id(f"refs/heads/{name}"))
    return next(usual, git.ask("symbolic-ref", "--quiet", "--short", "HEAD") or "")


def _what_is_there(project: Project) -> str:
    """Without history, which would keep the user waiting."""
    if files := project.context().store.documents:
        return f"found {counted(len(files), 'file')} of notes; `haive-lint check` shows what is wrong in them today"
    return "found no notes yet; `haive-lint init --format instructions` writes a first AGENTS.md"
