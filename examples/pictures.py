"""Remake the pictures in docs/images from haive-lint's real output on a small invented project.

Run it with the Python of the development environment. It needs Chromium on the PATH, and no network.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
WIDTH = 920
STYLE = """<style>
body { font: 15px/1.5 sans-serif; margin: 0; padding: 4px 24px 12px; border: 1px solid #ccc }
table { border-collapse: collapse; width: 100%; margin-bottom: 16px }
th, td { border: 1px solid #ccc; padding: 6px 12px; text-align: left; vertical-align: top }
code { font-size: 13px; background: #f2f2f2; white-space: nowrap }
</style>"""

AGENTS = """# Billing service

The packages in `src/` are `billing`, `mail` and `web`.

Invoice numbers are made in `src/billing/invoice.py` and must never be reused.
"""
TAX_RULE = "# Tax\n\n`calc_tax` rounds once, on the invoice total. Never round a single line.\n"
MAIL_RULE = "# Mail\n\n`send_receipt` sends at once, so call it only after the payment is stored.\n"
SKILL = """---
name: release
description: Publish a release of the billing service
---
Run `make package`, then tag the commit.
"""
TAX = "def calc_tax(lines, rate):\n    return round(sum(line.cents for line in lines) * rate)\n"
INVOICE = "def invoice_number(year, serial):\n    return f'{year}-{serial:06}'\n"
RECEIPT = "def send_receipt(order):\n    smtp.send(order.email, render(order))\n"

START = {
    "AGENTS.md": AGENTS,
    ".claude/rules/tax.md": TAX_RULE,
    ".claude/rules/mail.md": MAIL_RULE,
    ".claude/skills/release/SKILL.md": SKILL,
    "Makefile": "package:\n\tpython -m build\n",
    "src/billing/tax.py": TAX,
    "src/billing/invoice.py": INVOICE,
    "src/mail/receipt.py": RECEIPT,
    "src/web/app.py": "ROUTES = ['/invoices']\n",
}
EVIDENCE = {
    "rounds once, on the invoice total": {"paths": "src/billing/tax.py", "pattern": r"return \w+\(\w+"},
    "sends at once": {"paths": "src/mail/receipt.py", "pattern": r"\w+\.\w+\(order"},
}
QUEUE_RECEIPTS = {"src/mail/receipt.py": RECEIPT.replace("smtp.send", "outbox.enqueue")}
RENAME_TARGET = {"Makefile": "dist:\n\tpython -m build\n"}
PULL_REQUEST = {
    "src/billing/invoice.py": None,
    "src/invoices/number.py": INVOICE,
    "src/billing/tax.py": "def calc_tax(lines, rate):\n    return sum(round(line.cents * rate) for line in lines)\n",
}


def run(project: Path, *command: str, allowed: tuple[int, ...] = (0,), **variables: str) -> str:
    """With none of the caller's git config or tokens, so the output is always the same and nothing is posted."""
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **variables}
    done = subprocess.run(command, cwd=project, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in allowed:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}")
    return done.stdout


def commit(project: Path, day: str, subject: str, files: dict[str, str | None]) -> str:
    for name, text in files.items():
        if text is None:
            (project / name).unlink()
        else:
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(text)
    git = ("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com")
    run(project, *git, "add", "--all")
    run(project, *git, "commit", "-qm", subject, GIT_AUTHOR_DATE=f"{day}T12:00Z", GIT_COMMITTER_DATE=f"{day}T12:00Z")
    return run(project, *git, "rev-parse", "HEAD").strip()


def review(project: Path, answer: Path) -> None:
    """Answer as a reader would, for the passages that `EVIDENCE` is about."""
    command = (sys.executable, "-m", "haive_lint", "review", "--now", "2026-04-01")
    passages = [
        {"id": passage["id"], "statements": [{"quote": quote, "verdict": "true", "evidence": [search]}]}
        for passage in json.loads(run(project, *command, "--format", "json"))["passages"]
        for quote, search in EVIDENCE.items()
        if quote in passage["text"]
    ]
    answer.write_text(json.dumps({"passages": passages}))
    run(project, *command, "--answer", str(answer))


def pages(scratch: Path) -> tuple[str, str]:
    """The HTML of the comment and of the nightly page."""
    project, event, summary = scratch / "billing", scratch / "event.json", scratch / "summary.md"
    haive_lint = (sys.executable, "-m", "haive_lint", "--now", "2026-06-15")
    run(scratch, "git", "init", "-qb", "main", project.name)
    commit(project, "2026-02-02", "Start the billing service", START)
    review(project, scratch / "answer.json")
    commit(project, "2026-04-01", "Review the notes", {})
    commit(project, "2026-04-20", "Queue receipts in an outbox", QUEUE_RECEIPTS)
    base = commit(project, "2026-05-11", "Rename the package target", RENAME_TARGET)
    nightly = run(project, *haive_lint, "report", "--format", "html")

    # The Action's job summary is its comment without the footer.
    head = commit(project, "2026-06-15", "Split out invoices", PULL_REQUEST)
    event.write_text(json.dumps({"pull_request": {"number": 1, "base": {"sha": base}, "head": {"sha": head}}}))
    job = {
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_EVENT_PATH": str(event),
        "GITHUB_REPOSITORY": "example/billing",
        "GITHUB_STEP_SUMMARY": str(summary),
        "RUNNER_TEMP": str(scratch),
    }
    run(project, *haive_lint, "github", allowed=(1,), **job)
    return f"<!doctype html>{STYLE}{MarkdownIt().enable('table').render(summary.read_text())}", nightly


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Chromium is not on the PATH")
    with TemporaryDirectory() as scratch:
        comment, nightly = pages(Path(scratch))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": WIDTH, "height": 600})
        page.set_content(comment)
        page.locator("body").screenshot(path=IMAGES / "comment.png")
        page.set_content(nightly)
        first_row = page.locator("#queue li").first.bounding_box()
        page.set_viewport_size({"width": WIDTH, "height": round(first_row["y"] + first_row["height"])})
        page.screenshot(path=IMAGES / "nightly.png")


if __name__ == "__main__":
    main()
