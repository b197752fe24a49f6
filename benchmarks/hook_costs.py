"""Time what recorded searches add to a hook, and what the watchlist, `regex` and `lazily` take from it.

It makes its own repository, and runs the haive-lint of the Python that runs it.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from speed import AS_A_HOOK, git, once, stage_edit

FILES, SEARCHES_OF_A_FILE, RUNS = 200, 10, 21
HOOK = "import sys; from haive_lint.cli.main import main; sys.exit(main(['hook']))"
EAGER_PATTERNS = "import re, haive_lint.model.regexes as m; m.regex = re.compile; "
EAGER_READERS = (
    "import importlib, haive_lint.formats.api as m; "
    "m.lazily = lambda module, name: getattr(importlib.import_module(module), name); "
)


def make_project(root: Path) -> None:
    (root / "src").mkdir(parents=True)
    (root / "other.py").write_text("pass\n")
    with (root / "AGENTS.md").open("w") as note:
        for file in range(FILES):
            limits = range(file * SEARCHES_OF_A_FILE, (file + 1) * SEARCHES_OF_A_FILE)
            (root / f"src/part{file}.py").write_text("".join(f"limit_{each} = 3\n" for each in limits))
            note.write(f"## Part {file}\n\n" + "".join(f"- Job {each} is tried thrice.\n" for each in limits) + "\n")
    git(root, "init", "-q")


def review(root: Path) -> None:
    def run(*arguments: str, answer: str = "") -> str:
        command = [sys.executable, "-m", "haive_lint", "review", *arguments]
        return subprocess.run(command, cwd=root, input=answer, check=True, capture_output=True, text=True).stdout

    def statement(line: str) -> dict[str, object]:
        number = int(line.split()[2])
        search = {"paths": f"src/part{number // SEARCHES_OF_A_FILE}.py", "pattern": rf"limit_{number} = \d+"}
        return {"quote": line[2:], "verdict": "true", "evidence": [search]}

    passages = [
        {"id": each["id"], "statements": [statement(line) for line in each["text"].splitlines() if line[:1] == "-"]}
        for each in json.loads(run("--format", "json", "--limit", str(FILES)))["passages"]
    ]
    run("--answer", "-", answer=json.dumps({"passages": passages}))


def main() -> None:
    with TemporaryDirectory() as folder:
        plain, reviewed, small = (Path(folder, name) for name in ("plain", "reviewed", "small"))
        make_project(plain)
        git(plain, "add", "-A")
        shutil.copytree(plain, reviewed)
        review(reviewed)
        shutil.copytree(plain, small)
        (small / "AGENTS.md").write_text("The limits are in `src/part1.py`.\n")
        for root in (reviewed, small):
            git(root, "add", "-A")
        works = {
            "no recorded search": (plain, "other.py", HOOK),
            f"{FILES * SEARCHES_OF_A_FILE:,} recorded searches": (reviewed, "other.py", HOOK),
            "one note, answered from the watchlist": (small, "other.py", HOOK),
            "one note, edited": (small, "AGENTS.md", HOOK),
            "one note, edited, with every pattern compiled": (small, "AGENTS.md", EAGER_PATTERNS + HOOK),
            "one note, edited, with every reader imported": (small, "AGENTS.md", EAGER_READERS + HOOK),
        }
        seconds: dict[str, list[float]] = {name: [] for name in works}
        for _ in range(RUNS):
            for name, (root, edited, program) in works.items():
                stage_edit(root, edited)
                timing = once([sys.executable, "-c", program], root, {**os.environ, **AS_A_HOOK})
                seconds[name].append(timing.processor_seconds)
    for name, taken in seconds.items():
        print(f"{statistics.median(taken):.3f} s  {name}")


if __name__ == "__main__":
    main()
