"""Line ends that are git's doing. The verdict is on git's own copy, so that it is the same on every machine."""

from haive_lint.formats.role.layout import CRLF_SUBJECT, NAME
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.repo.snapshot import Snapshot


def is_made_by_checkout(problem: Problem, note: Note, snapshot: Snapshot) -> bool:
    """Whether the fault is a CRLF that git does not store, as under `core.autocrlf`."""
    git = snapshot.git
    if problem.subject != CRLF_SUBJECT or note.format != NAME or git is None or snapshot.source != "worktree":
        return False
    path = snapshot.resolve(note.path) or note.path
    # git leaves the line ends alone in a file that it already holds with CRLF.
    if b"\r\n" in (git.read_object(f":{git.prefix}{path}") or b""):
        return False
    if snapshot.files[path]:
        return True
    hashing = ("hash-object", "--stdin")
    content = snapshot.read(path)
    return git.run(*hashing, f"--path={path}", stdin=content) != git.run(*hashing, "--no-filters", stdin=content)
