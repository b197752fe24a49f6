import pytest

from haive_lint.repo.scratch import write_files
from haive_lint.staleness.codeowners import CodeOwners


def owners(tmp_path, text, *paths, prefix=""):
    write_files(tmp_path, {"CODEOWNERS": text})
    return " ".join(CodeOwners(tmp_path, prefix).of(paths))


@pytest.mark.parametrize(
    ("pattern", "owned", "not_owned"),
    [
        ("*.js", "a/b/c.js", "a/b/c.JS"),
        ("/build/logs/", "build/logs/a/b.txt", "x/build/logs/b.txt"),
        ("apps/", "x/apps/a/b.py", "x/apps"),
        ("docs/*", "docs/start.md", "docs/app/faq.md"),
        ("docs/*", "docs/start.md", "x/docs/start.md"),
        ("/*", "setup.py", "src/a.py"),
        ("**/logs", "deep/down/logs/a.txt", "blogs/a.txt"),
        ("src/**/test", "src/test/a.py", "lib/test/a.py"),
        ("src/**.py", "src/a.py", "src/deep/a.py"),
        ("src/tax", "src/tax/a.py", "src/taxes.py"),
        ("a?.py", "ab.py", "abc.py"),
        ("/app/[id]/", "app/[id]/page.tsx", "app/i/page.tsx"),
        (r"my\ docs/", "my docs/a.md", "my/a.md"),
    ],
)
def test_patterns_match_as_on_github(tmp_path, pattern, owned, not_owned):
    assert [owners(tmp_path, f"{pattern} @a\n", path) for path in (owned, not_owned)] == ["@a", ""]


@pytest.mark.parametrize(
    ("later_line", "expected"),
    [
        ("*.py @acme/python dev@example.com # and @nobody", "@acme/python dev@example.com"),
        ("* @all", "@all"),
        ("/src/a.py", ""),
        ("# /src/ @b", "@a"),
        ("!/src/a.py @b", "@a"),
        ("/src/a.py b", "@a"),
    ],
)
def test_the_last_valid_line_that_matches_decides(tmp_path, later_line, expected):
    assert owners(tmp_path, f"\ufeff/src/\t@a\r\n\r\n{later_line}\r\n", "src/a.py") == expected


def test_the_owner_of_everything_yields_to_the_owner_of_something(tmp_path):
    assert owners(tmp_path, "* @all\n/src/ @a\n/lib/ @b @a\n", "x.md", "src/a.py", "lib/b.py") == "@a @b"


def test_paths_count_from_the_top_of_the_repository(tmp_path):
    assert owners(tmp_path, "/shop/src/ @a\n/src/ @b\n", "src/a.py", prefix="shop/") == "@a"


def test_only_the_first_file_counts(tmp_path):
    write_files(tmp_path, {".github/CODEOWNERS": "*.md @first\n", "docs/CODEOWNERS": "* @third\n"})
    assert owners(tmp_path, "* @second\n", "a.md", "a.py") == "@first"
