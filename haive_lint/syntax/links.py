"""Links to files: the path in one, and how to write it for a file that moved."""

from urllib.parse import quote, unquote

from haive_lint.model.fix import Edit
from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value

_FILE_PART = regex(r"[^#?]*?(?=(?::\d++(?:[-:]\d++)?)?(?:[#?]|\Z))")
_ESCAPE = regex(r"\\(?=[^\w\s])")
_PLACEHOLDER = regex(r"[{}<>$*…]|\.\.\.|(?:^|/)path/to/|^[\w-]++(?:\.[\w-]++)*?\.(?:com|org|io|dev|net)(?:/|$)")
_NEEDS_QUOTING = regex(r"[\s()<>#?%\\]")
# Many files have one of these names, so it tells a reader nothing.
_COMMON_NAMES = ("skill", "readme", "index", "agents", "claude", "mod", "__init__")
_LABEL_END = regex(r"[`*_]*+\]\(<?(?:mdc:|https?://[^\s()]*+)?\Z")
_LONGEST_ADDRESS = 300


def file_of(link: Value) -> str:
    """The path that a link holds, less any fragment or line number."""
    return unquote(_ESCAPE.sub("", _file_part(link)))


def may_be_a_placeholder(written: str) -> bool:
    """As in `[text](url)` or `[guide](docs/{name}.md)`."""
    return not ("/" in written or "." in written) or bool(_PLACEHOLDER.search(written))


def relink(link: Value, new: str, path: str, text: str) -> tuple[list[Edit], str]:
    """The edits that make a link lead to `new`, and any doubt. A label that repeats the path or its name follows it."""
    start, old = link.span.start, file_of(link)
    spelt = _NEEDS_QUOTING.sub(lambda match: quote(match[0]), new)
    edits = [Edit(path, Span(start, start + len(_file_part(link))), spelt)]
    label_end = _LABEL_END.search(text, max(start - _LONGEST_ADDRESS, 0), start)
    end = label_end.start() if label_end else 0
    for before, after in ((old, new), (old.lstrip("./"), new.lstrip("./")), (last_name(old), last_name(new))):
        if not before or not text.endswith((f"[{before}", f"`{before}"), 0, end):
            continue
        if before == after:
            break
        if "/" not in after and after.lower().partition(".")[0] in _COMMON_NAMES:
            return edits, f"its label is still `{before}`"
        return [Edit(path, Span(end - len(before), end), after), *edits], ""
    return edits, ""


def _file_part(link: Value) -> str:
    match = _FILE_PART.match(link.text)
    return match[0] if match else link.text
