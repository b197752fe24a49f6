"""The one way by which a lookup sees the repository.

A tree records each question that it is asked. That record is all that a lookup's result depends on, so it decides both
when a cached result is out of date and whether a change bears on a note. A hook imports this module before anything
else, so it needs nothing outside the standard library.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from haive_lint.model.patterns import Pattern, last_name
from haive_lint.repo.blobs import Blobs
from haive_lint.repo.paths import PathIndex, name_key
from haive_lint.repo.snapshot import PathKind
from haive_lint.symbols.searches import matches_in
from haive_lint.symbols.words import words_in

if TYPE_CHECKING:
    from haive_lint.model.store import Store

T = TypeVar("T")

Question = tuple[str, str, tuple[str, ...], tuple[Any, ...]]
"""A trigger, a method of `Tree`, the names of the functions that it was given, and its other arguments.

The trigger says which changes are worth asking the question again for. It is one of the prefixes below, and a subject.
"""
NAME, FILE, BELOW, PATHS, NOTES = "name:", "file:", "below:", "paths:", "notes:"
"""A file or folder with a `name_key` comes or goes; a file changes; a file at or below a path changes; a file that a
predicate picks changes; a note changes.
"""
WORD, HOLDER = "word:", "holder:"
"""A file gains or loses a word; a file that has or had a word changes."""


class Files(Protocol):
    """The files of one snapshot or one commit."""

    blobs: Blobs

    def blob(self, path: str) -> str: ...

    def resolve(self, path: str) -> str | None: ...

    def kind(self, path: str) -> PathKind: ...

    def links(self) -> Collection[str]: ...

    def is_executable(self, path: str) -> bool: ...

    def is_searched(self, path: str) -> bool: ...

    def is_tracked(self, path: str) -> bool: ...

    def holders(self, words: Sequence[str]) -> Iterable[str]: ...


class Tree:
    """A method that returns an iterator records only what it has yielded, until it is exhausted.

    So a lookup that stops at the first file that bears it out depends on that file alone.
    """

    def __init__(self, files: Files, paths: PathIndex, store: "Store | None" = None, is_partial: bool = False) -> None:
        """`paths` must hold all of the files, and may hold more. In a partial tree, a search sees only those paths."""
        self.reads: set[Question] = set()
        self._files = files
        self._paths = paths
        self._store = store
        self._is_partial = is_partial
        self._chosen: dict[Callable[[str], bool], tuple[str, ...]] = {}
        self._covered: dict[str, dict[str, str]] = {}
        self._collected: dict[tuple[object, object], dict[str | None, dict[str, Any]]] = {}

    def answer(self, question: Question) -> object:
        """Ask a recorded question again."""
        _, method, functions, arguments = question
        answer = getattr(self, method)(*map(function_named, functions), *arguments)
        return list(answer) if isinstance(answer, Iterator) else answer

    def real_path(self, path: str) -> str | None:
        """Follow symlinks, or return None for a path that leaves the root.

        Neither this nor `links` is recorded, since a change to a symlink or a submodule voids every record.
        """
        return self._files.resolve(path)

    def links(self) -> Collection[str]:
        """Return the symlinks and the submodules."""
        return self._files.links()

    def kind(self, path: str) -> PathKind:
        self._record(NAME + name_key(self.real_path(path) or ""), "kind", path)
        return self._files.kind(path)

    def exists(self, pattern: str) -> bool:
        """Tell whether a file, a folder or a glob names anything."""
        return self.kind(pattern) in ("file", "folder") or (
            not Pattern(pattern).is_literal and any(self.files(pattern))
        )

    def files(self, pattern: str) -> Iterator[str]:
        """Yield the files that a file's path, a folder or a glob stands for, with symlinks followed."""
        kind = self.kind(pattern)
        written = f"{pattern}/" if kind == "folder" else Pattern(pattern).folder
        folder = self.real_path(written or ".")
        if kind == "file":
            yield self.real_path(pattern) or pattern
        elif folder is not None and (kind == "folder" or not Pattern(pattern).is_literal):
            rest, start = Pattern(pattern[len(written) :]), len(folder) + 1 if folder else 0
            found = (path for path in self._paths.under(folder) if rest.covers(path[start:]) and self._files.blob(path))
            yield from self._each_path(found, (NAME + name_key(folder), "files", (), (pattern,)))

    def entries(self, folder: str) -> list[str]:
        """Return the names in a folder, with a `/` behind those of folders."""
        real = self.real_path(folder or ".") or ""
        self._record(NAME + name_key(real), "entries", folder)
        kinds = ((last_name(path), self._files.kind(path)) for path in self._paths.children(real))
        return [f"{name}/" if kind == "folder" else name for name, kind in kinds if kind in ("file", "folder")]

    def ending_in(self, ending: str) -> Iterator[str]:
        """Yield the files and folders whose paths are `ending`, or end in a `/` and that."""
        tail = f"/{ending}"
        named = (path for path in self._paths.named(last_name(ending)) if path.endswith(tail) or path == ending)
        return self._each_path(filter(self._is_there, named), (NAME + name_key(ending), "ending_in", (), (ending,)))

    def named_like(self, key: str) -> Iterator[str]:
        """Yield the files and folders whose names have a `name_key`."""
        found = filter(self._is_there, self._paths.named_like(key))
        return self._each_path(found, (NAME + key, "named_like", (), (key,)))

    def files_where(self, is_wanted: Callable[[str], bool]) -> tuple[str, ...]:
        self.reads.add((PATHS + name_of(is_wanted), "files_where", (name_of(is_wanted),), ()))
        if is_wanted not in self._chosen:
            self._chosen[is_wanted] = tuple(filter(self._files.blob, self._paths.where(is_wanted)))
        return self._chosen[is_wanted]

    def version(self, path: str) -> str:
        """Return an id of a file's content, or the empty string if there is no such file."""
        real = self.real_path(path) or path
        self._record(FILE + real, "version", path)
        return self._files.blobs.fingerprint(self._files.blob(real))

    def ignore_files(self) -> dict[str, str]:
        """Return the versions of the `.gitignore` files, by their paths."""
        self._record(PATHS + name_of(is_gitignore), "ignore_files")
        return {path: blob for path in self._paths.named(".gitignore") if (blob := self._files.blob(path))}

    def fact(self, derive: Callable[..., T], path: str, *arguments: object) -> T | None:
        """Return `derive(path, content, *arguments)`, or None if the file is not there or can't be read."""
        real = self.real_path(path) or path
        self.reads.add((FILE + real, "fact", (name_of(derive),), (path, *arguments)))
        return self._files.blobs.fact(derive, real, self._files.blob(real), *arguments)

    def collect(
        self,
        is_wanted: Callable[[str], bool],
        derive: Callable[[str, bytes], Mapping[str, T] | None],
        key: str,
        among_notes: bool = False,
    ) -> dict[str, T | None]:
        """Return what each wanted file says of a key, by its path. A file that can't be parsed says None.

        `among_notes` promises that only notes are wanted, which spares a hook the import of the predicate.
        """
        trigger = NOTES if among_notes else PATHS + name_of(is_wanted)
        self.reads.add((trigger, "collect", (name_of(is_wanted), name_of(derive)), (key, among_notes)))
        if (is_wanted, derive) not in self._collected:
            by_key = self._collected[is_wanted, derive] = {}
            for path in self._paths.where(is_wanted):
                if blob := self._files.blob(path):
                    said = self._files.blobs.fact(derive, path, blob)
                    for each, value in [(None, None)] if said is None else said.items():
                        by_key.setdefault(each, {})[path] = value
        by_key = self._collected[is_wanted, derive]
        return by_key.get(key, {}) | by_key.get(None, {})

    def holders(self, is_wanted: Callable[[str], bool], *words: str) -> Iterator[str]:
        """Yield the wanted files of code that have all of some words, if only in a comment."""
        found = ((path, _about_words(path, words)) for path in self._holders(is_wanted, words))
        return self._witnessed(found, [(WORD + word, "holders", (name_of(is_wanted),), words) for word in words])

    def search(
        self, is_wanted: Callable[[str], bool], derive: Callable[..., T], words: tuple[str, ...], *arguments: object
    ) -> Iterator[tuple[str, T]]:
        """Yield each of the `holders` of some words whose `fact` is true, with that fact.

        A file that only has the words is not recorded, so a change that merely uses them bears on no note.
        """
        functions, files = (name_of(is_wanted), name_of(derive)), self._files
        found = (
            ((path, fact), [*_about_words(path, words), (FILE + path, "fact", functions[1:], (path, *arguments))])
            for path in self._holders(is_wanted, words)
            if (fact := files.blobs.fact(derive, path, files.blob(path), *arguments))
        )
        return self._witnessed(found, [(HOLDER + word, "search", functions, (words, *arguments)) for word in words])

    def has_words(self, path: str, *words: str) -> bool:
        self.reads.update(_about_words(path, words))
        return self._has_words(path, words)

    def tracked(self, glob: str) -> list[str]:
        """Return the tracked files that a path, a folder or a glob covers. Symlinks are not followed."""
        self._record(BELOW + _top_of(glob), "tracked", glob)
        return list(self._tracked(glob))

    def texts_matching(self, glob: str, pattern: str) -> dict[str, list[str]]:
        """Return, by path, what a pattern matches in the `tracked` files."""
        self._record(BELOW + _top_of(glob), "texts_matching", glob, pattern)
        return {path: [text for _, text in found] for path, found in self.lines_matching(glob, pattern).items()}

    def lines_matching(self, glob: str, pattern: str) -> dict[str, list[tuple[int, str]]]:
        """Return the same with the numbers of the lines, for a message. No verdict may rest on it."""
        return self._files.blobs.facts_of_all(matches_in, self._tracked(glob), pattern)

    def notes(self) -> "Store | None":
        """Return the notes. An earlier commit's are not read, so it has none."""
        self._record(NOTES, "notes")
        return self._store

    def is_executable(self, path: str) -> bool:
        real = self.real_path(path) or path
        self._record(FILE + real, "is_executable", path)
        return self._files.is_executable(real)

    def _record(self, trigger: str, method: str, *arguments: object) -> None:
        self.reads.add((trigger, method, (), arguments))

    def _each_path(self, paths: Iterable[str], question: Question) -> Iterator[str]:
        return self._witnessed(((path, [(NAME + name_key(path), "kind", (), (path,))]) for path in paths), [question])

    def _witnessed(self, found: Iterable[tuple[T, list[Question]]], whole: list[Question]) -> Iterator[T]:
        """Record the questions that bear out each item. Once all are yielded, the `whole` takes their place."""
        witnesses: set[Question] = set()
        for item, questions in found:
            witnesses.update(each for each in questions if each not in self.reads)
            self.reads.update(questions)
            yield item
        self.reads -= witnesses
        self.reads.update(whole)

    def _holders(self, is_wanted: Callable[[str], bool], words: Sequence[str]) -> Iterator[str]:
        if self._is_partial:
            return (path for path in self._paths.files if is_wanted(path) and self._has_words(path, words))
        return filter(is_wanted, self._files.holders(words) if words else ())

    def _tracked(self, glob: str) -> dict[str, str]:
        if glob not in self._covered:
            files, covers, links = self._files, Pattern(glob).covers, self._files.links()
            paths = (path for path in (glob, *self._paths.under(_top_of(glob))) if covers(path) and path not in links)
            self._covered[glob] = {
                path: blob for path in paths if (blob := files.blob(path)) and files.is_tracked(path)
            }
        return self._covered[glob]

    def _is_there(self, path: str) -> bool:
        return bool(self._files.blob(path)) or self._files.kind(path) == "folder"

    def _has_words(self, path: str, words: Sequence[str]) -> bool:
        blob = self._files.blob(path) if self._files.is_searched(path) else ""
        return bool(blob) and words_of(self._files.blobs.read(blob)).issuperset(map(str.encode, words))


def is_gitignore(path: str) -> bool:
    return last_name(path) == ".gitignore"


def function_named(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(import_module(module), function)


def name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}"


def words_searched(reads: Iterable[Question]) -> set[str]:
    return {trigger.partition(":")[2] for trigger, _, _, _ in reads if trigger.startswith((WORD, HOLDER))}


@lru_cache(maxsize=256)
def words_of(content: bytes | None) -> frozenset[bytes]:
    return frozenset(words_in(content or b""))


def _about_words(path: str, words: Sequence[str]) -> list[Question]:
    return [(WORD + word, "has_words", (), (path, *words)) for word in words]


def _top_of(glob: str) -> str:
    pattern = Pattern(glob)
    return glob if pattern.is_literal else pattern.folder[:-1]
