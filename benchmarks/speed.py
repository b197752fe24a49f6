"""Time whole processes of an installed haive-lint, and of a peer in the same run.

Each REPOSITORY is cloned first, so it is only read.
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

AS_A_HOOK = {"GIT_INDEX_FILE": ".git/index"}
LONGEST_REPEATED = 30


class Work(NamedTuple):
    name: str
    clone: Path
    command: list[str]
    edited: str = ""
    """For a hook, the file that the commit edits."""


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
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
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def stage_edit(clone: Path, path: str) -> None:
    """Each run has a new commit behind it and a new edit before it: the cache is warm, but not for these."""
    git(
        clone,
        "-c",
        "user.name=Bench",
        "-c",
        "user.email=bench@example.com",
        "commit",
        "--allow-empty",
        "-qm",
        str(time.time_ns()),
    )
    comment = "# {}" if path.endswith(".py") else "Edit {}." if path.endswith(".md") else "// {}"
    with (clone / path).open("a") as stream:
        stream.write(f"\n{comment.format(time.time_ns())}\n")
    git(clone, "add", path)


def files_to_edit(clone: Path) -> dict[str, str]:
    """The first note that anchors a symbol, its first source file, and a source file that no note names."""
    tracked = git(clone, "ls-files").splitlines()
    texts = {path: (clone / path).read_text() for path in tracked if path.startswith(".ai/memories/")}
    sources = [path for path in tracked if path.endswith((".py", ".ts", ".go"))]
    with_symbols = [path for path, text in texts.items() if "symbols:\n" in text]
    if not with_symbols:
        return {}
    note, said = with_symbols[0], git(clone, "grep", "-h", "", "--", "*.md")
    return {
        "a source file that no note names": next(path for path in sources if Path(path).name not in said),
        "a source file with an anchored symbol": next(word for word in texts[note].split() if word in sources),
        "a note": note,
    }


def works(clone: Path, command: list[str], label: str) -> Iterator[Work]:
    yield Work(f"{label}check --no-cache", clone, [*command, "check", "--no-cache"])
    yield Work(f"{label}check, warm", clone, [*command, "check"])
    yield Work(f"{label}hook, adding a file", clone, [*command, "hook"], "added.py")
    for what, path in files_to_edit(clone).items():
        yield Work(f"{label}hook, editing {what}", clone, [*command, "hook"], path)


def cloned(repository: Path, clone: Path) -> Path:
    git(clone.parent, "clone", "-q", "-c", "gc.auto=0", str(repository.resolve()), clone.name)
    # git looks again at any file that is as new as its index, which a fresh clone's all are.
    time.sleep(1)
    git(clone, "update-index", "--refresh")
    return clone


def measure(planned: Sequence[Work], runs: int) -> Iterator[tuple[str, Timing]]:
    """The works take turns, so that a slow spell of the machine falls on them all. The first round only warms up."""
    timings: dict[str, list[Timing]] = {work.name: [] for work in planned}
    for _ in range(runs + 1):
        for name, clone, command, edited in planned:
            if timings[name] and timings[name][0].seconds > LONGEST_REPEATED:
                continue
            if edited:
                # The commit before had a hook too.
                once(command, clone, {**os.environ, **AS_A_HOOK})
                stage_edit(clone, edited)
            timings[name].append(once(command, clone, {**os.environ, **(AS_A_HOOK if edited else {})}))
            if edited:
                git(clone, "reset", "-q", "--hard", "HEAD~")
    for name, taken in timings.items():
        yield name, Timing(*(statistics.median(values) for values in zip(*taken[1:] or taken, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", metavar="REPOSITORY", nargs="+", type=Path)
    parser.add_argument("--command", default="haive-lint", type=shlex.split)
    parser.add_argument("--peer", default="", type=shlex.split, help="the command that runs hAIve's own CLI")
    parser.add_argument("--other", default="", type=shlex.split, help="the command that runs another release")
    parser.add_argument("--runs", default=5, type=int)
    arguments = parser.parse_args()
    print("| Repository | Work | Time | Processor time | Peak memory |\n|---|---|--:|--:|--:|")
    for repository in arguments.repositories:
        with TemporaryDirectory() as folder:
            clone = cloned(repository, Path(folder, "ours"))
            planned = list(works(clone, arguments.command, ""))
            if arguments.other:
                # Two releases would throw away each other's cache.
                planned += works(cloned(repository, Path(folder, "other")), arguments.other, "other: ")
            if arguments.peer and (clone / ".ai/memories").exists():
                planned.append(Work("peer: memory verify", clone, [*arguments.peer, "memory", "verify"]))
            for name, timing in measure(planned, arguments.runs):
                figures = f"{timing.seconds:.3f} s | {timing.processor_seconds:.3f} s | {timing.megabytes:.0f} MB"
                print(f"| {repository.name} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
