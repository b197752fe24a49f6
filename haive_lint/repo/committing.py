"""Making a commit beside the checkout: the working tree, the index and HEAD stay as they are."""

import os
import tempfile
from collections.abc import Iterator, Sequence

from msgspec import Struct

from haive_lint.repo.git import Git
from haive_lint.repo.writing import FileChange


class Author(Struct, frozen=True):
    name: str
    email: str


def commit_changes(git: Git, parent: str, changes: Sequence[FileChange], message: str, author: Author) -> str:
    """The commit takes its parent's date, so the same changes on the same parent give the same id."""
    date = git.run("show", "--no-patch", "--format=%cI", parent).decode().strip()
    details = {"NAME": author.name, "EMAIL": author.email, "DATE": date}
    people = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in details.items()}
    entries = "".join(_index_entries(git, parent, changes)).encode(errors="surrogateescape")
    with tempfile.TemporaryDirectory() as folder:
        index = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        git.run("read-tree", parent, environment=index)
        git.run("update-index", "-z", "--index-info", stdin=entries, environment=index)
        tree = git.run("write-tree", environment=index).decode().strip()
    made = git.run("commit-tree", "--no-gpg-sign", "-p", parent, tree, stdin=message.encode(), environment=people)
    return made.decode().strip()


def has_work_of_others(git: Git, tip: str, base: str, author: Author) -> bool:
    """Whether anyone but `author` wrote or amended a commit that `tip` adds to `base`."""
    return bool(set(git.run("log", "--format=%ae%n%ce", f"{base}..{tip}", "--").split()) - {author.email.encode()})


def messages_since(git: Git, tip: str, bases: Sequence[str]) -> list[str]:
    """The messages of the commits that `tip` adds to the bases, with its own first."""
    return git.records("log", "-z", "--topo-order", "--format=%B", tip, "--not", *bases, "--")


def recorded_parents(git: Git, commit: str) -> list[str]:
    """The parents that a commit names, even those that a shallow clone hides."""
    header = (git.read_object(commit) or b"").partition(b"\n\n")[0]
    return [line.split()[1].decode() for line in header.split(b"\n") if line.startswith(b"parent ")]


def _index_entries(git: Git, parent: str, changes: Sequence[FileChange]) -> Iterator[str]:
    modes = {record.partition("\t")[2]: record[:6] for record in git.records("ls-tree", "-r", "-z", parent)}
    for change in changes:
        blob = git.run("hash-object", "-w", "--no-filters", "--stdin", stdin=change.after).decode().strip()
        if change.moved_to:
            yield f"0 {'0' * len(blob)}\t{git.prefix}{change.path}\0"
        yield f"{modes[change.path]} {blob}\t{git.prefix}{change.moved_to or change.path}\0"
