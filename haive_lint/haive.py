"""hAIve's library in Python, made of the code that the linter runs. docs/library.md shows what is stable."""

from haive_lint.briefing.budget import BudgetPart, BudgetSlice, Truncation, allocate_budget, truncate_to_tokens
from haive_lint.briefing.literal import tokenize_query
from haive_lint.formats.haive.memory import (
    Frontmatter,
    Memory,
    build_frontmatter,
    new_memory_id,
    parse_memory,
    serialize_memory,
)
from haive_lint.library.memories import (
    DECAY_DAYS,
    HaivePaths,
    Verification,
    derive_confidence,
    find_project_root,
    get_usage,
    is_decaying,
    literal_matches_all_tokens,
    literal_matches_any_token,
    load_usage_index,
    memory_file_path,
    resolve_haive_paths,
    track_reads,
    verify_anchor,
)
from haive_lint.model.tokens import estimate_tokens
from haive_lint.model.usage import Usage

__all__ = [
    "DECAY_DAYS",
    "BudgetPart",
    "BudgetSlice",
    "Frontmatter",
    "HaivePaths",
    "Memory",
    "Truncation",
    "Usage",
    "Verification",
    "allocate_budget",
    "build_frontmatter",
    "derive_confidence",
    "estimate_tokens",
    "find_project_root",
    "get_usage",
    "is_decaying",
    "literal_matches_all_tokens",
    "literal_matches_any_token",
    "load_usage_index",
    "memory_file_path",
    "new_memory_id",
    "parse_memory",
    "resolve_haive_paths",
    "serialize_memory",
    "tokenize_query",
    "track_reads",
    "truncate_to_tokens",
    "verify_anchor",
]
