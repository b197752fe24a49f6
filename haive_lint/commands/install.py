"""Putting the plain git hooks in place, and taking them out again."""

import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from haive_lint.commands.hook_managers import OVERWRITING, add_hook, has_hook, hooks_folder, manager_in
from haive_lint.commands.hook_scripts import HOOKS, KEPT_SUFFIX, SIGNATURE, hook_script
from haive_lint.commands.hook_status import hook_status
from haive_lint.errors import UsageError
from haive_lint.repo.git import Git


def install_hooks(git: Git, fix: bool) -> Iterator[str]:
    """Yields a line for each thing done. A hook that is already there is kept, and runs first."""
    if (manager := manager_in(git.top, git)) and manager.name in OVERWRITING:
        yield from add_hook(git.top, manager, git.prefix.rstrip("/"), fix=fix)
        yield hook_status(git, manager)
        return
    folder = hooks_folder(git)
    foreign = [hook for hook in HOOKS if os.path.lexists(folder / hook) and not _is_ours(folder / hook)]
    for hook in foreign:
        if os.path.lexists(kept := folder / f"{hook}{KEPT_SUFFIX}"):
            raise UsageError(f"both {folder / hook} and {kept.name} exist; merge them or remove one, then run it again")
    folder.mkdir(parents=True, exist_ok=True)
    root = ["--root", git.prefix] if git.prefix else []
    first = folder / HOOKS[0]
    if root and _is_ours(first) and os.fsencode(shlex.join(root) + " ") not in first.read_bytes().replace(b"\n", b" "):
        root = []
        yield "the hooks already serve another folder, so they now check the whole repository"
    for hook in HOOKS:
        options = [*root, "--fix"] if fix and hook != "pre-push" else root
        draft = _drafted(folder / hook, hook_script(hook, sys.executable, options))
        if hook in foreign:
            (folder / hook).rename(folder / f"{hook}{KEPT_SUFFIX}")
        draft.replace(folder / hook)
        yield f"installed {_shown(folder / hook)}" + (
            ", which first runs the hook that was there" if hook in foreign else ""
        )


def uninstall_hooks(git: Git) -> Iterator[str]:
    if (manager := manager_in(git.top, git)) and manager.name in OVERWRITING and has_hook(git.top, manager):
        yield f"{manager.config} is your team's, so take the haive-lint command out of it yourself"
    folder = hooks_folder(git)
    for file in (folder / hook for hook in HOOKS):
        if not _is_ours(file):
            continue
        if os.path.lexists(kept := file.with_name(f"{file.name}{KEPT_SUFFIX}")):
            kept.replace(file)
            yield f"put back the earlier {_shown(file)}"
        else:
            file.unlink()
            yield f"removed {_shown(file)}"


def _drafted(file: Path, script: str) -> Path:
    draft = file.with_name(f"{file.name}.haive-lint.tmp")
    try:
        draft.write_bytes(os.fsencode(script))
        draft.chmod(0o755)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise UsageError(f"could not write {file}: {error.strerror}") from error
    return draft


def _is_ours(file: Path) -> bool:
    return file.is_file() and SIGNATURE.encode() in file.read_bytes()


def _shown(file: Path) -> str:
    return os.path.relpath(file) if file.is_relative_to(Path.cwd()) else str(file)
