"""Changes to files, as edits for the editor to make."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lsprotocol import types

from haive_lint.lsp.folder import Folder
from haive_lint.model.text import BOM, Lines, Span
from haive_lint.repo.writing import FileChange
from haive_lint.syntax.decoding import decode, is_utf8


def workspace_edit(
    changes: Sequence[FileChange], folder: Folder, able: types.WorkspaceEditClientCapabilities
) -> types.WorkspaceEdit | None:
    """None if the editor can't make all of the changes. The encoding of a file is its business, not ours."""
    moves = [types.RenameFile(folder.uri(each.path), folder.uri(each.moved_to)) for each in changes if each.moved_to]
    can_move = able.document_changes and types.ResourceOperationKind.Rename in (able.resource_operations or ())
    if not changes or (moves and not can_move) or not all(is_utf8(each.before or b"") for each in changes):
        return None
    # An edit is worked out from the real file's buffer, and would not fit that of a symlink to it.
    edits = {
        folder.real_path(each.path): list(_text_edits(each, folder)) for each in changes if each.before != each.after
    }
    if not able.document_changes:
        return types.WorkspaceEdit(changes={folder.uri(path): its_edits for path, its_edits in edits.items()})
    in_files = [types.TextDocumentEdit(_identifier(path, folder), its_edits) for path, its_edits in edits.items()]
    return types.WorkspaceEdit(document_changes=[*in_files, *moves])


def _identifier(path: str, folder: Folder) -> types.OptionalVersionedTextDocumentIdentifier:
    """With the version, the editor refuses an edit to text that has changed since."""
    version = folder.documents[path].version if path in folder.documents else None
    return types.OptionalVersionedTextDocumentIdentifier(folder.uri(path), version)


def _text_edits(change: FileChange, folder: Folder) -> Iterator[types.TextEdit]:
    """One for each run of changed lines, so that the cursor and the marks elsewhere stay where they are."""
    # An editor keeps a BOM apart from the text.
    old, new = (Lines(decode(data).removeprefix(BOM)) for data in (change.before or b"", change.after))
    positions = folder.positions_in(old.text)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, _split(old), _split(new)).get_opcodes():
        if tag != "equal":
            yield types.TextEdit(positions.range(_span(old, start, end)), _span(new, new_start, new_end).of(new.text))


def _split(lines: Lines) -> list[str]:
    return [_span(lines, index, index + 1).of(lines.text) for index in range(len(lines))]


def _span(lines: Lines, start: int, end: int) -> Span:
    """Of whole lines, counted from 0."""
    return Span(lines.start(start + 1), lines.start(end + 1))
