"""Every Python block in the manual runs: a page from top to bottom, as one script, in an empty folder."""

import sys

import pytest
from markdown_it import MarkdownIt
from support import PROJECT, Repo


def script_of(page):
    """Each block stays on its line, so that a traceback points into the page."""
    script = ""
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type == "fence" and token.info == "python":
            script += "\n" * (token.map[0] + 1 - script.count("\n")) + token.content
    return script


PAGES = [page for page in sorted(PROJECT.glob("docs/*.md")) if script_of(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    run = Repo(tmp_path).spawn(sys.executable, "-W", "error", "-", stdin=script_of(page))
    assert run.code == 0, run.text
