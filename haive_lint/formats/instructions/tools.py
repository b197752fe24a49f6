"""The coding agents, and how each reads its files. Where those files are is in `places.py`."""

from collections.abc import Iterable

from msgspec import Struct

from haive_lint.model.note import Note


class Tool(Struct, frozen=True):
    label: str
    glob_key: str = ""
    """The header key that names the files for which a rule loads."""
    loads_plain_rules: bool = False
    """Whether a rule with no such key is loaded into every session."""
    globs_at_any_depth: bool = True
    """Whether `*.ts` matches below the top folder too."""
    import_hops: int = 0
    """How far it follows `@path` imports from its instructions."""
    imports_are_known: bool = True
    """Whether it is known to follow them no further, and only from the importing file's folder."""
    first_of: tuple[str, ...] = ()
    """In each folder, it reads only the first of these files that is there."""
    own_instructions: tuple[str, ...] = ()
    """It reads an `AGENTS.md` only if none of these is in that folder or in one above it."""
    regenerate: str = ""
    """For a tool that writes other tools' files: the command that does so."""


TOOLS = {
    "claude": Tool(
        "Claude Code",
        "paths",
        loads_plain_rules=True,
        import_hops=4,
        own_instructions=("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"),
    ),
    "codex": Tool("Codex", first_of=("AGENTS.override.md", "AGENTS.md")),
    "cursor": Tool("Cursor", "globs", globs_at_any_depth=False),
    "copilot": Tool("Copilot", "applyTo", import_hops=1, imports_are_known=False),
    "gemini": Tool("Gemini CLI", import_hops=5),
    "windsurf": Tool("Windsurf", "globs"),
    "cline": Tool("Cline", "paths", loads_plain_rules=True, globs_at_any_depth=False),
    "roo": Tool("Roo Code", loads_plain_rules=True, first_of=("AGENTS.md", "AGENT.md")),
    "opencode": Tool("OpenCode", first_of=("AGENTS.md", "CLAUDE.md")),
    "kiro": Tool("Kiro", "fileMatchPattern", loads_plain_rules=True),
    "amp": Tool("Amp", first_of=("AGENTS.md", "AGENT.md", "CLAUDE.md")),
    "junie": Tool("Junie"),
    "antigravity": Tool("Antigravity"),
    "kilo": Tool("Kilo Code"),
    "qwen": Tool("Qwen Code"),
    "augment": Tool("Augment"),
    "factory": Tool("Factory Droid"),
    "warp": Tool("Warp"),
    "replit": Tool("Replit Agent"),
    "openhands": Tool("OpenHands"),
    "serena": Tool("Serena"),
    "spec-kit": Tool("spec-kit"),
    "haive": Tool("hAIve"),
    "rulesync": Tool("rulesync", "globs", regenerate="rulesync generate"),
    "ruler": Tool("Ruler", regenerate="ruler apply"),
}


def labels(tools: Iterable[str]) -> str:
    """As in "Codex, Cursor and Amp"."""
    *others, last = (TOOLS[tool].label for tool in tools)
    return f"{', '.join(others)} and {last}" if others else last


def tools_in_use(notes: Iterable[Note]) -> set[str]:
    """The tools that a project has files of their own for. Many more read `AGENTS.md`."""
    return {note.tools[0] for note in notes if note.tools}


def importing_tools(note: Note) -> list[str]:
    """Return the tools that follow the imports that start in a note."""
    return list(note.extra.get("importing_tools", ()))
