"""Changes that only look like moves. Each gets a finding, and `--fix` leaves the note alone."""

import json

import pytest
from stories import REFUND, SHIPPING, TAX, note

DUE = "def calc_due(invoice):\n    return invoice.total - invoice.paid\n"
REWRITTEN = "def work_out(order):\n    return sum(band.share(order) for band in BANDS)\n"
UTIL = TAX + SHIPPING + REFUND


def pointer(digit, size):
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digit * 64}\nsize {size}\n"


def settings(name, port):
    keys = "".join(f"{key}=on\n" for key in ("CACHE", "QUEUE", "MAIL", "SEARCH", "AUDIT", "RETRY", "TRACE", "BATCH"))
    return f"{keys}HOST={name}.example.com\nPORT={port}\n"


def config(name, port):
    return f'from base import Settings\n\n{TAX}\nsettings = Settings(name="{name}", port={port})\n'


def taskfile(stage, name=None):
    return f"tasks:\n  {name or f'deploy-{stage}'}:\n    env: {{STAGE: {stage}}}\n    cmds: [./deploy.sh]\n"


def scripts(**commands):
    return json.dumps({"scripts": commands})


def job(subject, step):
    """A job from the boilerplate that every job has."""
    return (
        f'QUEUE = "{subject}"\n\n\ndef run(session, clock):\n    batch = session.claim(QUEUE, clock.now())\n'
        "    for item in batch.items:\n        with session.transaction(item.id):\n            handle(item)\n"
        "    metrics.count(QUEUE, len(batch.items))\n    return batch.finish(clock.now())\n\n\n"
        f"def handle(item):\n    {step}\n"
    )


def replaced(before, after):
    return before, {**dict.fromkeys(before), **after}


def below(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def moved(old, new, content=TAX):
    return {old: content}, {old: None, new: content}


LIB = {
    f"m{n}{part}.py": f"def step{n}{part}(a):\n    return load{n}(a).part{part}\n"
    for n in range(12)
    for part in ("", "_test")
}
SPLIT = {"util.py": UTIL + DUE}, {"util.py": None, "helpers.py": UTIL, "due.py": DUE}
PAYING, MAILING = job("refunds", "bank.pay(item.total)"), job("newsletters", "send(item.address, item.issue)")
CODE = {"tax.py": TAX, "ship.py": SHIPPING, "refund.py": REFUND}
ICONS = {f"icons/{n}.svg": f'<svg id="icon{n}"><path d="M{n} {n}h{n + 9}"/></svg>\n' for n in range(6)}
# What the note says, the files before, and the change.
STORIES = {
    "LFS pointers": (
        "It is `ml/net.onnx`.",
        {"ml/net.onnx": pointer("a", 9)},
        {"ml/net.onnx": None, "art/hero.png": pointer("b", 9)},
    ),
    "sources and tests part": (
        "Code goes in `lib/`.",
        {f"lib/{name}": text for name, text in LIB.items()},
        {**{f"lib/{n}": None for n in LIB}, **{f"{'tests' if 'test' in n else 'src'}/{n}": LIB[n] for n in LIB}},
    ),
    "one file of many strays": (
        "Code goes in `lib/`.",
        {f"lib/{name}": text for name, text in LIB.items()},
        {**{f"lib/{n}": None for n in LIB}, **{f"{'tools' if n == 'm7.py' else 'src'}/{n}": LIB[n] for n in LIB}},
    ),
    "split, with the name behind it": ("See `util.py::calc_due`.", *SPLIT),
    "split, with the name in the sentence": ("`calc_due()` is in `util.py`.", *SPLIT),
    "split, with the name in a list": ("In `util.py`:\n\n- `calc_due()` gives the rest.", *SPLIT),
    "split, with a link": ("[`calc_due()`](util.py) gives the rest.", *SPLIT),
    "old body kept in a test": (
        "Always call `calc_tax()`.",
        {"tax.py": TAX},
        {"tax.py": REWRITTEN, "tests/test_tax.py": TAX.replace("calc_tax", "by_hand")},
    ),
    "old body kept beside it": (
        "Call `calc_tax()`.",
        {"tax.py": TAX},
        {"tax.py": REWRITTEN + TAX.replace("calc_tax", "old_tax")},
    ),
    **{
        f"left as {path}": (
            "See `src/tax.py`.",
            {"src/tax.py": TAX},
            {"src/tax.py": None, "app/levy.py": REWRITTEN, path: TAX},
        )
        for path in ("src/tax.py.bak", "old/tax.py", "tests/fixtures/tax.py", "src/__mocks__/tax.py", "src/tax_v1.py")
    },
    "rewritten under its own name": (
        "See `src/tax.py`.",
        {"src/tax.py": TAX},
        {"src/tax.py": None, "app/tax.py": REWRITTEN, "src/first.py": TAX},
    ),
    "a test becomes source": ("See `tests/tax.py`.", *moved("tests/tax.py", "src/tax.py")),
    "another env": (
        "Run `task deploy-staging`.",
        {"Taskfile.yml": taskfile("staging")},
        {"Taskfile.yml": taskfile("prod")},
    ),
    "another env, by any name": (
        "Run `task one`.",
        {"Taskfile.yml": taskfile("eu", "one")},
        {"Taskfile.yml": taskfile("us", "two")},
    ),
    "a recipe that uses its name": (
        "Run `make alpha`.",
        {"Makefile": "alpha:\n\t./ship $@\n"},
        {"Makefile": "beta:\n\t./ship $@\n"},
    ),
    "a script loses its pre-script": (
        "Run `npm run ship`.",
        {"package.json": scripts(preship="tsc", ship="node out.js")},
        {"package.json": scripts(launch="node out.js")},
    ),
    "a table of old and new": ("| Was | Is |\n|---|---|\n| `src/a.py` | `src/b.py` |", *moved("src/a.py", "src/b.py")),
    "two sentences": ("Never import `src/a.py`. Use `src/b.py`.", *moved("src/a.py", "src/b.py")),
    "two stages": (
        "See `.env.staging`.",
        {".env.staging": settings("a", 1)},
        {".env.staging": None, ".env.production": settings("a", 1)},
    ),
    "two settings files": (
        "See `eu.env.ini`.",
        {"eu.env.ini": settings("eu", 1)},
        {"eu.env.ini": None, "us.env.ini": settings("us", 2)},
    ),
    "two packages from one template": (
        "See `a/config.py`.",
        {"a/config.py": config("mail", 25)},
        {"a/config.py": None, "b/config.py": config("web", 80)},
    ),
    "a job from the same boilerplate": (
        "Refunds are paid out by `jobs/refunds.py`.",
        *replaced({"jobs/refunds.py": PAYING}, {"jobs/newsletters.py": MAILING}),
    ),
    "a job that differs only in its comment": (
        "See `jobs/refunds.py`.",
        *replaced({"jobs/refunds.py": f"# Pays back.\n{TAX}"}, {"jobs/newsletters.py": f"# Sends mail.\n{TAX}"}),
    ),
    **{
        f"a job in a folder of its own, as {path}": (
            f"See `{path}`.",
            *replaced(
                below("jobs/refunds", {"job.py": PAYING, **CODE}),
                below("jobs/newsletters", {"job.py": MAILING, **CODE}),
            ),
        )
        for path in ("jobs/refunds/job.py", "jobs/refunds/")
    },
    "a job whose file has a common name": (
        "See `a/job.py`.",
        {"a/job.py": PAYING, "c/job.py": TAX},
        {"a/job.py": None, "b/job.py": MAILING},
    ),
    "into a folder that was there": (
        "Never edit `gen/`.",
        {**below("gen", CODE), "src/due.py": DUE},
        replaced(below("gen", CODE), below("src", CODE))[1],
    ),
    "into a new folder, with other files": (
        "Never edit `gen/`.",
        *replaced({**below("gen", CODE), "lib/due.py": DUE}, below("src", {**CODE, "due.py": DUE})),
    ),
    **{
        f"icons and code part, and the code is {how}": (
            "```\nsource/  # The code\n```\n\nThe code is in `source/`.",
            *replaced(
                below("source", {**ICONS, "entry/main.py": TAX}), {**below("static", ICONS), "entry/main.py": code}
            ),
        )
        for how, code in (("the same", TAX), ("rewritten", REWRITTEN))
    },
    "a label that would say nothing": ("See [llm.mdc](rules/llm.mdc).", *moved("rules/llm.mdc", "docs/llm/README.md")),
    "a heading that stays behind": (
        "See [it](guide.md#refunds).",
        {"guide.md": f"# Tax\n{UTIL}\n# Refunds\n"},
        {"guide.md": None, "manual.md": f"# Tax\n{UTIL}", "refunds.md": "# Refunds\n"},
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_no_safe_fix(repo, story):
    said, before, change = STORIES[story]
    repo.commit({"AGENTS.md": f"{said}\n", **before})
    repo.commit(change)
    findings = repo.check("--fix").findings
    assert repo.read("AGENTS.md") == f"{said}\n"
    assert findings and all(each["doubt"] for each in findings if each["fix"])


@pytest.mark.parametrize("registered", [False, True])
@pytest.mark.parametrize("symbols", [[], ["run"], ["QUEUE"], ["handle"]])
def test_an_anchor_does_not_follow_boilerplate_to_another_job(repo, symbols, registered):
    repo.commit(
        {"jobs/refunds.py": PAYING, "app.py": "from jobs import refunds\n", **note(["jobs/refunds.py"], symbols)}
    )
    app = "from jobs import newsletters\n" * registered
    repo.commit({"jobs/refunds.py": None, "jobs/newsletters.py": MAILING, "app.py": app})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


def test_a_function_does_not_become_another_from_its_boilerplate(repo):
    code = (
        "def {0}_job(session):\n    batch = session.claim({0})\n    metrics.count(batch)\n    return batch.finish()\n"
    )
    repo.commit({"a.py": code.format("refunds"), "b.py": "schedule(refunds_job)\n", **note(["a.py"], ["refunds_job"])})
    repo.commit({"a.py": code.format("newsletters"), "b.py": "schedule(newsletters_job)\n"})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


@pytest.mark.parametrize(("deleted", "fix"), [({"due.py": DUE}, "unsafe"), ({"old.svg": "<svg/>\n"}, "safe")])
def test_a_folder_may_have_lost_a_file_earlier_if_others_of_its_sort_moved(repo, deleted, fix):
    repo.commit({"AGENTS.md": "See `source/`.\n", **below("source", ICONS | deleted)})
    repo.commit(dict.fromkeys(below("source", deleted)))
    repo.move("source", "static")
    assert [each["fix"] for each in repo.check().findings] == [fix]


def test_a_folder_that_is_renamed_and_later_merged_gets_no_safe_fix(repo):
    repo.commit({"AGENTS.md": "Never edit `gen/`.\n", **below("gen", CODE)})
    repo.move("gen", "out")
    repo.commit({"src/due.py": DUE})
    repo.commit(replaced(below("out", CODE), below("src", CODE))[1])
    assert [each["doubt"] for each in repo.check().findings] == ["src was there already"]


def test_an_anchored_symbol_does_not_follow_its_body_into_a_test_module(repo):
    body = "fn {}(net: f64) -> f64 {{ round_half(net * RATE).max(MINIMUM) }}\n"
    repo.commit({"tax.rs": body.format("calc_tax"), **note(["tax.rs"], ["calc_tax"])})
    repo.commit({"tax.rs": f"mod tests {{\n{body.format('by_hand')}}}\n"})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


@pytest.mark.parametrize(("program", "name"), [("pnpm", "licenses"), ("pnpm", "search"), ("yarn", "global")])
def test_a_script_renamed_to_a_word_of_its_runner_gains_run(repo, program, name):
    repo.commit({"AGENTS.md": f"Run `{program} legal`.\n", "package.json": scripts(legal="node legal.js")})
    repo.commit({"package.json": scripts(**{name: "node legal.js"})})
    assert repo.check("--fix").findings == []
    assert repo.read("AGENTS.md") == f"Run `{program} run {name}`.\n"


def test_a_safe_fix_is_not_worded_as_a_guess_and_an_unsafe_one_says_why(repo):
    repo.commit({"web/AGENTS.md": "See [a](./a.py) and `web/b.py`.\n", "web/a.py": TAX, "web/b.py": REFUND})
    repo.commit({"web/a.py": None, "web/src/a.py": TAX, "web/b.py": None, "web/old/b.py": REFUND})
    out = repo.lint("check").out
    assert "now `./src/a.py`" in out and "perhaps" not in out
    assert "it is unsafe because web/old/b.py looks like a leftover" in out


def test_a_fix_that_would_be_refused_is_not_offered(repo):
    repo.commit({"AGENTS.md": "See `src/tax.py`.\n", "src/tax.py": TAX})
    repo.move("src/tax.py", "src/levy.py")
    (repo.root / "AGENTS.md").chmod(0o444)
    for flags in ((), ("--fix",)):
        run = repo.lint("check", *flags)
        assert (run.code, "--fix" in run.out) == (1, False)


def test_a_file_that_was_split_does_not_follow_its_larger_part(repo):
    repo.commit({"AGENTS.md": "Invoices are due by `src/util.py`.\n", "src/util.py": UTIL + DUE})
    repo.commit({"src/util.py": None, "src/sums.py": UTIL, "src/invoices.py": DUE})
    [finding] = repo.check().findings
    assert (finding["fix"], finding["doubt"]) == (
        "unsafe",
        "the file was split, and a part of it went to src/invoices.py",
    )
