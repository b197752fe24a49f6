"""Whether git really runs the hook in this clone, and if not, what would make it."""

import os
import posixpath
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from haive_lint.commands.hook_managers import LEFTHOOK_CONFIGS, OVERWRITING, Manager, hooks_folder, read_config, runs_on
from haive_lint.commands.hook_scripts import SIGNATURE
from haive_lint.commands.pre_commit_config import our_hooks, runs_on_commit
from haive_lint.commands.source import NAME, own_command, path_command
from haive_lint.model.regexes import regex
from haive_lint.repo.git import Git
from haive_lint.repo.writing import read_working_file
from haive_lint.symbols.projects import versions
from haive_lint.syntax.decoding import decode

# How a script of git's starts each manager. prek also reads pre-commit's config.
_STARTS = {
    "pre-commit": regex(r"(?m)^[^#\n]*(?:hook-impl|(?:pre.commit|prek) run\b)"),
    "prek": regex(r"(?mi)^[^#\n]*prek\"? (?:hook-impl|run)\b"),
    "lefthook": regex(r"(?m)^[^#\n]*lefthook run\b"),
}
# Our scripts and the managers' name the program that wrote them, and fall back on the PATH.
_OWN_PROGRAM = regex(r"""(?m)^(?:python=|INSTALL_PYTHON=|PREK=|\s*+elif )["']?((?:\w:)?[/\\].*?)["']?(?: -h .*)?$""")
_SWITCHES = {"husky": ("HUSKY",), "lefthook": ("LEFTHOOK",)}
_SKIP_LISTS = {"lefthook": ("LEFTHOOK_EXCLUDE",), "pre-commit": ("SKIP",), "prek": ("SKIP", "PREK_SKIP")}


class Obstacle(NamedTuple):
    reason: str
    command: str = ""
    edit: str = ""
    """What to do by hand, where no command can."""


def hook_status(git: Git, manager: Manager) -> str:
    """Return the last line of `init`. No hook is run to find out, since it may be anyone's program."""
    script = _executable_text(hooks_folder(git) / "pre-commit")
    # pre-commit and prek first run the script that was there before theirs.
    earlier = _executable_text(hooks_folder(git) / "pre-commit.legacy") if "hook-impl" in script else ""
    plain = next((each for each in (script, earlier) if SIGNATURE in each), "")
    if plain and manager.name not in OVERWRITING:
        obstacles = list(_plain_obstacles(git, plain))
    else:
        obstacles = list(_obstacles(git, manager, script))
    if not obstacles:
        return "ready: git runs the hook before each commit in this clone"
    steps = [each.edit for each in obstacles if each.edit]
    if commands := [each.command for each in obstacles if each.command]:
        steps.append(f"run `{' && '.join(commands)}`")
    reasons = ", and ".join(each.reason for each in obstacles)
    return f"next: {', then '.join(steps)}; until then the hook does not check your commits, as {reasons}"


def _plain_obstacles(git: Git, script: str) -> Iterator[Obstacle]:
    """Yield what is wrong with a script that `install` wrote."""
    command = script.replace("\nlint hook", f"\n{NAME} hook")
    install = f"{own_command()} install"
    if not (runs_on(command, "") or runs_on(command, git.prefix.rstrip("/"))):
        yield Obstacle("it checks another folder", install)
    elif path_command() and not _names_a_program(script):
        yield Obstacle(f"its Python is gone and `{NAME}` is not on the PATH", install)


def _obstacles(git: Git, manager: Manager, script: str) -> Iterator[Obstacle]:
    root, config = git.prefix.rstrip("/"), manager.config
    is_direct = runs_on(script, root)
    activation = None if is_direct or _starts(git, manager, script) else _activation(git, manager)
    if activation and activation.command.endswith(f"{own_command()} install"):
        # The plain hooks need neither the manager's config nor the PATH.
        yield activation
        return
    hooks = [] if manager.name in OVERWRITING else our_hooks(read_config(git.top, config), root)
    if not (is_direct or hooks or runs_on(decode(read_working_file(git.top, config) or b""), root)):
        yield Obstacle(f"{config} lacks it", edit=f"add the lines above to {config}")
    elif hooks and not any(map(runs_on_commit, hooks)):
        yield Obstacle("it is set for other stages", edit=f"give the hook the stage `pre-commit` in {config}")
    if manager.name == "lefthook":
        yield from _lefthook_conditions(git.top, config)
    yield from _switched_off(manager)
    # pre-commit and prek install a copy of their own, unless the entry is a local one.
    if (not hooks or any("entry" in hook for hook in hooks)) and (command := path_command()):
        yield Obstacle(f"`{NAME}` is not on the PATH", command)
    if activation:
        yield activation


def _starts(git: Git, manager: Manager, script: str) -> bool:
    """Tell whether git's script leads to the manager, and the manager is still there."""
    if manager.name == "husky":
        folder = hooks_folder(git)
        return bool(script) and folder.parent / "pre-commit" == git.top / manager.config and (folder / "h").is_file()
    if not _STARTS[manager.name].search(script):
        return False
    program = "prek" if _STARTS["prek"].search(script) else manager.name
    return bool(_launcher(git, program)) or _names_a_program(script)


def _names_a_program(script: str) -> bool:
    return any(map(os.path.isfile, _OWN_PROGRAM.findall(script)))


def _activation(git: Git, manager: Manager) -> Obstacle:
    """Return why git does not start a manager, with a command that works with what is installed."""
    name, setting = manager.name, git.ask("config", "--show-scope", "core.hooksPath")
    scope, _, path = (setting or "").partition("\t")
    reason = f"`core.hooksPath` sends git to {path}" if path else f"git does not start {name} in this clone"
    at_top = "" if Path.cwd().resolve() == git.top else f"cd {shlex.quote(str(git.top))} && "
    if name == "husky":
        # Before version 9, git runs the team's script itself.
        if hooks_folder(git) / "pre-commit" == git.top / manager.config:
            return Obstacle(f"{manager.config} is not executable", f"{at_top}chmod +x {shlex.quote(manager.config)}")
        return Obstacle(f"git does not start {name} in this clone", at_top + _husky_command(git.top, manager))
    is_shared = scope in ("global", "system")
    is_no_folder = hooks_folder(git).exists() and not hooks_folder(git).is_dir()
    # lefthook would replace the hooks that all of the user's repositories share.
    needs_own_folder = is_no_folder or (is_shared and name == "lefthook")
    first = f"git config core.hooksPath {shlex.quote(str(git.common_dir / 'hooks'))} && " if needs_own_folder else ""
    if name == "lefthook":
        launcher = _launcher(git, name) or ("npx lefthook" if shutil.which("npx") else "pipx run lefthook")
        return Obstacle(reason, f"{first}{launcher} install{' --force' if path else ''}")
    # pre-commit refuses any `core.hooksPath`, and prek one that is set outside the repository.
    if _launcher(git, name) and not (path and (name == "pre-commit" or is_shared or is_no_folder)):
        has_own_types = "default_install_hook_types" in read_config(git.top, manager.config)
        return Obstacle(reason, f"{at_top}{_launcher(git, name)} install{' -t pre-commit' if has_own_types else ''}")
    if name == "pre-commit" and not path and _launcher(git, "prek"):
        return _activation(git, Manager("prek", manager.config))
    return Obstacle(reason if path else f"{name} is not on the PATH", f"{first}{own_command()} install")


def _launcher(git: Git, program: str) -> str:
    """Return how the user starts a program, or nothing if it is not installed."""
    if shutil.which(program):
        return program
    return f"npx {program}" if (git.top / "node_modules/.bin" / program).exists() else ""


def _husky_command(top: Path, manager: Manager) -> str:
    asked = versions("package.json", read_working_file(top, "package.json") or b"") or {}
    major = asked.get("husky", ("", ""))[0].partition(".")[0]
    folder = posixpath.dirname(manager.config)
    verb = ["install"] if major and int(major) < 9 else []
    return shlex.join(["npx", "husky", *verb, *([] if folder == ".husky" else [folder])])


def _lefthook_conditions(top: Path, config: str) -> Iterator[Obstacle]:
    """Yield each `only` or `skip` that keeps lefthook from running our command on an ordinary commit."""
    for path in (config, *(each.replace("lefthook.", "lefthook-local.") for each in LEFTHOOK_CONFIGS)):
        hook = _map_in(read_config(top, path), "pre-commit")
        for name, settings in (("pre-commit", hook), (NAME, _map_in(_map_in(hook, "commands"), NAME))):
            skip = settings.get("skip")
            skipped = skip if isinstance(skip, list) else [skip]
            skips_commits = any(each and each not in ("merge", "merge-commit", "rebase") for each in skipped)
            for key, applies in (("only", settings.get("only") not in (None, True)), ("skip", skips_commits)):
                if applies:
                    yield Obstacle(
                        f"`{key}` makes lefthook leave some or all of them out",
                        edit=f"take `{key}` out of `{name}` in {path}",
                    )


def _switched_off(manager: Manager) -> Iterator[Obstacle]:
    off = [name for name in _SWITCHES.get(manager.name, ()) if os.environ.get(name) in ("0", "false")]
    off += (name for name in _SKIP_LISTS.get(manager.name, ()) if NAME in os.environ.get(name, "").split(","))
    return (Obstacle(f"`{name}={os.environ[name]}` turns it off", f"unset {name}") for name in off)


def _map_in(settings: dict[str, Any], key: str) -> dict[str, Any]:
    return settings[key] if isinstance(settings.get(key), dict) else {}


def _executable_text(file: Path) -> str:
    """git passes over a hook that is not executable."""
    return decode(file.read_bytes()) if os.path.isfile(file) and os.access(file, os.R_OK | os.X_OK) else ""
