"""The copy of the project that a reader is started in, so that it can neither change nor see what it must not."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from haive_lint.engine.privacy import without_private_blocks
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.repo.blobs import LARGEST_READ

# A client takes its hooks, servers, policies and variables from these.
_SETS_UP_A_CLIENT = regex(r"(?i)(?:^|/)(?:\.env$|\.mcp\.json$|\.(?:claude|codex|cursor|gemini)/.*(?<!\.md)(?<!\.mdc)$)")


@contextmanager
def copy_for_a_reader(context: Context) -> Iterator[Path]:
    """It has the tracked files, less private blocks, personal notes, agents' configs, symlinks and git's own folder."""
    snapshot, documents, history = context.snapshot, context.store.documents, context.history
    withheld = {path for path, each in documents.items() if each.notes[0].personal or each.notes[0].kind == "config"}
    withheld.update(note.path for note in context.store.excluded if note.personal)
    paths = [path for path in context.tree.tracked("**") if not (path in withheld or _SETS_UP_A_CLIENT.search(path))]
    with TemporaryDirectory(prefix="haive-lint-") as folder:
        for path, content in zip(paths, history.read_all([history.current_blob(each) for each in paths]), strict=True):
            if content is not None and len(content) <= LARGEST_READ:
                file = Path(folder, path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(without_private_blocks(path, content, context))
                with suppress(OSError):
                    file.chmod((snapshot.root / path).stat().st_mode | 0o600)
        yield Path(folder)
