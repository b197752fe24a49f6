"""Time whole processes of an installed haive-lint, and of a peer in the same run.

Each REPOSITORY is cloned first, so it is only read. docs/performance.md gives the method and the figures.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ANCHOR_RULES = ("--select", "anchor-path,anchor-symbol")


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def once(command: Sequence[str], folder: Path, environment: dict[str, str]) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"`{shlex.join(command)}` exited with {process.returncode} in {folder}")
    return Timing(seconds, usage.ru_maxrss / 1024)


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def stage_edit(clone: Path, path: str) -> None:
    """Each run has a new commit behind it and a new edit before it: the cache is warm, but not for these."""
    git(clone, "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "--allow-empty", "-qm", "Edit")
    comment = "# {}" if path.endswith(".py") else "Edit {}." if path.endswith(".md") else "// {}"
    with (clone / path).open("a") as stream:
        stream.write(f"\n{comment.format(time.time_ns())}\n")
    git(clone, "add", path)


def files_to_edit(clone: Path) -> dict[str, str]:
    """The first note that anchors a symbol, its first source file, and a source file that no note names."""
    tracked = git(clone, "ls-files").splitlines()
    texts = {path: (clone / path).read_text() for path in tracked if path.startswith(".ai/memories/")}
    words = {word.strip("`'\",.") for text in texts.values() for word in text.split()}
    sources = [path for path in tracked if path.endswith((".py", ".ts", ".go"))]
    with_symbols = [path for path, text in texts.items() if "symbols:\n" in text]
    if not with_symbols:
        return {}
    note = with_symbols[0]
    return {
        "a source file that no note names": next(path for path in sources if path not in words),
        "a source file with an anchored symbol": next(word for word in texts[note].split() if word in sources),
        "a note": note,
    }


def measure(clone: Path, ours: list[str], peer: list[str], runs: int) -> Iterator[tuple[str, Timing]]:
    def median(command: Sequence[str], edited: str = "") -> Timing:
        environment = {**os.environ, **({"GIT_INDEX_FILE": ".git/index"} if edited else {})}
        start, timings = git(clone, "rev-parse", "HEAD").strip(), []
        for _ in range(runs + 1):
            if edited:
                stage_edit(clone, edited)
            timings.append(once(command, clone, environment))
            if timings[0].seconds > 30:
                return timings[0]
        git(clone, "reset", "-q", "--hard", start)
        return Timing(statistics.median(t.seconds for t in timings[1:]), max(t.megabytes for t in timings))

    yield "check --no-cache", median([*ours, "check", "--no-cache"])
    yield f"check --no-cache {shlex.join(ANCHOR_RULES)}", median([*ours, "check", "--no-cache", *ANCHOR_RULES])
    yield "check, warm", median([*ours, "check"])
    edits = files_to_edit(clone)
    for what, path in edits.items():
        yield f"hook, editing {what}", median([*ours, "hook"], path)
    for command in ("verify", "lint") if peer and edits else ():
        yield f"peer: memory {command}", median([*peer, "memory", command])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", metavar="REPOSITORY", nargs="+", type=Path)
    parser.add_argument("--command", default="haive-lint", type=shlex.split)
    parser.add_argument("--peer", default="", type=shlex.split, help="the command that runs hAIve's own CLI")
    parser.add_argument("--runs", default=5, type=int)
    arguments = parser.parse_args()
    print("| Repository | Work | Median | Peak memory |\n|---|---|---|---|")
    for repository in arguments.repositories:
        with TemporaryDirectory() as folder:
            clone = Path(folder)
            git(clone, "clone", "-q", "-c", "gc.auto=0", str(repository.resolve()), ".")
            # git looks again at any file that is as new as its index, which a fresh clone's all are.
            time.sleep(1)
            git(clone, "update-index", "--refresh")
            for work, timing in measure(clone, arguments.command, arguments.peer, arguments.runs):
                print(
                    f"| {repository.name} | {work} | {timing.seconds:.2f} s | {timing.megabytes:.0f} MB |", flush=True
                )


if __name__ == "__main__":
    main()
