"""Finding what prose names: in running text, code spans, shell blocks and tree drawings."""

import re
from collections.abc import Iterator

from haive_lint.formats.markdown import CodeBlock, Prose, within
from haive_lint.formats.mentions.commands import in_bare_commands, in_commands, starts_like_a_command
from haive_lint.formats.mentions.trees import in_tree, is_tree
from haive_lint.formats.mentions.words import in_expression, in_running_text, in_word, leading_call
from haive_lint.model.mention import Mention
from haive_lint.model.text import Value

_SHELLS = {"bash", "sh", "shell", "zsh", "fish", "console", "shell-session", "terminal", "powershell", "pwsh", "cmd"}
_PLAIN = {"", "text", "txt", "plain", "plaintext", "tree"}
_LINK_LABEL_END = re.compile(r"[`*_]*+\]\(")
_FOLDER = re.compile(r"[\w-]++`\s(?:folder|directory)\b")
_SPACED_PATH = re.compile(r"[\w.-]++/[\w ./-]++(?<=\w)")


def find_mentions(text: str, prose: Prose) -> list[Mention]:
    """In the order of the text."""
    destinations = [destination.span for destination in prose.destinations]
    found = [
        mention
        for block in prose.blocks
        for mention in (*in_running_text(text, block), *in_bare_commands(text, block))
        if not (prose.in_code_span(mention.value.span.start) or within(destinations, mention.value.span.start))
    ]
    found += (mention for code in prose.code_spans for mention in _in_code_span(text, code))
    found += (mention for block in prose.code_blocks for mention in _in_code_block(text, block))
    # A path that labels a link stands or falls with that link.
    unlinked = (
        each
        for each in found
        if each.kind not in ("path", "name") or not _LINK_LABEL_END.match(text, each.value.span.end)
    )
    return sorted(unlinked, key=lambda mention: mention.value.span)


def _in_code_span(text: str, code: Value) -> Iterator[Mention]:
    if len(code.text.split(maxsplit=1)) == 1:
        yield from in_word(code)
        if _FOLDER.match(text, code.span.start):
            yield Mention("path", code)
    elif call := leading_call(code):
        yield from in_word(call)
    else:
        if _SPACED_PATH.fullmatch(code.text):
            yield Mention("path", code)
        yield from in_commands(text, code.span, wrapped=True)
        yield from in_expression(code)


def _in_code_block(text: str, block: CodeBlock) -> Iterator[Mention]:
    if block.language not in _SHELLS and block.language not in _PLAIN:
        return
    if is_tree(text, block.content):
        yield from in_tree(text, block.content)
    elif block.language in _SHELLS or starts_like_a_command(text, block.content):
        yield from in_commands(text, block.content)
