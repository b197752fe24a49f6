"""What hAIve's own parser loads, drops and misreads."""

import pytest
from stores import NOTE, TAX

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_text

CLEAN = memory_text("tags: [tax]\nanchor:\n  paths:\n    - src/tax.py", "Arrondir après la somme.")


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


def with_line(line):
    return changed("tags:", f"{line}\ntags:")


def created(spelling):
    return changed("created_at: 2026-03-02", f"created_at: {spelling}")


@pytest.fixture
def shop(repo):
    repo.write({"src/tax.py": TAX})
    return repo


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        changed("---\n", "--- \n"),
        changed("---\n", "---yaml\n"),
        CLEAN.replace("\n", "  \n"),
        created("2026-03-02 04:05:06"),
        created("2026-03-02t04:05:06.5 -5"),
        created("'2026-03-02T04:05Z'"),
        changed("[tax]", "[no, on, a:b]"),
        changed("[tax]", '["\\ud83d\\ude00"]'),
        changed("tags: [tax]", "tags:\n\t- tax"),
        changed("tags: [tax]", "domain: &d tax\ntags: [*d]"),
        changed("- src/tax.py", "- >-\n      src/tax.py"),
        with_line("requires_human_approval: True"),
        with_line("verified_at: null\nexpires_when: once billing moves to v2 in 2027"),
        with_line("expires_when: 3.13.1"),
        with_line("sensor: {message: No floats, rule: {any: [1]}}\nactivation: {always: true}"),
        CLEAN + "```\n<<<<<<< ours\n=======\n>>>>>>> theirs\n```\nUse `<private>` for secrets.\n",
    ],
)
def test_what_the_owner_loads_is_clean(shop, text):
    shop.write({NOTE: text})
    assert shop.check().findings == []


@pytest.mark.parametrize(
    ("rule", "text", "fixed"),
    [
        ("syntax", "\n \n" + CLEAN, CLEAN),
        ("syntax", "\ufeff\n" + CLEAN, "\ufeff" + CLEAN),
        ("syntax", "# Tax\n\n" + CLEAN, changed("---\nArr", "---\n# Tax\nArr")),
        ("syntax", changed("---\nArr", "...\nArr"), CLEAN),
        ("syntax", CLEAN.replace("\n", "\r"), CLEAN),
        ("syntax", CLEAN.encode("utf-16"), CLEAN),
        ("syntax", CLEAN.encode("utf-16-be"), CLEAN),
        ("syntax", with_line("scope: team"), CLEAN),
        ("syntax", changed("[tax]", "[*.ts, @bob]"), changed("[tax]", "['*.ts', '@bob']")),
        ("syntax", with_line("author: @bob # lead"), with_line("author: '@bob' # lead")),
        ("syntax", with_line("topic: tax: rounding"), with_line("topic: 'tax: rounding'")),
        ("syntax", changed("  paths:\n    - ", "\tpaths:\n\t\t- "), CLEAN),
        ("syntax", changed("scope: ", "scope:\u00a0"), CLEAN),
        ("schema", created("'2026-03-02'"), created("'2026-03-02T00:00:00.000Z'")),
        ("schema", created('"2026-03-02T04:00:00+02:00"'), created('"2026-03-02T02:00:00.000Z"')),
        ("schema", created("'2026-03-02T04:00:00'"), created("'2026-03-02T04:00:00.000Z'")),
        ("schema", created("2 March 2026"), created("'2026-03-02T00:00:00.000Z'")),
        ("schema", created("‘2026-03-02T04:00Z’"), created("'2026-03-02T04:00Z'")),
        ("schema", with_line("expires_when: 2027-01-01"), with_line("expires_when: '2027-01-01'")),
        ("schema", with_line("domain: null"), CLEAN),
        ("schema", changed(" [tax]", ""), changed("[tax]", "[]")),
        ("schema", changed("\n  paths:\n    - src/tax.py", ""), changed("anchor:\n  paths:\n    - src/tax.py\n", "")),
        ("schema", changed("[tax]", "tax"), CLEAN),
        ("schema", changed("[tax]", "[2024]"), changed("[tax]", "['2024']")),
        (
            "schema",
            changed("  paths", "  commit: 0123456\n  paths"),
            changed("  paths", "  commit: '0123456'\n  paths"),
        ),
        ("schema", changed("  paths", "  commit: null\n  paths"), CLEAN),
        ("schema", changed("type: gotcha", "type: Gotcha"), CLEAN),
        ("schema", changed("type:", "Type:"), CLEAN),
        ("schema", with_line("requires_human_approval: yes"), with_line("requires_human_approval: true")),
        ("schema", with_line("revision_count: '2'"), with_line("revision_count: 2")),
        ("unknown-key", with_line("relatedIds: []"), with_line("related_ids: []")),
        ("misread", changed("src/tax.py", "“src/tax.py”"), changed("src/tax.py", "'src/tax.py'")),
        ("misread", changed("src/tax.py", "src/tax.py\u00a0"), CLEAN),
        ("misread", with_line("expires_when: 2027/01/31"), with_line("expires_when: '2027-01-31'")),
        ("misread", CLEAN + "<Private>x</Private>\n", CLEAN + "<private>x</private>\n"),
    ],
)
def test_a_plain_intent_is_one_finding_with_a_safe_fix(shop, rule, text, fixed):
    shop.write({NOTE: text})
    assert [(each["rule"], each["fix"]) for each in shop.check().findings] == [(rule, "safe")]
    assert shop.check("--fix").findings == []
    assert shop.read(NOTE) == fixed


@pytest.mark.parametrize(
    ("rule", "text", "cause"),
    [
        ("syntax", "", "does not start with"),
        ("syntax", "Just prose.\n", "does not start with"),
        ("syntax", "---\n---\n", "holds no keys"),
        ("syntax", changed("---\nArr", "Arr"), "never closed"),
        ("syntax", changed("[tax]", "[tax"), "not valid YAML"),
        ("syntax", changed("[tax]", "[\x1b]"), "not valid YAML"),
        ("syntax", changed("[tax]", "!include [a]"), "read as a tag"),
        ("syntax", with_line("scope: shared"), "stands twice"),
        ("syntax", with_line("topic: fixed in: PR #12"), "without quotes"),
        ("syntax", with_line("<<<<<<< HEAD\ndomain: a\n=======\ndomain: b\n>>>>>>> topic"), "conflict markers"),
        ("syntax", CLEAN.encode("cp1252"), "Windows-1252"),
        ("syntax", CLEAN.encode() + b"\xff", "not valid UTF-8"),
        ("syntax", b"\x89PNG\r\n\0\0", "not text"),
        ("schema", created("'2026-02-30T00:00:00Z'"), "real date"),
        ("schema", created("03/02/2026"), "real date"),
        ("schema", changed("type: gotcha\n", ""), "`type` is missing"),
        ("schema", changed("type: gotcha", "type: bug"), "must be one of"),
        ("schema", changed("[tax]", "a, b"), "must be a list"),
        ("schema", changed("scope: team", "scope: module"), "needs a `module`"),
        ("schema", with_line("revision_count: -1"), "greater than or equal to 0"),
        ("schema", with_line("sensor: {pattern: x}"), "`sensor.message` is missing"),
        ("unknown-key", with_line("symbols: [x]"), "no key `symbols`"),
        ("misread", created("2026-02-30"), "reads it as 2026-03-02"),
        ("misread", with_line("verified_at: yesterday"), "not a date"),
        ("misread", with_line("expires_when: 03/04/2027"), "2027-03-04 or 2027-04-03"),
        ("misread", with_line("stale_reason: #412 undid it"), "cut short"),
        ("misread", CLEAN + "<private>key\n", "never closed"),
    ],
)
def test_anything_else_is_one_finding_that_names_the_cause(shop, rule, text, cause):
    shop.write({NOTE: text})
    before = (shop.root / NOTE).read_bytes()
    (finding,) = shop.check("--fix").findings
    assert (finding["rule"], cause in finding["message"]) == (rule, True), finding
    assert (shop.root / NOTE).read_bytes() == before


def test_mending_tabs_leaves_those_in_a_block_scalar(shop):
    sensor = "sensor:\n  message: No\n  command: |\n    make\n    \tall"
    shop.write({NOTE: with_line(sensor).replace("  paths:\n    - ", "\tpaths:\n\t\t- ")})
    shop.check("--fix")
    assert shop.read(NOTE) == with_line(sensor)


@pytest.mark.parametrize(
    "text",
    [with_line("verified_at: '<private>hunter2</private>'"), with_line("<private>\nkey: hunter2: [\n</private>")],
)
def test_private_text_in_a_header_reaches_no_file(shop, text):
    shop.write({NOTE: text})
    assert shop.lint("check", "--report=json:out", "--report=junit:out.xml").code == 1
    shop.check("--write-baseline")
    assert "hunter2" not in shop.read("out") + shop.read("out.xml") + shop.read(".haive-lint-baseline.json")


def test_a_finding_points_at_the_value_in_code_points(shop):
    shop.write({NOTE: "\ufeff" + changed("[tax]", "[税😀, 2024]").replace("\n", "\r\n")})
    (finding,) = shop.check().findings
    assert (finding["line"], finding["column"], finding["subject"]) == (7, 12, "2024")


def test_an_unreadable_note_is_still_a_link_target_and_hides_nothing(shop):
    shop.write({NOTE: b"\0", **memory(f"related_ids: [{MEMORY_ID}, nothing]", memory_id=OTHER_ID)})
    assert [(each["rule"], each["subject"]) for each in shop.check().findings] == [
        ("broken-related", "nothing"),
        ("syntax", "encoding"),
    ]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Adak"])
def test_a_time_with_no_zone_is_utc_on_any_machine(shop, zone):
    shop.write({NOTE: created("2026-03-02 04:05:06")})

    def is_decayed(now):
        return shop.spawn("haive-lint", "check", "--format=json", f"--now={now}", env={"TZ": zone}).rules == ["decay"]

    assert (is_decayed("2026-05-31T04:05:06"), is_decayed("2026-05-31T04:05:07")) == (False, True)
