"""Telling code that was edited as it moved from other code made from the same template."""

from haive_lint.model.regexes import regex
from haive_lint.symbols.languages import ending_of, language_of
from haive_lint.symbols.names import subwords
from haive_lint.tracking.file_changes import stem_of
from haive_lint.tracking.similarity import tokenize

# A move changes these lines, whatever else it leaves alone.
_ABOUT_PLACE = regex(
    r"^\s*+(?:import|from|package|use|using|namespace|#\s*+include|require|mod|module)\b|\.\.?/|require\("
)
_LITERAL = regex(r"""["'][^"'\n]*+["']|(?<![\w.])\d[\d._]*+(?!\w)""")
_SETTING = regex(r"(?<=[=:]).*|(?<=^oid ).*|(?<=^size ).*")
_PROSE = (".md", ".mdc", ".mdx", ".rst", ".txt", ".adoc")


def why_another_file(old: str, new: str, before: str, after: str, has_namesakes: bool) -> str:
    """Say why an added file may be another one from the removed file's template, or return an empty string.

    Two files from one template each have words of their own, so only a file that lost none is surely the same.
    A file may lose words if its name vouches for it.
    """
    if stem_of(old) != stem_of(new):
        lost = lost_words(before, after)
        return "both its name and its text changed, so it may be another file from the same template" if lost else ""
    lost = lost_words(*("\n".join(_own_lines(text)) for text in (before, after)))
    if lost and has_namesakes:
        return "its text changed and other files have its name, so it may be another file from the same template"
    return why_another_subject(old, new, lost)


def why_another_subject(old: str, new: str, lost: frozenset[str]) -> str:
    """Name a word that both a name and its text lost, as from `refunds/job.py` to `mail/job.py`, if there is one."""
    dropped = (subwords(old) - subwords(new)) & subwords(" ".join(lost))
    return f"its name and its text both lost `{min(dropped)}`, so it may serve another purpose" if dropped else ""


def lost_words(before: str, after: str, *own_names: str) -> frozenset[str]:
    """Return the words that stand less often in the later text, apart from its own names."""
    return frozenset(tokenize(before, *own_names).words - tokenize(after, *own_names).words)


def has_other_values(before: str, after: str, *own_names: str) -> bool:
    """Whether each of two texts holds a string or a number that the other lacks, apart from its own names."""
    ours, theirs = (
        {tokenize(literal, *own_names).tokens for literal in _LITERAL.findall("\n".join(_own_lines(text)))}
        for text in (before, after)
    )
    return bool(ours - theirs and theirs - ours)


def why_only_values_differ(path: str, before: str, after: str) -> str:
    """Say so if two texts have the same lines with other strings, numbers or settings, or return an empty string."""
    ours, theirs = _own_lines(before), _own_lines(after)
    if ending_of(path) in _PROSE or len(ours) != len(theirs):
        return ""
    values = _LITERAL if language_of(path) else _SETTING
    changed = [(was, now) for was, now in zip(ours, theirs, strict=True) if was.split() != now.split()]
    if not changed or any(values.sub("", was).split() != values.sub("", now).split() for was, now in changed):
        return ""
    return "the two files differ only in their values, as two from one template do"


def _own_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip() and not _ABOUT_PLACE.search(line)]
