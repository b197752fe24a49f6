import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from haive_lint.output.escaping import json_text, markdown_cell, markdown_code, markdown_prose

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = (
    *"`|\\*_[]()<>&#~!-+=:@$ \n\r\t\x1b\x00",
    *("```", "a", "1.", "<b>", "</details>", "<!--", "&amp;", "@octocat", "::error::", "##[group]", "[a](b)", "---"),
)
hostile = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
quick = settings(max_examples=100, deadline=None, database=None)


def kinds(markdown):
    return [each.type for token in PARSER.parse(markdown) for each in (token, *(token.children or ()))]


def shown(markdown):
    return "".join(child.content for child in PARSER.parse(markdown)[1].children).replace("\u2060", "")


def assert_inert(markdown):
    assert not re.search(r"(?<![\w/])@octocat|^\s*::|##\[|[\x00-\x09\x0b-\x1f]", markdown, re.MULTILINE)


@quick
@given(hostile)
def test_prose_is_one_paragraph_of_text_and_code(text):
    markdown = markdown_prose(text)
    assert set(kinds(markdown)) <= {"paragraph_open", "inline", "text", "code_inline", "paragraph_close"}
    assert_inert(markdown)


@quick
@given(hostile, hostile)
def test_a_cell_stays_one_cell(prose, code):
    row = f"| {markdown_cell(markdown_prose(prose))} | {markdown_cell(markdown_code(code))} | end |"
    tokens = PARSER.parse(f"| a | b | c |\n|---|---|---|\n{row}\n")
    cells = [token for token in tokens if token.type == "inline"][3:]
    assert cells[2].content == "end"
    assert {child.type for cell in cells for child in cell.children} <= {"text", "code_inline"}
    assert_inert(row)


@pytest.mark.parametrize(
    "text", ["<img src=x>", "*a* _b_ snake_case", "1. one", "# title", "[a](b)", "a \\ b &amp; c", "``", "@team #12"]
)
def test_a_reader_sees_the_text_as_it_was_written(text):
    assert shown(markdown_prose(text)) == shown(markdown_code(text)) == text


def test_ordinary_text_is_left_readable():
    text = "`calc_tax` is no longer in src/billing/tax_rates.ts (3 notes)."
    assert markdown_prose(text) == text


def test_prose_links_to_no_issue_or_site():
    assert markdown_prose("closes #12, see https://example.com") == "closes #\u206012, see https\\://example.com"


def test_json_keeps_its_value_and_holds_no_command_or_stray_byte():
    text = json_text({"a\udcff": ["##[error]\x1b 🙂"]})
    assert (msgspec.json.decode(text), "##[" in text) == ({"a\ufffd": ["##[error]\x1b 🙂"]}, False)
