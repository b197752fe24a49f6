"""Where one commit put a definition that it removed."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import PurePosixPath

from msgspec.structs import replace

from haive_lint.repo.commit_graph import Edge
from haive_lint.repo.commits import Changes, Commit
from haive_lint.symbols.languages import family_of
from haive_lint.symbols.names import read_symbol
from haive_lint.symbols.words import parts_of
from haive_lint.tracking.boilerplate import has_other_values, lost_words, why_another_subject
from haive_lint.tracking.definitions import DefinitionCode, Definitions, Match
from haive_lint.tracking.file_changes import nearest_first, worth_reading
from haive_lint.tracking.file_moves import FileMoves
from haive_lint.tracking.line_edits import LineEdits
from haive_lint.tracking.matching import as_candidate, best_matches
from haive_lint.tracking.similarity import share_within, words_in
from haive_lint.tracking.thresholds import THRESHOLDS, WEIGHTS
from haive_lint.tracking.trail import Candidate, MoveFinder, Place

_SHORTLIST = 8
_MOST_SEARCHED = 40
_MOST_OVERLOADS = 4


class SymbolMoves(MoveFinder):
    def __init__(self, files: FileMoves, edits: LineEdits, holders: Callable[[Sequence[str]], Iterable[str]]) -> None:
        super().__init__(files.sources)
        self._holders = holders
        self.files = files
        self.edits = edits
        self.definitions = Definitions(self.sources)
        self._defining_line = lru_cache(256)(self._find_defining_line)

    def is_in(self, place: Place, blob: str) -> bool:
        return self.sources.presence(place.path, blob, place.symbol) == "defined"

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        """Parsing every version of a large file takes long, so the line that names it stands for the definition."""
        return self._defining_line(place, known) in (self.history.read(blob) or b"")

    def may_be_wrapper(self, place: Place, first: str, last: str) -> bool:
        """Only an abstract method may be left, or only some of the overloads."""
        before, after = (self.definitions.meant(place.path, blob, read_symbol(place.symbol)) for blob in (first, last))
        return len(after) < len(before) or not any(each.body.words for each in after)

    def extraction(self, place: Place, edges: Sequence[Edge]) -> tuple[Edge, Candidate] | None:
        def definitions(commit: Commit) -> list[DefinitionCode]:
            return self.definitions.meant(place.path, self.history.blob(commit, place.path), read_symbol(place.symbol))

        def lacks(original: DefinitionCode, edge: Edge) -> bool:
            return _has_left(original, definitions(edge[1]))

        originals = definitions(edges[0][0])
        departed = [each for each in originals if lacks(each, edges[-1])]
        for original in departed[:_MOST_OVERLOADS]:
            edge = edges[bisect_left(edges, True, key=partial(lacks, original))]
            for candidate in self.successors(place, edge):
                if len(departed) == sum(each.has_substance for each in originals):
                    return edge, candidate
                if candidate.place.path != place.path:
                    return edge, replace(candidate, score=WEIGHTS.one_overload)
        return None

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Candidate]:
        symbol = read_symbol(place.symbol)
        olds = self.definitions.meant(place.path, self.history.blob(last_seen, place.path), symbol)
        return [
            Candidate(match.place(symbol), (f"{match.new.path} defines it too ({match.how})",), False, match.score)
            for match in self._lasting_namesakes(olds, self.history.head)
        ]

    def find_successors(self, place: Place, edge: Edge) -> list[Candidate]:
        symbol, changes = read_symbol(place.symbol), self.history.changes(*edge)
        before, after = changes[place.path]
        olds = self.definitions.meant(place.path, before, symbol)
        remains = self.definitions.meant(place.path, after, symbol)
        olds = [old for old in olds if not remains or _has_left(old, remains)]
        if not olds:
            return []
        own_files = [Candidate(Place(place.path))] if after else self.files.successors(Place(place.path), edge)
        own_file = own_files[0].place.path if own_files and own_files[0].certain else None
        if own_file and not remains and self._went_along(olds, Place(own_file, place.symbol), changes[own_file][1]):
            return [own_files[0].then(Candidate(Place(own_file, place.symbol)))]
        paths = dict.fromkeys([*(candidate.place.path for candidate in own_files), *self._shortlist(olds, changes)])
        names_at_calls = self._names_at_calls(olds, changes, own_file)
        matches = [
            match
            for path in paths
            for match in self.definitions.arrivals(
                olds, path, changes[path][1], self._past(path, place, own_files, edge), own_file
            )
        ]
        if remains:
            matches = [
                match for match in matches if match.score >= THRESHOLDS.absorbed and match.place(symbol) != place
            ]
        chosen, certain = best_matches(matches, names_at_calls)
        certain = certain and not (self._is_boilerplate(chosen[0], edge) or self._has_other_origin(chosen[0], changes))
        if not chosen and not remains:
            chosen = self._lasting_namesakes(olds, edge[1])
        doubt = self._why_another(chosen[0], own_files, edge) if certain else ""
        return [as_candidate(match, symbol, edge[1], certain, chosen[0]).doubted(doubt) for match in chosen]

    def _why_another(self, match: Match, own_files: list[Candidate], edge: Edge) -> str:
        """Say why the best match may only share a template with the removed definition, or return an empty string."""
        old, new = match.old, match.new
        if match.same_name and (match.in_same_file or match.same_type):
            return ""
        # Where one file replaced another, what tells them apart may lie outside the definition.
        is_replaced = not match.in_same_file and [each.place.path for each in own_files] == [new.path]
        is_replaced = is_replaced and new.path in self.files.changed(edge).added
        before, after = (
            self.files.compare.code(each.path, each.blob) if is_replaced else each.code for each in (old, new)
        )
        names = (old.name, new.name, *old.definition.containers, *new.definition.containers)
        if has_other_values(before, after, *names):
            return "strings or numbers changed too, so it may be other code from the same template"
        lost = lost_words(before, after, *names)
        if match.in_same_file:
            return why_another_subject(old.name, new.name, lost)
        if self._users_followed(old.path, new.path, self.history.changes(*edge)):
            return ""
        if is_replaced and lost and lost_words(after, before, *names):
            return f"{new.path} may be another file from the same template"
        return why_another_subject(old.path, new.path, lost)

    def _users_followed(self, old: str, new: str, changes: Changes) -> bool:
        """Whether a file that stayed lost lines with one file's name, and gained lines with the other's."""
        was, now = (PurePosixPath(path).stem for path in (old, new))
        users = (changes[path] for path in _written_in_same_language(changes, old) if all(changes[path]))
        gained = self.edits.gained_words
        return any(was in gained(after, before) and now in gained(before, after) for before, after in users)

    def _is_boilerplate(self, match: Match, edge: Edge) -> bool:
        """What other files had as well, such as `logger = getLogger(__name__)`, may be dropped here and added there."""
        if match.in_same_file or match.same_type or not match.old.is_short:
            return False
        holders = self.history.files_with_word(edge[0], match.old.name)
        return any(twin.score == 1 for twin in self._namesakes([match.old], edge[0], holders))

    def _has_other_origin(self, match: Match, changes: Changes) -> bool:
        """Whether the new definition came from another file, where it had that name already."""
        name = read_symbol(match.new.name)
        others = [path for path, (before, _) in changes.items() if before and path != match.old.path]
        for path in worth_reading(others, match.old.path):
            had = self.definitions.meant(path, changes[path][0], name)
            best = max((each.similarity_to(match.new) for each in had), default=0)
            # Equal copies of one name may have been merged into one.
            is_better = best > match.score if match.same_name else best >= match.score
            if is_better and len(had) > len(self.definitions.meant(path, changes[path][1], name)):
                return True
        return False

    def _went_along(self, olds: list[DefinitionCode], place: Place, blob: str) -> bool:
        """Whether the definition is unchanged in the file that its own became, where a syntax error may hide it."""
        if self.sources.presence(place.path, blob, place.symbol) == "unparsed":
            return any(old.line in (self.sources.text(blob) or "") for old in olds)
        arrived = {
            definition.tokens.tokens
            for definition in self.definitions.meant(place.path, blob, read_symbol(place.symbol))
        }
        return any(old.tokens.tokens in arrived for old in olds)

    def _past(self, path: str, place: Place, own_files: list[Candidate], edge: Edge) -> list[tuple[str, str]]:
        """The files, as paths and blobs, whose definitions are not new in `path`."""
        changed = self.files.changed(edge)
        if path in changed.edited:
            return [(path, changed.edited[path][0])]
        if [each.place.path for each in own_files] == [path]:
            return [(place.path, self.history.blob(edge[0], place.path))]
        namesakes = changed.namesakes("removed", path)
        return [(each, changed.removed[each]) for each in namesakes[:1] if each != place.path]

    def _shortlist(self, olds: list[DefinitionCode], changes: Changes) -> list[str]:
        """The changed files whose new lines share most words with the definition."""
        old = olds[0]
        words = frozenset().union(*(words_in(each.code) for each in olds))
        gained = {
            path: self.edits.gained_words(*changes[path]) for path in _written_in_same_language(changes, old.path)
        }
        order = sorted(gained, key=lambda path: (-len(words & gained[path]), len(gained[path])))
        named = [path for path in order if old.name in gained[path]]
        return [*named[:_SHORTLIST], *order[:_SHORTLIST]]

    def _names_at_calls(self, olds: list[DefinitionCode], changes: Changes, own_file: str | None) -> set[str]:
        """The names that took the old one's place where it was called."""
        old = olds[0]
        pairs = [changes[path] for path in _written_in_same_language(changes, old.path) if all(changes[path])]
        if own_file and own_file != old.path:
            pairs.append((old.blob, changes[own_file][1]))
        own_lines = {line.strip() for each in olds for line in each.code.split("\n")}
        swaps = (swap for before, after in pairs for swap in self.edits.replacements(old.name, before, after))
        return {word for word, line in swaps if line not in own_lines and line != old.line.strip()}

    def _lasting_namesakes(self, olds: list[DefinitionCode], commit: Commit) -> list[Match]:
        """Searching all of an old commit is slow, and only a file that still has the name is worth suggesting."""
        words = parts_of(olds[0].name) if olds else []
        return self._namesakes(olds, commit, self._holders(words)) if words else []

    def _namesakes(self, olds: list[DefinitionCode], commit: Commit, holders: Iterable[str]) -> list[Match]:
        """Return the definitions of the same name and much the same code that some files had at a commit."""
        old = olds[0]
        kin = [path for path in holders if family_of(path) == family_of(old.path) and path != old.path]
        return _best(
            match
            for path in nearest_first(kin, old.path)[:_MOST_SEARCHED]
            for new in self.definitions.meant(path, self.history.blob(commit, path), read_symbol(old.name))
            if (match := self.definitions.match(olds, new)).score >= THRESHOLDS.lookalike and match.old.has_substance
        )

    def _find_defining_line(self, place: Place, blob: str) -> bytes:
        definitions = self.definitions.meant(place.path, blob, read_symbol(place.symbol))
        return f"\n{definitions[0].line}".encode() if definitions else b"\0never"


def _has_left(old: DefinitionCode, remains: list[DefinitionCode]) -> bool:
    return old.has_substance and all(share_within(old.body, each.body) < THRESHOLDS.hollow for each in remains)


def _written_in_same_language(changes: Changes, like: str) -> list[str]:
    """The files of the same language that a commit wrote new code into."""
    moved_whole = {before for before, after in changes.values() if not after}
    written = [path for path, (_, after) in changes.items() if after and after not in moved_whole]
    return worth_reading([path for path in written if family_of(path) == family_of(like)], like)


def _best(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.score)[:3]
