import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.model.text import Value
from haive_lint.rules.api import Context, Example, Rule
from haive_lint.rules.support.ids import advise_on_id
from haive_lint.rules.support.samples import OTHER_ID, memory, memory_path


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    for link in note.links:
        if link.kind == "wiki" and not context.store.named(link.target.text, note):
            yield Problem(link.target.span, link.target.text, f"no note has the id `{link.target.text}`")
        elif link.kind == "file":
            yield from _check_file(link.target, note, context)


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    is_by_id = any(link.kind == "wiki" and link.target.span == problem.span for link in note.links)
    return advise_on_id(problem, note, context) if is_by_id else problem


def _check_file(target: Value, note: Note, context: Context) -> Iterator[Problem | Skip]:
    written = unquote(target.text.partition("#")[0].partition("?")[0])
    places = (posixpath.join(posixpath.dirname(note.path), written), note.from_root(written.lstrip("/")))
    kinds = [context.snapshot.kind(place) for place in places]
    if "file" in kinds or "folder" in kinds:
        return
    if written.startswith("~") or kinds[0] != "missing":
        yield Skip(target.text, "the link leads outside the repository")
    elif any(context.snapshot.is_ignored(place) for place in places):
        yield Skip(target.text, "the path is git-ignored")
    else:
        yield Problem(target.span, target.text, f"the link leads to `{written}`, which does not exist")


RULE = Rule(
    name="broken-link",
    severity="warning",
    summary="An explicit link in prose that names nothing",
    manual="""
        It checks `[[id]]` links between memories, also in a code span when they are shaped like an id, and relative
        Markdown links. Nothing in a fenced block counts.
    """,
    examples=(
        Example(
            good={**memory(body=f"See [[{OTHER_ID}]]."), **memory(memory_id=OTHER_ID)},
            bad={memory_path(OTHER_ID): None},
        ),
    ),
    check=check,
    advise=advise,
)
