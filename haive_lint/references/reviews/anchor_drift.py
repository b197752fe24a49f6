"""Whether a symbol's code is still what it was when its note was last reviewed."""

from collections.abc import Iterable, Iterator

from haive_lint.model.note import Note
from haive_lint.model.text import Value
from haive_lint.references.context import Context
from haive_lint.references.dating.anchors import anchor_in, anchored_at
from haive_lint.references.dating.versions import Version
from haive_lint.references.paths.anchors import anchored_files
from haive_lint.repo.commits import Commit
from haive_lint.symbols.shape import is_untouched, shapes


def has_drifted(note: Note, symbol: Value, review: Version, context: Context) -> bool:
    """A new overload or namesake beside it is no change: only code that the reviewer saw can drift."""
    history, files = context.history, list(anchored_files(note, context))
    if all(history.blob(review.commit, file) == history.current_blob(file) for file in files):
        return False
    if not (now := _shapes(context, history.head, files, symbol.text)):
        return False
    for commit, old_files, old_name in _whereabouts(note, symbol, review, files, context):
        renamed = old_name != symbol.text
        if reviewed := _shapes(context, commit, old_files, old_name, symbol.text if renamed else ""):
            return not reviewed <= (_shapes(context, history.head, files, symbol.text, old_name) if renamed else now)
    return False


def last_change(note: Note, symbol: Value, context: Context) -> Commit | None:
    """The newest commit that changed its code in the file that now holds it."""
    history, changes = context.history, []
    for file in anchored_files(note, context):
        if not context.sources.defines(file, symbol.text):
            continue
        for commit in (each for each in history.graph.touching[file] if not (each.is_merge and each.id)):
            old, new = commit.changes[file]
            if is_untouched(context.sources, file, history.current_blob(file), old, symbol.text):
                continue
            before, after = (shapes(context.sources, file, blob, symbol.text) for blob in (old, new))
            if before != after:
                changes += [commit] if before else []
                break
    return history.graph.newest(changes)


def _whereabouts(
    note: Note, symbol: Value, review: Version, files: list[str], context: Context
) -> Iterator[tuple[Commit, list[str], str]]:
    """Where the reviewed code may be, cheapest first: a fix may have moved the anchor since the review."""
    history, then = context.history, review.commit
    yield then, files, symbol.text
    anchor = anchor_in(review, note, context)
    old_files = [file for path in anchor.paths for file in history.files_at(then, note.from_root(path.text))]
    yield then, old_files, symbol.text
    current = {each.text for each in note.anchor.symbols}
    for name in (each.text for each in anchor.symbols if each.text not in current):
        for file in (each for each in old_files if context.sources.defines(each, name, then)):
            candidates = context.tracker.follow_symbol(file, name, then, exact=True).candidates
            if any(candidate.place.symbol == symbol.text for candidate in candidates):
                yield then, [file], name
    anchored = anchored_at(note, symbol, context).version.commit
    if history.graph.route(then, anchored):
        yield anchored, files, symbol.text


def _shapes(context: Context, commit: Commit, files: Iterable[str], symbol: str, alias: str = "") -> set[str]:
    history = context.history
    return {
        shape for file in files for shape in shapes(context.sources, file, history.blob(commit, file), symbol, alias)
    }
