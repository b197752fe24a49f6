import hashlib

import pytest
from losses import Loss, expect, expect_clean, rows

PENDING, DAILY = "memory/pending.md", "memory/daily/2026-03-09.md"
LINE = "- [○] [auto] Staging resets"
ID, CREATED = "  id: 0a1b2c3d4e", "  created: 2026-03-09"
OWN_ID = f"  id: {hashlib.sha1(b'pending:staging resets:').hexdigest()[:10]}"


def entry(line=LINE, *details):
    return "\n".join((line, *(details or (ID, CREATED))))


def pending(entries):
    return f'---\nrole: ""\nupdated: "2026-03-09"\n---\n\n# Pending Memories\n\nSome prose.\nAnd more.\n\n{entries}\n'


def daily(entries):
    return f"# Memory: 2026-03-09\n\n{entries}\n\n"


def dated(day):
    return entry(LINE, ID, f"  created: {day}")


GOOD, ABOVE = entry(), entry("- [✓] [auto] Other", "  id: other", CREATED)


@rows(
    {
        "look-alike tick": Loss(GOOD.replace("○", "✔"), "misread", 11, "deletes it", safe=GOOD.replace("○", "✓")),
        "space for a mark": Loss(GOOD.replace("○", " "), "misread", 11, "its mark", safe=GOOD),
        "x for a mark": Loss(GOOD.replace("○", "x"), "misread", 11, "its mark"),
        "no source": Loss(entry("- [○] Ab"), "misread", 11, "[source]", unsafe=entry("- [○] [manual] Ab")),
        "plain bullet": Loss(entry("- Ab"), "misread", 11, "its mark", unsafe=entry("- [○] [manual] Ab")),
        "indented": Loss(f" {GOOD}", "misread", 11, "single spaces", safe=GOOD),
        "star and odd spaces": Loss(entry("*  [○]\xa0[auto] Staging resets"), "misread", 11, "spaces", safe=GOOD),
        "no blank line above": Loss(f"{ABOVE}\n {GOOD}", "misread", 14, "overwrite", safe=f"{ABOVE}\n{GOOD}"),
        "wrapped": Loss(entry("- [○] [auto] Staging\n  resets"), "misread", 12, "one line", safe=GOOD),
        "stray prose": Loss(f"{GOOD}\n\nAsk about this.", "misread", 15, "deletes it"),
        "upper-case key": Loss(entry(LINE, ID, "  Created: 2026-03-09"), "misread", 13, "lower-case", safe=GOOD),
        "no indent": Loss(entry(LINE, ID.strip(), CREATED), "misread", 12, "indented", safe=GOOD),
        "wide colon": Loss(entry(LINE, "  id：0a1b2c3d4e", CREATED), "misread", 12, "a colon", safe=GOOD),
        "blank line within": Loss(entry(LINE, "", ID, CREATED), "misread", 13, "ends the entry", safe=GOOD),
        "unknown detail": Loss(f"{GOOD}\n  owner: me", "unknown-key", 14, "deletes it"),
        "second date": Loss(f"{GOOD}\n{CREATED}", "misread", 14, "second"),
        "no id": Loss(entry(LINE, CREATED), "misread", 11, "undefined", safe=entry(LINE, OWN_ID, CREATED)),
        "undefined id": Loss(
            entry(LINE, "  id: undefined", CREATED), "misread", 12, "id", entry(LINE, OWN_ID, CREATED)
        ),
        "no date": Loss(entry(LINE, ID), "misread", 11, "never expires"),
        "undefined date": Loss(dated("undefined"), "misread", 13, "never expires"),
        "Chinese date": Loss(dated("2026年3月9日"), "misread", 13, "ISO", safe=GOOD),
        "ambiguous date": Loss(dated("03/09/2026"), "misread", 13, "2026-03-09 or 2026-09-03"),
        "same id": Loss(f"{GOOD}\n\n{entry('- [○] [auto] Other')}", "id-duplicate", 15, "0a1b2c3d4e"),
        "same text": Loss(f"{GOOD}\n\n{entry(LINE, '  id: b', CREATED)}", "duplicate", 15, "same text"),
        "day 8": Loss(dated("2026-03-02"), "expired", 11, "7 days", safe=dated("2026-03-02").replace("○", "✗")),
    }
)
def test_what_the_owner_loses_of_a_pending_entry(folder, row):
    expect(folder, PENDING, row, pending)


@rows(
    {
        "empty": pending("- (none)"),
        "CRLF and BOM": "\ufeff" + pending(GOOD).replace("\n", "\r\n"),
        "header never closed": pending(f"{GOOD}\n\n---").replace("---\n\n#", "\n#"),
        "Chinese": pending(entry("- [○] [compaction] 每周一重置", "  category: 工具", "\tid: any", CREATED)),
        "old but settled": pending(dated("2020-01-01").replace("○", "✗") + "\n\n" + ABOVE),
        "ignored": pending(f"<!-- haive-lint: ignore[expired] -->\n{dated('2020-01-01')}"),
    }
)
def test_a_pending_file_that_is_in_order(folder, row):
    assert expect_clean(folder, {PENDING: row}) == 1


@pytest.mark.parametrize(("now", "rules"), [("2026-03-16T23:59:59Z", []), ("2026-03-17T00:00:00Z", ["expired"])])
def test_an_entry_lasts_seven_whole_days(repo, now, rules):
    repo.write({PENDING: pending(GOOD)})
    assert repo.check("--now", now).rules == rules


ENTRY = "## [09:05] DECISION\n\nKeep the importer."


@rows(
    {
        "one-digit hour": Loss(ENTRY.replace("09", "9"), "misread", 3, "one digit", safe=ENTRY),
        "lower-case kind": Loss(ENTRY.replace("DECISION", "decision"), "misread", 3, "its kind", safe=ENTRY),
        "misspelt kind": Loss(ENTRY.replace("DECISION", "DECISON"), "misread", 3, "its kind", unsafe=ENTRY),
        "unknown kind": Loss(ENTRY.replace("DECISION", "NOTE"), "misread", 3, "its kind"),
        "extra words": Loss(ENTRY.replace("DECISION", "DECISION on imports"), "misread", 3, "more words"),
        "trailing space": Loss(ENTRY.replace("DECISION", "DECISION "), "misread", 3, "spaced", safe=ENTRY),
        "no time": Loss("## Standup\n\nWe met.", "misread", 3, "skips"),
        "no empty line": Loss(ENTRY.replace("\n\n", "\n"), "misread", 3, "no empty line", safe=ENTRY),
        "spaces on the empty line": Loss(ENTRY.replace("\n\n", "\n \n"), "misread", 3, "spaces", safe=ENTRY),
        "two lines": Loss(ENTRY.replace("the ", "the\n"), "misread", 6, "first line", unsafe=ENTRY),
    }
)
def test_what_the_summary_skips_is_a_warning(folder, row):
    assert expect(folder, DAILY, row, daily)["severity"] == "warning"


def test_crlf_hides_every_daily_entry(repo):
    text = daily(f"{ENTRY}\n\n{ENTRY}")
    expect(repo, DAILY, Loss(text.replace("\n", "\r\n"), "misread", 3, "CRLF", safe=text))


def test_a_daily_file_that_is_in_order(repo):
    ignored = "<!-- haive-lint: ignore[misread] -->\n## [9:00] EVENT\n\nWe met."
    beside = "## [10:00] EVENT <!-- haive-lint: ignore[misread] -->\n\nAgain."
    assert expect_clean(
        repo, {DAILY: daily(f"{ENTRY}\n\n{ignored}\n\n{beside}\n\n## [14:05] PREFERENCE\n\n[代码] 用空格")}
    )


@pytest.mark.parametrize("path", ["memory/daily/2026-3-9.md", "memory/daily/2026_03_09.md"])
def test_a_daily_file_in_the_wrong_place_is_moved(repo, path):
    repo.write({path: daily(ENTRY), PENDING: pending("- (none)")})
    assert repo.check("--fix").rules == ["location"]
    assert repo.check("--fix", "--unsafe-fixes").rules == []
    assert repo.read(DAILY) == daily(ENTRY)


def test_a_legacy_daily_file_threatens_the_current_one(repo):
    repo.write({DAILY: daily(ENTRY)})
    expect(repo, "memory/2026-03-09.md", Loss(daily(ENTRY), "location", 1, f"over {DAILY}"))
