from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.instructions.layout import is_template
from haive_lint.model.fix import Fix
from haive_lint.model.note import Link, Note
from haive_lint.model.problem import Problem, Skip, Suggestion
from haive_lint.rules.api import Change, Context, Example, Rule
from haive_lint.rules.support.copies import is_repeated
from haive_lint.rules.support.ids import advise_on_id
from haive_lint.rules.support.references.links import file_of, may_be_a_placeholder, places_of, relink
from haive_lint.rules.support.references.sentences import is_an_example
from haive_lint.rules.support.samples import OTHER_ID, memory, memory_path


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    for link in note.links:
        if link.kind == "wiki" and not context.store.named(link.target.text, note):
            yield Problem(link.target.span, link.target.text, f"no note has the id `{link.target.text}`")
        elif link.kind in ("file", "knowns"):
            yield from (
                each for each in _check_file(link, note, context) if not is_repeated(link.target, note, context)
            )


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    link = next((link for link in note.links if link.target.span == problem.span), None)
    if link is None:
        return problem
    return advise_on_id(problem, note, context) if link.kind == "wiki" else _follow(problem, link, note, context)


def affected(note: Note, change: Change, context: Context) -> bool:
    return change.notes_changed or bool(change.removed) or any(path.endswith(".gitignore") for path in change.paths)


def _check_file(link: Link, note: Note, context: Context) -> Iterator[Problem | Skip]:
    target, written = link.target, file_of(link)
    places = [place for _, place in _places(link, note, context)]
    places += [f"{place}.known.md" for place in places if link.kind == "knowns"]
    kinds = [context.snapshot.kind(place) for place in places]
    if "file" in kinds or "folder" in kinds:
        return
    if written.startswith("~") or kinds[0] == "outside":
        yield Skip(target.text, "the link leads outside the repository")
    elif "submodule" in kinds:
        yield Skip(target.text, "the path is inside a submodule")
    elif any(map(context.snapshot.is_ignored, places)):
        yield Skip(target.text, "the path is git-ignored")
    elif not _is_doubtful(link, note, context) or any(map(context.history.ever_named, places)):
        yield Problem(target.span, target.text, f"the link leads to `{written}`, which does not exist")


def _places(link: Link, note: Note, context: Context) -> list[tuple[str, str]]:
    return places_of(link, note, context.snapshot.resolve(note.path))


def _is_doubtful(link: Link, note: Note, context: Context) -> bool:
    """It may be an example, a web site's route or a path on its author's machine, unless git once had it."""
    written = file_of(link)
    is_foreign = written.startswith("/") and not context.snapshot.exists(written.split("/")[1])
    is_example = is_template(note) or is_an_example(context.text(note.path), link.target.span)
    return link.kind == "file" and (is_foreign or is_example or may_be_a_placeholder(written))


def _follow(problem: Problem, link: Link, note: Note, context: Context) -> Problem:
    from haive_lint.code.paths import follow_path
    from haive_lint.rules.support.references.advice import how_it_ended
    from haive_lint.rules.support.references.paths import written_like

    places = _places(link, note, context)
    start, path = next((each for each in places if context.history.ever_named(each[1])), places[0])
    trail = follow_path(context.history, path)
    moves = [Suggestion(written_like(file_of(link), lead.place.path, start), lead.evidence) for lead in trail.leads]
    fix = None
    # Dive looks for a known in `knowns/` only.
    if len(moves) == 1 and (link.kind == "file" or moves[0].value.startswith("knowns/")):
        edits = relink(link, moves[0].value, note.path, context.text(note.path))
        fix = Fix(f"link to `{moves[0].value}`", edits, safe=trail.certain)
    return replace(problem, suggestions=tuple(moves), help=how_it_ended(trail), fix=fix)


_GUIDE = "# Releases\n\nTag the commit, then push the tag.\n"

RULE = Rule(
    name="broken-link",
    severity="warning",
    summary="An explicit link in prose that names nothing",
    manual="""
        It checks `[[id]]` links between memories, also in a code span when they are shaped like an id, relative
        Markdown links, and Dive's `@knowns/` links. Nothing in a fenced block counts, nor does a placeholder such as
        `[text](url)`.

        The fix follows a file that moved, and keeps the link's fragment.
    """,
    examples=(
        Example(
            good={**memory(body=f"See [[{OTHER_ID}]]."), **memory(memory_id=OTHER_ID)},
            bad={memory_path(OTHER_ID): None},
        ),
        Example(
            good={"AGENTS.md": "Read [the guide](release.md#tags).\n", "release.md": _GUIDE},
            bad={"release.md": None, "docs/release.md": _GUIDE},
            fixed={"AGENTS.md": "Read [the guide](docs/release.md#tags).\n"},
        ),
    ),
    check=check,
    advise=advise,
    affected=affected,
)
