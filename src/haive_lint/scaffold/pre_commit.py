"""Adding haive-lint to a pre-commit config, and changing nothing else in it."""

import json
import re
from textwrap import indent
from typing import Any

from haive_lint.formats.tree import Mapping, Node, Scalar, Sequence, as_data, find
from haive_lint.formats.yaml import YamlError, parse_yaml
from haive_lint.model.text import BOM, LINE_END, Span
from haive_lint.scaffold.address import TAG, URL

_HOOKS = ("haive-lint", "haive-lint-fix", "haive-lint-push")


def entry(root: str = "") -> str:
    """One item of `repos`."""
    arguments = f"      args: [--root, {json.dumps(root, ensure_ascii=False)}]\n" if root else ""
    return f"- repo: {URL}\n  rev: {TAG}\n  hooks:\n    - id: haive-lint\n{arguments}"


def with_entry(text: str, root: str = "") -> str | None:
    """`text` itself if it has the hook. None if the result would not read as the old config and the new entry."""
    try:
        tree = _parse(text)
        config = as_data(tree) if tree else {}
        if not isinstance(config, dict) or not isinstance(repos := config.get("repos") or [], list):
            return None
        if any(_runs_on(hook, root) for repo in repos for hook in _list_in(repo, "hooks")):
            return text
        edited = _inserted(text, tree, entry(root))
        new, added = _parse(edited), _parse(entry(root))
    except YamlError:
        return None
    return edited if new and added and as_data(new) == {**config, "repos": [*repos, *as_data(added)]} else None


def _parse(text: str) -> Node | None:
    return parse_yaml(text, Span(int(text.startswith(BOM)), len(text)))


def _list_in(data: Any, key: str) -> list[Any]:
    return data[key] if isinstance(data, dict) and isinstance(data.get(key), list) else []


def _runs_on(hook: Any, root: str) -> bool:
    if not isinstance(hook, dict) or hook.get("id") not in _HOOKS:
        return False
    given = re.search(r"--root[=\n](.*)", "\n".join(map(str, _list_in(hook, "args"))))
    return (given[1].rstrip("/") if given else "") == root


def _inserted(text: str, tree: Node | None, item: str) -> str:
    repos = find(tree, "repos")
    key = tree.entry("repos") if isinstance(tree, Mapping) else None
    if key is None:
        return _with_lines(text, len(text), f"repos:\n{indent(item, '  ')}")
    if isinstance(repos, Sequence) and repos.items:
        margin = text[text.rfind("\n", 0, repos.span.start) + 1 : repos.span.start]
        # Comments that are indented under the last item belong to it.
        rest = re.compile(rf"[^\n]*\n?(?: {{{len(margin) + 1},}}#[^\n]*\n?)*").match(text, repos.span.end)
        return _with_lines(text, rest.end() if rest else len(text), indent(item, " " * len(margin)))
    # Nothing, `null` or `[]` makes way for a block.
    if isinstance(repos, Sequence) or (isinstance(repos, Scalar) and repos.text):
        text = text[: repos.span.start].rstrip(" ") + text[repos.span.end :]
    line_end = text.find("\n", key.key.span.end) + 1
    return _with_lines(text, line_end or len(text), indent(item, "  "))


def _with_lines(text: str, at: int, lines: str) -> str:
    line_end = first[0] if (first := LINE_END.search(text)) else "\n"
    open_line = text[:at].removeprefix(BOM) and text[at - 1] not in "\r\n"
    return text[:at] + (f"\n{lines}" if open_line else lines).replace("\n", line_end) + text[at:]
