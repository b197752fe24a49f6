"""hAIve's library in Python, made of the code that the linter runs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from msgspec import Struct

from haive_lint.briefing.literal import held_tokens
from haive_lint.briefing.recording import record_in
from haive_lint.commands.anchor_check import check_anchors
from haive_lint.errors import UsageError
from haive_lint.formats.api import Reads
from haive_lint.formats.haive.confidence import Confidence, confidence
from haive_lint.formats.haive.layout import MEMORIES
from haive_lint.formats.haive.layout import NAME as HAIVE
from haive_lint.formats.haive.memory import (
    Frontmatter,
    Memory,
    loadable_document,
    memory_path,
    serialize_memory,
)
from haive_lint.formats.haive.usage import read_usage
from haive_lint.model.config import Config
from haive_lint.model.note import Note
from haive_lint.model.usage import Usage
from haive_lint.references.reviews.age import is_overdue
from haive_lint.repo.writing import read_working_file, writing_lock
from haive_lint.syntax.dates import iso_date, moment_or_now
from haive_lint.workspace.project import open_project
from haive_lint.workspace.root import find_root
from haive_lint.workspace.workspace import StrPath

DECAY_DAYS = Config().decay_days


class HaivePaths(Struct, frozen=True, kw_only=True):
    root: Path
    haive_dir: Path
    project_context: Path
    memories_dir: Path
    personal_dir: Path
    team_dir: Path
    shared_dir: Path
    module_dir: Path
    modules_context_dir: Path


class Verification(Struct, frozen=True):
    stale: bool
    reason: str | None
    possible_renames: list[str]
    """Where the missing paths or symbols may have gone, best first."""


def find_project_root(start: StrPath = ".") -> Path:
    """The nearest folder at or above `start` that holds `.ai/` or `.git`; else `start`."""
    return find_root(Path(start))


def resolve_haive_paths(root: StrPath) -> HaivePaths:
    memories = Path(root, MEMORIES)
    return HaivePaths(
        root=Path(root),
        haive_dir=memories.parent,
        project_context=memories.parent / "project-context.md",
        memories_dir=memories,
        personal_dir=memories / "personal",
        team_dir=memories / "team",
        shared_dir=memories / "shared",
        module_dir=memories / "module",
        modules_context_dir=memories.parent / "modules",
    )


def memory_file_path(paths: HaivePaths, scope: str, id: str, module: str | None = None) -> Path:
    return paths.root / memory_path(scope, id, module)


def verify_anchor(memory: Memory, project_root: StrPath) -> Verification:
    """What `anchor-path` and `anchor-symbol` say of the memory in the working tree, whatever its status."""
    with open_project(project_root) as project:
        hits = check_anchors(project, project.working_tree(), memory).hits
    renames = dict.fromkeys(each.value for hit in hits for each in hit.problem.suggestions)
    return Verification(bool(hits), "; ".join(hit.problem.message for hit in hits) or None, list(renames))


def literal_matches_all_tokens(memory: Memory, tokens: Sequence[str]) -> bool:
    return all(_held(memory, tokens))


def literal_matches_any_token(memory: Memory, tokens: Sequence[str]) -> bool:
    return any(_held(memory, tokens))


def load_usage_index(paths: HaivePaths) -> dict[str, Usage]:
    """By memory id. As in hAIve, a missing or damaged file counts no reads."""
    try:
        return read_usage("", partial(read_working_file, paths.root.resolve()))
    except UsageError:
        return {}


def get_usage(index: Mapping[str, Usage], id: str) -> Usage:
    return index.get(id, Usage())


def track_reads(paths: HaivePaths, ids: Iterable[str], now: datetime | None = None) -> dict[str, Usage]:
    """Count one read of each id, safely beside other processes, and give the new index."""
    if ids := [ids] if isinstance(ids, str) else list(ids):
        with open_project(paths.root, now=now) as project, writing_lock(project.root, project.git):
            record_in(project, Reads([Note("", HAIVE, each, "") for each in ids], (), project.now))
    return load_usage_index(paths)


def derive_confidence(frontmatter: Frontmatter, usage: Usage, now: datetime | None = None) -> Confidence:
    return confidence(frontmatter.status, usage, _unread_for(usage, frontmatter.created_at, now))


def is_decaying(usage: Usage, created_at: str | datetime, now: datetime | None = None) -> bool:
    """Whether the last read, else the creation, was more than `DECAY_DAYS` ago."""
    return is_overdue(_unread_for(usage, created_at, now), DECAY_DAYS)


def _held(memory: Memory, tokens: Sequence[str]) -> list[bool]:
    return held_tokens(loadable_document(serialize_memory(memory).encode()).notes[0], tokens)


def _unread_for(usage: Usage, created_at: str | datetime, now: datetime | None) -> timedelta:
    since = usage.last_read_at or (iso_date(created_at) if isinstance(created_at, str) else created_at)
    if since is None:
        raise ValueError(f"`{created_at}` is not an ISO date")
    return moment_or_now(now) - moment_or_now(since)
