"""Much-changed folders that no note covers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from posixpath import dirname

from haive_lint.model.note import Note, is_current
from haive_lint.references.context import Context
from haive_lint.references.lookups import Lookups
from haive_lint.staleness.codeowners import CodeOwners
from haive_lint.staleness.model import Gap
from haive_lint.staleness.people import people

RECENT_COMMITS = 200
_FEWEST_COMMITS = 3
_MOST_GAPS = 8


def find_gaps(context: Context, notes: Sequence[Note], owners: CodeOwners) -> tuple[Gap, ...]:
    """A folder counts by the files that lie directly in it. The root and hidden folders don't count."""
    snapshot, history = context.snapshot, context.history
    current = list(filter(is_current, notes))
    covered = {
        dirname(file)
        for path in {path for note in current for path in note.anchored_paths}
        for file in snapshot.files_named(path)
    }
    covered |= {dirname(path) for note in current for path in _files_in_scope(note, context)}
    covered |= {"", *map(dirname, context.store.documents)}
    commits: Counter[str] = Counter()
    samples: dict[str, str] = {}
    # A first commit adds every file, and so does the oldest one of a shallow clone.
    for commit in islice((each for each in history.commits if len(each.parents) == 1), RECENT_COMMITS):
        changed = {dirname(path): path for path in commit.changes if path in snapshot.files}
        commits.update(folder for folder in changed if folder not in covered and "/." not in f"/{folder}")
        samples = changed | samples
    busiest = sorted(commits.items(), key=lambda each: (-each[1], each[0]))[:_MOST_GAPS]
    return tuple(
        Gap(f"{folder}/", count, people(owners.of([samples[folder]])))
        for folder, count in busiest
        if count >= _FEWEST_COMMITS
    )


def _files_in_scope(note: Note, context: Context) -> Iterator[str]:
    """Those that a note names, by themselves or by a folder, or is loaded for."""
    snapshot = context.snapshot
    lookups = context.shared(Lookups)
    claims = (each for each in lookups.claims(note) if each.reference.kind == "path")
    for path in {match.path for each in claims for match in lookups.now(each).matches if match.agrees and match.path}:
        yield from snapshot.files_named(path)
    for glob in note.load_globs:
        yield from snapshot.files_named(note.from_root(glob.text))
    if note.instruction and note.base and not note.load_globs:
        yield from snapshot.under(note.base)
