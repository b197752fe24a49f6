"""Adding haive-lint to a pre-commit config, and changing nothing else in it."""

import json
import re
from typing import Any

from haive_lint.commands.source import NAME, Source
from haive_lint.model.fix import spliced
from haive_lint.model.text import BOM, Span
from haive_lint.syntax.edits import spell
from haive_lint.syntax.tree import Node, as_data
from haive_lint.syntax.yaml import YamlError, parse_yaml
from haive_lint.syntax.yaml_patcher import Patcher

_HOOKS = ("haive-lint", "haive-lint-fix", "haive-lint-push")
_STAGES = ["pre-commit", "pre-merge-commit", "manual"]


def entry(root: str, source: Source | None) -> str:
    """One item of `repos`, in YAML."""
    repo, hook = _fields(root, source)
    lines = [f"{key}: {_spelt(value)}" for key, value in repo.items()]
    first, *others = (f"{key}: {_spelt(value)}" for key, value in hook.items())
    lines += ["hooks:", f"  - {first}", *(f"    {each}" for each in others)]
    return "- " + "\n  ".join(lines) + "\n"


def table(root: str, source: Source | None) -> str:
    """The same for `prek.toml`."""
    tables = zip(("[[repos]]", "[[repos.hooks]]"), _fields(root, source), strict=True)
    return "\n".join(
        f"{name}\n" + "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
        for name, fields in tables
    )


def inline_table(root: str, source: Source | None) -> str:
    """The same for a `prek.toml` whose `repos` is an inline array."""
    repo, hook = (
        ", ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
        for fields in _fields(root, source)
    )
    return f"{{ {repo}, hooks = [{{ {hook} }}] }}"


def our_hooks(config: Any, root: str) -> list[dict[str, Any]]:
    return [hook for repo in _list_in(config, "repos") for hook in _list_in(repo, "hooks") if _runs_on(hook, root)]


def runs_on_commit(hook: dict[str, Any]) -> bool:
    stages = _list_in(hook, "stages") or (["pre-push"] if hook["id"] == "haive-lint-push" else _STAGES)
    return "pre-commit" in stages or "commit" in stages


def _fields(root: str, source: Source | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Of the repository and of its hook. With no source, the hook runs the copy that is installed."""
    hook: dict[str, Any] = {"id": _HOOKS[0], **({"args": ["--root", root]} if root else {})}
    if source:
        return {"repo": source.url, "rev": source.revision}, hook
    hook |= {"name": _HOOKS[0], "entry": f"{NAME} hook", "language": "system"}
    hook |= {"always_run": True, "pass_filenames": False, "verbose": True, "stages": _STAGES}
    return {"repo": "local"}, hook


def _spelt(value: object) -> str:
    return spell(value, "plain") if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def with_entry(text: str, root: str, source: Source | None) -> str | None:
    """`text` itself if it has the hook. None if the result would not read as the old config and the new entry."""
    try:
        tree = parse(text)
        config = as_data(tree) if tree else {}
        if not isinstance(config, dict) or not isinstance(repos := config.get("repos") or [], list):
            return None
        if our_hooks(config, root):
            return text
        edited = spliced(text, [Patcher("", text, tree, len(text)).append("repos", entry(root, source))])
        new, added = parse(edited), parse(entry(root, source))
    except YamlError:
        return None
    return edited if new and added and as_data(new) == {**config, "repos": [*repos, *as_data(added)]} else None


def parse(text: str) -> Node | None:
    return parse_yaml(text, Span(int(text.startswith(BOM)), len(text)))


def _list_in(data: Any, key: str) -> list[Any]:
    return data[key] if isinstance(data, dict) and isinstance(data.get(key), list) else []


def _runs_on(hook: Any, root: str) -> bool:
    if not isinstance(hook, dict) or hook.get("id") not in _HOOKS:
        return False
    given = re.search(r"--root[=\n](.*)", "\n".join(map(str, _list_in(hook, "args"))))
    return (given[1].rstrip("/") if given else "") == root
