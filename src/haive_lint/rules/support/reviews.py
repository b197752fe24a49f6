"""When a note's body last changed in a way that took a reader's judgement."""

import re
from functools import partial

from haive_lint.code.sources import presence
from haive_lint.model.note import Note
from haive_lint.rules.api import Context
from haive_lint.rules.support.note_history import Version, oldest_version

_SUPPRESSION = re.compile(r"<!--\s*+haive-lint:\s*+ignore[^>]{0,1000}+>")
_LINK = re.compile(r"\[\[|\]\(")
_PATH = re.compile(r"[\w*./-]++")
_NAME = re.compile(r"[\w$]++")
_TASK_RUNNERS = ("run", "make", "npm", "pnpm", "yarn", "bun")


def last_review(note: Note, context: Context) -> Version:
    return oldest_version(note, context, partial(_says_the_same, note, context))


def _says_the_same(note: Note, context: Context, older: Version, newer: Version) -> bool:
    """Wrapping, ignore comments and the repairs that `--fix` makes don't change what a note says."""
    before, after = (_SUPPRESSION.sub(" ", each.body).split() for each in (older, newer))
    if len(before) != len(after):
        return False
    return all(
        old == new or _is_repair(old, new, previous, newer, note, context)
        for old, new, previous in zip(before, after, ["", *before], strict=False)
    )


def _is_repair(old: str, new: str, previous: str, version: Version, note: Note, context: Context) -> bool:
    """Whether one word only came to point at the new name of the same thing."""
    history, commit = context.history, version.commit
    is_task = previous.lstrip("`") in _TASK_RUNNERS and "`" in previous + old
    if is_task or (_LINK.search(old) and _LINK.search(new)) or previous.endswith("]:"):
        return True
    if paths := _swapped(_PATH, old, new):
        was, now = (history.existed(commit, note.from_root(path.rstrip("."))) for path in paths)
        if now and not was:
            return True
    if names := _swapped(_NAME, old, new):
        anchored = [note.from_root(path) for path in (*version.anchored("paths"), *(v.text for v in note.anchor.paths))]
        files = [file for path in anchored for file in history.files_at(commit, path)]
        was, now = (any(presence(history, file, name, commit) == "defined" for file in files) for name in names)
        return now and not was
    return False


def _swapped(part: re.Pattern[str], old: str, new: str) -> tuple[str, str] | None:
    """The last part in which two words differ, if all around their parts is the same."""
    if part.split(old) != part.split(new):
        return None
    return [pair for pair in zip(part.findall(old), part.findall(new), strict=True) if pair[0] != pair[1]][-1]
