"""A collection of paths, by their names and by their folders."""

import posixpath
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property, lru_cache

from haive_lint.model.patterns import last_name


class PathIndex:
    """Indexes some files and the folders above them. Each part is built when it is first needed."""

    def __init__(self, files: Collection[str]) -> None:
        self._files = files
        self._chosen: dict[Callable[[str], bool], list[str]] = {}

    @cached_property
    def files(self) -> list[str]:
        return sorted(self._files)

    def under(self, folder: str) -> list[str]:
        """Return the files at any depth below a folder, in order. The root is the empty string."""
        files = self.files
        return files[bisect_left(files, f"{folder}/") : bisect_left(files, f"{folder}0")] if folder else files

    def children(self, folder: str) -> list[str]:
        """Return the paths of the files and folders directly in a folder."""
        return self._children.get(folder, [])

    def named(self, name: str) -> list[str]:
        """Return the files and folders that have a name."""
        return self._by_name.get(name, [])

    def named_like(self, key: str) -> list[str]:
        """Return the files and folders whose names have a `name_key`."""
        return [path for name in self._names_by_key.get(key, ()) for path in self._by_name[name]]

    def where(self, is_wanted: Callable[[str], bool]) -> list[str]:
        if is_wanted not in self._chosen:
            self._chosen[is_wanted] = list(filter(is_wanted, self.files))
        return self._chosen[is_wanted]

    @cached_property
    def _with_folders(self) -> list[str]:
        paths = folders = set(self._files)
        while folders := {path.rpartition("/")[0] for path in folders} - paths - {""}:
            paths |= folders
        return sorted(paths)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for path in self._with_folders:
            children[path.rpartition("/")[0]].append(path)
        return children

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self._with_folders:
            by_name[path.rpartition("/")[2]].append(path)
        return by_name

    @cached_property
    def _names_by_key(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self._by_name:
            names[name_key(name)].append(name)
        return names


@lru_cache(2**16)
def name_key(path: str) -> str:
    """Return what `Look-At`, `look_at/` and `src/look_at.py` have in common: the letters and digits of the stem."""
    return "".join(filter(str.isalnum, posixpath.splitext(last_name(path))[0])).casefold()
