"""A kind of reference that is one file gets blame, suppression and fixes from the core."""

import pytest

READS = {
    "app.py": 'url = os.environ["{}"]\n',
    "app.ts": "const url = process.env.{} ?? fallback\n",
    "app.go": 'package app\n\nvar url = os.Getenv("{}")\n',
    "app.rs": 'fn url() -> String {{ env::var("{}").unwrap() }}\n',
    "app.rb": 'connect(ENV.fetch("{}"))\n',
}


@pytest.mark.parametrize("file", READS)
@pytest.mark.parametrize("said", ["Set `{}` first.", "Use `${}`.", "```sh\n{}=1 ./serve\n```"])
def test_a_renamed_variable(repo, file, said):
    repo.commit({file: READS[file].format("SHOP_URL"), "AGENTS.md": said.format("SHOP_URL")})
    repo.write({file: READS[file].format("STORE_URL")})
    repo.git("add", "-A")
    [finding] = repo.check("--staged").findings
    assert (finding["rule"], finding["subject"], finding["fix"]) == ("dead-reference", "SHOP_URL", "unsafe")
    repo.commit()
    assert repo.check("--since", "HEAD").findings == []
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert repo.read("AGENTS.md") == said.format("STORE_URL")


@pytest.mark.parametrize(
    "change",
    [
        {"AGENTS.md": "Set `SHOP_URL` and `HTTP_PROXY`. <!-- haive-lint: ignore[dead-reference] -->\n"},
        {".env.example": "# SHOP_URL=\n"},
    ],
    ids=["suppressed", "still offered"],
)
def test_what_is_left_alone(repo, change):
    repo.commit({"app.py": READS["app.py"].format("SHOP_URL"), "AGENTS.md": "Set `SHOP_URL` and `HTTP_PROXY`.\n"})
    repo.commit({"app.py": "url = None\n", **change})
    assert repo.check().findings == []
