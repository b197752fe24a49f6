"""How it is known that a tool skips something. That decides the level of the finding."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.model.problem import Problem


class Source(Struct, frozen=True):
    where: str
    date: str
    """The month in which it was last read."""
    is_proof: bool = False
    """It is the loader's code, its changelog or a run of it. A manual is often stricter than its tool."""


CLAUDE_CHANGELOG = Source("anthropics/claude-code, CHANGELOG.md up to 2.1.239", "2026-12", is_proof=True)
CLAUDE_SUBAGENT_RUN = Source("anthropics/claude-code#50522, a run of 2.1.114; CHANGELOG.md", "2026-12", is_proof=True)
CLAUDE_SKILL_RUN = Source("anthropics/claude-code#39138, a run of 2.1.84", "2026-12", is_proof=True)
CODEX_CODE = Source("openai/codex, codex-rs", "2026-12", is_proof=True)
GEMINI_CODE = Source("the loaders in Gemini CLI 0.72.0", "2026-12", is_proof=True)
OPENCODE_CODE = Source("anomalyco/opencode, packages/opencode/src/skill/index.ts", "2026-12", is_proof=True)
CLINE_CODE = Source("cline/cline, skills.ts", "2026-12", is_proof=True)

CLAUDE_MANUAL = Source("code.claude.com/docs", "2026-12")
CODEX_MANUAL = Source("developers.openai.com/codex", "2026-12")
CURSOR_MANUAL = Source("cursor.com/docs", "2026-12")
COPILOT_MANUAL = Source("docs.github.com/copilot", "2026-12")
WINDSURF_MANUAL = Source("summaries of docs.windsurf.com", "2026-12")
KIRO_MANUAL = Source("summaries of kiro.dev/docs", "2026-12")
ROO_MANUAL = Source("RooCodeInc/Roo-Code-Docs", "2026-12")


def best_known(tools: Iterable[str], source_of: Callable[[str], Source]) -> list[str]:
    """Return the tools for which there is proof, or failing that all of them. A warning then names no other."""
    tools = list(tools)
    return [tool for tool in tools if source_of(tool).is_proof] or tools


def resting_on(source: Source | None, problem: Problem) -> Problem:
    """Without proof a problem is a notice, and says why."""
    if source and source.is_proof:
        return problem
    basis = f"only the manual says so ({source.where}, {source.date})" if source else "no loader was seen to do so"
    return replace(problem, severity="notice", help="; ".join(filter(None, (problem.help, basis))))
