"""Packages, servers, modules and addresses are followed when they are renamed, and fixed when that is certain."""

import json

import pytest
from statements import MONEY, SERVE, package, servers
from stories import REFUND, SHIPPING, TAX

CARGO, PROJECT = '[package]\nname = "{}"\n', '[project]\nname = "{}"\n'
POM = "<project><parent><artifactId>all</artifactId></parent><artifactId>{}</artifactId></project>"
NPM = package(name="{}").replace('{"', '{{"').replace('"}', '"}}')


def fixes(repo):
    return [(each["subject"], each["fix"]) for each in repo.check().findings]


@pytest.mark.parametrize(
    ("manifest", "text", "old", "new", "said"),
    [
        (
            "package.json",
            NPM,
            "@shop/money",
            "@shop/sums",
            "`{0}` rounds, and {0}/rates lists.\n\n```sh\npnpm --filter {0}... test\nnpm test -w {0}\n"
            "yarn workspace {0} test\nbun run --filter '{0}' test\npnpm turbo run test --filter={0}\n"
            "npx lerna run test --scope {0}\nnx run {0}:test\n```\n",
        ),
        ("Cargo.toml", CARGO, "shop-money", "shop-sums", "`{0}` rounds. Run `cargo test -p {0}`.\n"),
        ("pyproject.toml", PROJECT, "money", "sums", "Run `uv run --package {0} pytest`.\n"),
        ("pom.xml", POM, "money", "sums", "Run `./mvnw -pl :{0} test`.\n"),
    ],
)
@pytest.mark.parametrize("folder", ["libs/one", "libs/two"])
def test_a_renamed_package_is_fixed_everywhere(repo, manifest, text, old, new, said, folder):
    code = {"libs/one/tax.py": TAX, "libs/one/refund.py": REFUND}
    repo.commit({"AGENTS.md": said.format(old), f"libs/one/{manifest}": text.format(old), **code})
    if folder != "libs/one":
        repo.move("libs/one", folder)
    repo.commit({f"{folder}/{manifest}": text.format(new)}, "Rename it")
    assert fixes(repo) == [(old, "safe")] * said.count("{0}")
    assert repo.check("--fix").findings == []
    assert repo.read("AGENTS.md") == said.format(new)


def test_a_package_keeps_the_spelling_that_the_note_gave_it(repo):
    said = "Run `pnpm -F {0} test`, and import `shop_{0}`.\n"
    repo.commit({"AGENTS.md": said.format("money"), **MONEY, "rs/Cargo.toml": CARGO.format("shop-money")})
    repo.write({path: text.replace("money", "sums") for path, text in MONEY.items()})
    repo.write({"rs/Cargo.toml": CARGO.format("shop-sums")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == said.format("sums")


def test_a_gradle_project_is_followed_with_its_folder(repo):
    said, settings = "Run `./gradlew :core:{}:test`.\n", 'include(\n  ":app", // The shop\n  ":core:{}",\n)\n'
    code = {"core/money/tax.py": TAX, "core/money/refund.py": REFUND}
    repo.commit({"AGENTS.md": said.format("money"), "settings.gradle.kts": settings.format("money"), **code})
    repo.move("core/money", "core/sums")
    repo.commit({"settings.gradle.kts": settings.format("sums")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == said.format("sums")


@pytest.mark.parametrize(
    "change",
    [
        {"a/tax.py": None, "a/ship.py": SHIPPING},
        {"b/package.json": package(name="@shop/mail")},
    ],
    ids=["its files are replaced", "the name was another's"],
)
def test_another_package_in_its_place_is_no_safe_fix(repo, change):
    other = package(name="@shop/sums" if "b/package.json" in change else "@shop/mail")
    files = {"a/package.json": package(name="@shop/money"), "a/tax.py": TAX, "b/package.json": other}
    repo.commit({"AGENTS.md": "Run `pnpm --filter @shop/money test`.\n", **files})
    repo.commit({"a/package.json": package(name="@shop/sums"), **change})
    assert fixes(repo) == [("@shop/money", "unsafe")]


@pytest.mark.parametrize(
    ("said", "path", "text"),
    [("Run `pnpm -F shop test`.", "package.json", package()), ("Ask `mcp__a__b`.", ".mcp.json", servers(a="a"))],
)
def test_a_file_that_cannot_be_parsed_has_lost_no_name(repo, said, path, text):
    repo.commit({"AGENTS.md": said, path: text})
    repo.commit({path: f"\ufeff{text}\r\n"})
    assert repo.check().findings == []
    repo.commit({path: text[:-1]})
    run = repo.check("--select", "dead-reference")
    assert run.findings == []
    assert f"{path} can't be parsed" in [each["reason"] for each in run.json["skipped"]]


@pytest.mark.parametrize(("command", "fix"), [("stockd", "safe"), ("other", "unsafe")])
def test_a_renamed_server_is_fixed_in_headers_prose_and_permissions(repo, command, fix):
    def notes(name):
        skill = f"---\nname: count\ndescription: Count.\nallowed-tools: mcp__{name}__list\n---\nUse mcp__{name}__*.\n"
        settings = json.dumps({"permissions": {"allow": [f"mcp__{name}"]}})
        return {".claude/skills/count/SKILL.md": skill, ".claude/settings.json": settings}

    repo.commit({**notes("stock"), ".mcp.json": servers(stock="stockd")})
    repo.commit({".mcp.json": servers(store=command)})
    assert fixes(repo) == [("stock", fix)] * 3
    repo.check("--fix", "--unsafe-fixes")
    assert {path: repo.read(path) for path in notes("store")} == notes("store")


def test_a_moved_module_is_fixed_in_notes_and_configs(repo):
    def notes(name):
        config = json.dumps({"mcpServers": {"shop": {"command": "uv", "args": ["run", "python", "-m", name]}}})
        return {"AGENTS.md": f"Run `python3 -m {name}` or `uvicorn {name}:app --reload`.\n", ".mcp.json": config}

    repo.commit({**notes("shop.serve"), **SERVE})
    repo.move("src/shop/serve.py", "src/shop/web/serve.py")
    repo.commit({"src/shop/web/__init__.py": ""})
    assert fixes(repo) == [("shop.serve", "safe")] * 3
    repo.check("--fix")
    assert {path: repo.read(path) for path in notes("")} == notes("shop.web.serve")


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        ("git@github.com:Acme/shop.git", "https://github.com/acme/shop/blob/main"),
        ("https://github.com/acme/shop", "https://raw.githubusercontent.com/acme/shop/refs/heads/main"),
        ("ssh://git@gitlab.com:22/acme/web/shop.git", "https://gitlab.com/acme/web/shop/-/blob/HEAD"),
    ],
)
def test_a_link_to_the_repository_s_own_address_follows_its_file(repo, origin, address):
    said = "See [`{0}`]({1}/{0}#L1), or {1}/{0}.\n"
    repo.git("remote", "add", "origin", origin)
    repo.commit({"AGENTS.md": said.format("src/tax.py", address), "src/tax.py": TAX})
    repo.move("src/tax.py", "lib/tax.py")
    assert repo.check().rules == ["broken-link"] * 2
    repo.check("--fix")
    assert repo.read("AGENTS.md") == said.format("lib/tax.py", address)
