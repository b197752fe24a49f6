"""Relative Markdown links."""

import pytest

from haive_lint.formats.haive.samples import memory

GUIDE = "# Guide\n\nHow to cut a release, step by step.\n"


def test_a_link_is_followed_with_its_label_and_fragment(repo):
    text = "[`../docs/{0}`](../docs/{0}#steps), [root](/docs/{0}) and [it][guide].\n\n[guide]: ../docs/{0}\n"
    repo.commit({"docs/old.md": GUIDE, "web/AGENTS.md": text.format("old.md")})
    repo.move("docs/old.md", "docs/new.md")
    assert repo.check().rules == ["broken-link"] * 3
    repo.check("--fix")
    assert repo.read("web/AGENTS.md") == text.format("new.md")


def test_a_new_name_with_a_space_stays_one_link(repo):
    repo.commit({"a b.md": GUIDE, "AGENTS.md": "[guide](a%20b.md)\n"})
    repo.move("a b.md", "c (d).md")
    repo.check("--fix")
    assert repo.read("AGENTS.md") == "[guide](c%20%28d%29.md)\n"


def test_a_link_in_a_memory_starts_from_its_folder(repo):
    repo.commit({"docs/old.md": GUIDE, **memory(body="See [the guide](../../../docs/old.md).")})
    repo.move("docs/old.md", "docs/new.md")
    assert [each["suggestions"][0]["value"] for each in repo.check().findings] == ["../../../docs/new.md"]


def test_what_is_not_a_link_to_a_file_here(repo):
    text = """\
[web](https://example.com/a.md) [top](#top) [home](~/.config/app.toml) [text](url) [a](docs/{name}.md)
[b](path/to/file.md) [c](www.example.com/a) [line](src/a.py:12) [cursor](mdc:src/a.py) `[code](gone.md)`

```
[fenced](gone.md)
```
"""
    repo.commit({"AGENTS.md": text, "src/a.py": "A = 1\n"})
    run = repo.check()
    assert run.findings == []
    assert "~/.config/app.toml" in [each["subject"] for each in run.json["skipped"]]


def test_a_link_that_never_led_anywhere_is_reported(repo):
    repo.commit({"AGENTS.md": "[guide](docs/guide.md), [licence](LICENSE), [x](mdc:src/a.py)\n", "LICENSE": "MIT\n"})
    repo.commit({"LICENSE": None})
    assert [each["subject"] for each in repo.check().findings] == ["docs/guide.md", "LICENSE", "src/a.py"]


def test_a_link_behind_a_symlink_may_lead_from_the_real_file(repo):
    text = "[{0}.md]({0}.md), [{0}.md](mdc:docs/{0}.md)\n"
    (repo.root / "AGENTS.md").symlink_to("docs/agents.md")
    repo.commit({"docs/agents.md": text.format("style"), "docs/style.md": "# Style\n\nBe brief.\n"})
    assert repo.check().findings == []
    repo.move("docs/style.md", "docs/tone.md")
    repo.check("--fix")
    assert repo.read("docs/agents.md") == text.format("tone")


@pytest.mark.parametrize("inner", ["```sh\nmake\n```\n\n[Task](task-1.md)\n", "\n```\n[Task](task-1.md)\n```\n"])
def test_a_fence_inside_a_sample_of_markdown_does_not_make_its_links_real(repo, inner):
    repo.commit({"AGENTS.md": f"See [the guide](guide.md).\n\n```markdown\n# Plan\n{inner}```\n"})
    assert [each["subject"] for each in repo.check().findings] == ["guide.md"]


def test_a_link_after_a_whole_sample_of_markdown_is_checked(repo):
    repo.commit({"AGENTS.md": "```markdown\n# Plan\n```\n\nSee [the guide](guide.md).\n\n```sh\nmake\n```\n"})
    assert [each["subject"] for each in repo.check().findings] == ["guide.md"]


def test_only_a_link_that_is_itself_the_example_may_lead_nowhere(repo):
    repo.commit({"AGENTS.md": "Example: [a.mdc](mdc:rules/a.mdc). For an example, see [this](docs/b.md).\n"})
    assert [each["subject"] for each in repo.check().findings] == ["docs/b.md"]
