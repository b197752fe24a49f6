"""The cache never changes a result."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st
from stores import NOTE, TAX, healthy
from support import Repo

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory

ANCHOR = "anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]"
EDITS = [
    {"src/tax.py": TAX},
    {"src/tax.py": TAX.replace("calc_tax", "compute_tax")},
    {"src/tax.py": TAX.replace("max", "min")},
    memory(ANCHOR),
    memory(ANCHOR, body="Round twice, in `src/tax.py`."),
    {NOTE: memory("tags: tax\n" + ANCHOR)[NOTE].replace("\n", "\r\n")},
    memory(f"related_ids: [{MEMORY_ID}]", "Totals are net.", OTHER_ID),
    {NOTE: "---\n["},
    {"AGENTS.md": "Tax is in `src/tax.py`; see `calc_tax()`.\n"},
    {".gitignore": "src/tax.py\n"},
    {".gitignore": ""},
    {".haive-lint.toml": 'decay-days = 1\ninclude = ["README.md"]\ntoken-budget = 1'},
    {".haive-lint.toml": 'exclude = ["AGENTS.md"]\nignore = ["anchor-path"]'},
]
COMMANDS = [
    "git add -A",
    "git add -A; git commit -qm Change",
    "git add -A; git commit -qm Change",
    "git commit -qam Amended --amend",
    "git mv src/tax.py src/vat.py",
    "rm src/tax.py",
    "git checkout -qf HEAD~",
    "git checkout -qf main",
    "git config core.autocrlf true",
    "for file in .git/haive-lint/*; do printf damage | dd of=$file bs=1 seek=40 conv=notrunc; done",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=8)
@given(st.lists(st.sampled_from(EDITS) | st.sampled_from(COMMANDS), min_size=6, max_size=10))
def test_cached_and_uncached_runs_agree_after_any_steps(steps):
    with TemporaryDirectory() as folder:
        repo = Repo.create(Path(folder, "repo"))
        first = repo.commit({**healthy(), **memory(ANCHOR), **EDITS[8]})
        for step in steps:
            if isinstance(step, str):
                repo.spawn("sh", "-c", step)
            else:
                repo.write(step)
            for mode in ((), ("--staged",), ("--since", first)):
                assert repo.check(*mode) == repo.check(*mode, "--no-cache")


def test_the_cache_is_under_the_git_directory_and_no_cache_leaves_none(repo):
    repo.commit(healthy())
    repo.check("--no-cache")
    assert not (repo.root / ".git/haive-lint").exists()
    repo.check()
    assert list((repo.root / ".git/haive-lint").iterdir())
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_a_cache_that_cannot_be_written_is_no_error(repo):
    repo.write({**healthy(), ".git/haive-lint": "a file in the way"})
    assert repo.check().code == 0
