"""Time a cold run on generated repositories of two sizes, to show how the cost grows with the input.

docs/measurements.md gives the figures.
"""

import argparse
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from speed import git, once

Files = dict[str, str | None]


class Case(NamedTuple):
    history: Callable[[int], Iterator[Files]]
    """For a size, what each commit changes."""
    sizes: tuple[int, int]
    options: tuple[str, ...] = ()


def memory(number: int, header: str) -> Files:
    name = f"2026-03-02-gotcha-note-{number}"
    start = f"---\nid: {name}\nscope: team\ntype: gotcha\ncreated_at: '2026-03-02T12:00:00.000Z'\n"
    return {f".ai/memories/team/{name}.md": f"{start}{header}\n---\n# Note {number}\n\nAbout thing{number}.\n"}


def function(number: int) -> str:
    return f"def work_{number}(order):\n    total = order.amount * {number}\n    return min(total, LIMIT_{number})\n"


def packages(count: int) -> Iterator[Files]:
    manifest = '{{"name": "p{}", "version": "{}", "scripts": {{"build": "tsc", "test": "jest", "lint": "eslint"}}}}'
    note = "# Package {}\n\nRun `npm run build`, `npm run test` and `npm run lint`.\n"
    notes: Files = {f"packages/p{at}/AGENTS.md": note.format(at) for at in range(count)}
    yield notes | {f"packages/p{at}/package.json": manifest.format(at, "1.0.0") for at in range(count)}
    yield {"packages/p0/package.json": manifest.format(0, "1.0.1")}


def unresolved_anchors(count: int) -> Iterator[Files]:
    files: Files = {f"src/module_{at}.py": function(at) for at in range(count)}
    for at in range(count):
        files |= memory(at, f"anchor:\n  paths: [src/module_{at}_gone.py]")
    yield files


def broken_ids(count: int) -> Iterator[Files]:
    files: Files = {}
    for at in range(count):
        files |= memory(at, f"related_ids: [2026-03-02-gotcha-other-{at}]")
    yield files


def moved_namesakes(count: int) -> Iterator[Files]:
    files: Files = {f"old/p{at}/index.py": function(at) for at in range(count)}
    note = "".join(f"- See `old/p{at}/index.py`.\n" for at in range(0, count, 10))
    yield files | {"AGENTS.md": note}
    yield dict.fromkeys(files) | {f"new/q{at}/index.py": f"{function(at)}# Moved.\n" for at in range(count)}


def revisions(count: int) -> Iterator[Files]:
    paths = "".join(f"- See `src/module_{at}.py`.\n" for at in range(20))
    yield {f"src/module_{at}.py": function(at) for at in range(20)}
    yield from ({"AGENTS.md": f"{paths}\nThis is revision {at}.\n"} for at in range(count))
    yield {f"src/module_{at}.py": None for at in range(20)}


def passages(count: int) -> Iterator[Files]:
    section = "## Part {0}\n\n`work_{0}` in `src/module_{0}.py` caps the total.\n\n" + "- Keep it short.\n" * 12 + "\n"
    notes: Files = {
        f"docs/d{first}/AGENTS.md": "".join(map(section.format, range(first, first + 10)))
        for first in range(0, count, 10)
    }
    yield notes | {f"src/module_{at}.py": function(at) for at in range(count)}
    yield {f"src/module_{at}.py": function(at).replace("min", "max") for at in range(0, count, 10)}


def table_rows(count: int) -> Iterator[Files]:
    rows = "".join(f"| `work_{at}` | caps the total |\n" for at in range(count))
    yield {"AGENTS.md": f"| Name | Does |\n|---|---|\n{rows}", "src/work.py": "".join(map(function, range(count)))}


def commits(count: int) -> Iterator[Files]:
    yield from passages(10)
    yield from ({f"src/module_{at % 10}.py": function(at % 10) + function(at + 10)} for at in range(count))


CASES = {
    "packages, with one version bump": Case(packages, (100, 1000), ("--since", "HEAD~")),
    "anchors that never resolved": Case(unresolved_anchors, (100, 1000)),
    "broken ids": Case(broken_ids, (100, 1000)),
    "moved files of one name": Case(moved_namesakes, (500, 5000)),
    "revisions of one note": Case(revisions, (110, 1100)),
    "passages, each with two references": Case(passages, (500, 5000)),
    "rows of a table": Case(table_rows, (500, 5000)),
    "commits": Case(commits, (1000, 10000)),
}


def make_repository(folder: Path, history: Iterator[Files]) -> None:
    stream = []
    for number, files in enumerate(history):
        stream.append(f"commit refs/heads/main\ncommitter dev <dev@example.com> {1772452800 + number} +0000\ndata 0\n")
        for path, text in files.items():
            stream.append(f"D {path}\n" if text is None else f"M 644 inline {path}\ndata {len(text)}\n{text}\n")
    git(folder, "init", "-qb", "main")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream).encode(), check=True)
    git(folder, "reset", "-q", "--hard")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="haive-lint", type=shlex.split)
    parser.add_argument("--only", default="", help="run the cases that have this in their name")
    arguments = parser.parse_args()
    print("| Input | Sizes | Processor time | Growth | Peak memory |\n|---|---|---|--:|--:|")
    for name, case in CASES.items():
        if arguments.only not in name:
            continue
        timings = []
        for size in case.sizes:
            with TemporaryDirectory() as folder:
                make_repository(Path(folder), case.history(size))
                command = [*arguments.command, "check", "--no-cache", *case.options]
                timings.append(once(command, Path(folder), dict(os.environ)))
        small, large = (each.processor_seconds for each in timings)
        figures = f"{small:.1f} s, {large:.1f} s | {large / small:.1f} | {timings[1].megabytes:.0f} MB"
        print(f"| {name} | {case.sizes[0]:,}, {case.sizes[1]:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
