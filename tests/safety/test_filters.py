"""A note that git stores through a clean filter, as git-crypt has it do."""

import pytest

NOTES = {".mcp.json": '{"command": "./gone.sh"}', "ops/AGENTS.md": "See [it](gone.md).\n", "ops/keys.md": "[a](b.md)\n"}


def skipped(run):
    assert (run.code, run.findings) == (0, [])
    return [each["path"] for each in run.json["skipped"] if "the filter `crypt`" in each["reason"]]


@pytest.mark.parametrize("clean", ["printf '\\000CRYPT'; base64", "base64"])
@pytest.mark.parametrize(
    "attributes",
    [
        {".gitattributes": "/.mcp.json filter=crypt diff=crypt\nops/** filter=crypt\n"},
        {".gitattributes": "[attr]secret filter=crypt\n*.json secret\n", "ops/.gitattributes": '"*.md" secret\r\n'},
        {".git/info/attributes": "* filter=crypt\nCLAUDE.md !filter\n"},
    ],
)
def test_it_is_skipped_with_the_reason(repo, clean, attributes):
    repo.commit({"CLAUDE.md": "@ops/keys.md\n"})
    repo.git("config", "filter.crypt.clean", clean)
    repo.write({**attributes, **NOTES})
    repo.git("add", "-A")
    runs = [repo.lint("hook", "--format", "json"), repo.check("--staged"), repo.check("--since", "main"), repo.check()]
    assert list(map(skipped, runs)) == [list(NOTES)] * 4
    repo.commit()
    repo.git("config", "--unset", "filter.crypt.clean")
    repo.write(dict.fromkeys(NOTES))
    repo.git("checkout", ".")
    assert skipped(repo.check()) == list(NOTES)


def test_other_notes_are_checked(repo):
    repo.commit({".gitattributes": "*.png filter=lfs\nops filter=a\n# * filter=a\n", "ops/AGENTS.md": "[a](b.md)\n"})
    assert repo.check().rules == ["broken-link"]
