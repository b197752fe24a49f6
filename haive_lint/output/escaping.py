"""Keeping a note's text as text: in a terminal, a CI log and GitHub's Markdown."""

import json
import re

from haive_lint.model.regexes import regex

_UNPRINTABLE = regex("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WORKFLOW_COMMAND = regex(r"\A(\s*+:):(?=[\w-]++(?: |::))")

# GitHub finds @mentions and #references after it has rendered the Markdown, so no escape hides them.
_JOINER = "\u2060"

_MENTION = regex(r"(?<![A-Za-z0-9/])@(?=[A-Za-z0-9])")
_REFERENCE = regex(r"(?:@|#(?=\d)|(?i:gh)-(?=\d))")
_INLINE_MARK = regex(r"[\\*\[\]~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=(?i:www))\.")
_BLOCK_MARK = regex(r"^(\d+(?=[.)](?: |$))|(?=[-+=#:]))")
_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord("`"): "&#96;"}


def printable(text: str) -> str:
    """One line that a terminal or a CI log shows and does not obey. Each character stays one character."""
    line = _UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\r\n" else "\ufffd", text)
    return _WORKFLOW_COMMAND.sub(r"\1：", line).replace("##[", "#＃[")


def json_text(data: object) -> str:
    """JSON that a CI log does not obey and a strict reader takes: a file name's stray bytes become U+FFFD."""
    whole = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(data, ensure_ascii=False))
    return inert_json(json.dumps(json.loads(whole), indent=2)) + "\n"


def inert_json(source: str) -> str:
    """The same JSON, spelt so that a CI log finds no command in it."""
    return source.replace("##[", "##\\u005b")


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters. Shorten before escaping, so that no escape is cut in two."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def markdown_prose(text: str) -> str:
    """One line of Markdown that shows `text` as it is. Only pairs of backticks keep their meaning."""
    pieces = re.split(r"(?<!`)`([^`]+)`(?!`)", printable(text).strip())
    line = "".join(markdown_code(piece) if number % 2 else _plain(piece) for number, piece in enumerate(pieces))
    return _BLOCK_MARK.sub(r"\1\\", line)


def markdown_code(text: str) -> str:
    """A code span, whatever backticks `text` holds."""
    text = _without_mentions(printable(text))
    ticks = "`" * (_longest_backtick_run(text) + 1)
    padding = " " if text.strip() and (text[0] in "` " or text[-1] in "` ") else ""
    return text and f"{ticks}{padding}{text}{padding}{ticks}"


def is_verbatim(text: str) -> bool:
    """Whether a code block shows `text` as it is, and gives the same bytes to one who copies it."""
    return not _UNPRINTABLE.search(text.replace("\t", "").replace("\n", ""))


def markdown_block(text: str, language: str) -> str:
    """A fenced block that no line of `text` can close."""
    fence = "`" * max(_longest_backtick_run(text) + 1, 3)
    return f"{fence}{language}\n" + (text and text.removesuffix("\n") + "\n") + fence


def markdown_cell(markdown: str) -> str:
    """Makes what `markdown_prose` and `markdown_code` gave fit for a table, where even a code span ends at `|`."""
    return markdown.replace("\\|", f"\\{_JOINER}|").replace("|", "\\|")


def _plain(text: str) -> str:
    text = _REFERENCE.sub(rf"\g<0>{_JOINER}", text)
    return _INLINE_MARK.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _without_mentions(text: str) -> str:
    return _MENTION.sub(f"@{_JOINER}", text)


def _longest_backtick_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
