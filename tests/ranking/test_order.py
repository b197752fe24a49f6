"""A guard for the weights: each case has one right passage and a distractor that some weight must outrank."""

import pytest

from haive_lint.formats.haive.samples import memory
from haive_lint.ranking import weights

FILLER = "".join(f"## Chapter {number}\n\nNothing of note happens in it.\n\n" for number in range(8))
SKILL = "---\nname: audit\ndescription: Audits\n---\n{}\n"
CODE = "def refund(order):\n    wait_days = 7\n    return pay_back(order, wait_days)\n"
CHANGED = CODE.replace("wait_days = 7", "grace_hours = 48").replace("wait_days", "grace_hours")
RIGHT = "A refund is paid back after the wait days. RIGHT"
NAMED = "anchor:\n  paths: [src/refund.py]"


def guide(*passages):
    return FILLER + "".join(f"## Part\n\n{each}\n\n" for each in passages)


def note(slug, body, header=""):
    ((path, text),) = memory(header, body).items()
    return {path.replace("tax-rounding", slug): text.replace("tax-rounding", slug)}


CHANGE, TASK = ("--since", "HEAD"), ("--task", "when is a refund paid")
CASES = {
    "ON_DEMAND": (
        1,
        CHANGE,
        {"AGENTS.md": guide(RIGHT), ".claude/skills/audit/SKILL.md": SKILL.format(RIGHT[:-5] * 3)},
    ),
    "PARTLY_IN_SCOPE": (1, CHANGE, {"AGENTS.md": guide(RIGHT), "web/AGENTS.md": RIGHT[:-5] * 3}),
    "OLD_WORDING": (
        0,
        CHANGE,
        {"AGENTS.md": guide("Add grace hours to a refund.", "Add wait days to a refund. RIGHT")},
    ),
    "NAME": (0, TASK, note("misc", "A refund is paid.") | note("refund", "It is paid on Fridays, by card. RIGHT")),
    "OVERVIEW": (1, TASK, {"AGENTS.md": "A refund is paid.\n", "web/AGENTS.md": "A refund is paid. RIGHT\n"}),
    "ANCHORED_TO_A_NAMED_FILE": (
        0,
        (*TASK, "--files", "src/refund.py"),
        note("misc", "When is a refund paid? On Fridays.", "anchor:\n  paths: [src]")
        | note("card", "Use the card. RIGHT", NAMED)
        | {f"src/other_{number}.py": "x = 1\n" for number in range(3)},
    ),
}


@pytest.mark.parametrize("weight", CASES)
def test_the_right_passage_is_first_and_only_thanks_to_its_weight(repo, monkeypatch, weight):
    neutral, request, files = CASES[weight]
    repo.commit({"src/refund.py": CODE, **files})
    repo.write({"src/refund.py": CHANGED})

    def first():
        return repo.lint("brief", *request, "--no-cache", "--format", "json").json["notes"][0]["text"]

    assert "RIGHT" in first()
    monkeypatch.setattr(weights, weight, neutral)
    assert "RIGHT" not in first()


def test_a_change_inside_a_function_brings_the_passage_that_names_it(repo):
    repo.commit({"AGENTS.md": guide("Be kind.", "`calc_tax` is exact."), "a.py": "def calc_tax(net):\n    return 1\n"})
    repo.write({"a.py": "def calc_tax(net):\n    return 2\n"})
    (shown,) = repo.lint("brief", "--since", "HEAD", "--format", "json").json["notes"]
    assert shown["reason"].startswith("speaks of `calc_tax`")


def test_the_queue_goes_by_the_strength_of_its_signs(repo):
    padding = "And so on.\n" * 16
    signs = ["`calc_tax` is exact.", "Ask `src/oracle.py`.", "Providers are in `src/pay/`.", "Be kind."]
    code = {"src/tax.py": "def calc_tax(net):\n    return 1\n", "src/pay/card.py": "fee = 1\n"}
    repo.commit({"AGENTS.md": "".join(f"## Part\n\n{each}\n{padding}\n" for each in reversed(signs)), **code})
    repo.commit({"src/tax.py": "def calc_tax(net):\n    return 2\n", "src/pay/cash.py": "fee = 0\n"})
    queue = repo.lint("report", "--format", "json", "--now", "2026-09-01").json["queue"]
    assert [row["text"].splitlines()[2] for row in queue] == signs
