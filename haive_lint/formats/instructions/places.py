"""Where each tool keeps its files: one row for each place."""

from msgspec import Struct


class Place(Struct, frozen=True):
    glob: str
    """From the folder that the file governs, which may be at any depth."""
    kind: str
    readers: str
    """The tools that read it, with spaces between. The first is its owner."""
    beside: tuple[str, ...] = ()
    """For a name that other projects use too: files of which one must be in the governed folder."""
    root_only: bool = False
    in_plugin: bool = False
    """Of its readers, only those count that the plugin has a manifest for."""
    belongs: str = ""
    """For a file that its tool will not find: where it should be. `{}` stands for its name less the ending."""

    @property
    def tools(self) -> tuple[str, ...]:
        return tuple(self.readers.split())


SKILL = "SKILL.md"
MARKETPLACE = ".claude-plugin/marketplace.json"
PLUGIN_MANIFESTS = {
    ".claude-plugin/plugin.json": "claude",
    MARKETPLACE: "claude",
    ".codex-plugin/plugin.json": "codex",
    ".cursor-plugin/plugin.json": "cursor",
}
_MEMORY_BANK = tuple(
    f"memory-bank/{name}.md"
    for name in (
        *("projectbrief", "projectBrief", "productContext", "activeContext"),
        *("systemPatterns", "techContext", "progress"),
    )
)
_OPENHANDS = tuple(f".openhands/{name}" for name in ("setup.sh", "pre-commit.sh", "hooks.json"))


def _skills(folder: str, readers: str) -> tuple[Place, ...]:
    proper = f"{folder}/{{}}/{SKILL}"
    return (
        Place(f"{folder}/**/{SKILL}", "skill", readers),
        Place(f"{folder}/*/{{skill,Skill,SKILLS}}.md", "skill", readers, belongs=proper),
        Place(f"{folder}/*.md", "skill", readers, belongs=proper),
        Place(f"{folder}/**/*.md", "skill-file", readers),
    )


def _skills_in_place(folder: str, readers: str) -> tuple[Place, ...]:
    """For a tool of which it is not known what it passes over."""
    return Place(f"{folder}/**/{SKILL}", "skill", readers), Place(f"{folder}/*/**/*.md", "skill-file", readers)


# Of the rows that start at one folder, the first that fits counts.
PLACES = (
    Place("AGENTS.md", "instructions", "codex claude cursor copilot windsurf cline roo opencode kiro amp"),
    Place("AGENTS.override.md", "instructions", "codex"),
    Place("AGENT.md", "instructions", "amp roo", root_only=True),
    Place("{agents,Agents}.md", "instructions", "codex", root_only=True, belongs="AGENTS.md"),
    Place(".agents/skills/*.md", "rule", "openhands", _OPENHANDS),
    *_skills(".agents/skills", "codex gemini cursor copilot opencode amp"),
    # Claude Code
    Place("CLAUDE.md", "instructions", "claude copilot opencode amp"),
    Place("{CLAUDE.local.md,.claude/CLAUDE.md,.claude/AGENTS.md}", "instructions", "claude"),
    Place("{claude,Claude}.md", "instructions", "claude", root_only=True, belongs="CLAUDE.md"),
    Place(".claude/rules/**/*.md", "rule", "claude"),
    Place(".claude/rules/**/*.mdc", "rule", "claude", belongs=".claude/rules/{}.md"),
    *_skills(".claude/skills", "claude cursor copilot opencode amp"),
    Place(".claude/commands/**/*.md", "command", "claude"),
    Place(".claude/command/*.md", "command", "claude", belongs=".claude/commands/{}.md"),
    Place(".claude/agents/**/*.md", "subagent", "claude cursor"),
    Place(".claude/{agent,subagents}/*.md", "subagent", "claude", belongs=".claude/agents/{}.md"),
    Place(".claude/agent-memory/*/**/*.md", "agent-memory", "claude"),
    Place(".claude/output-styles/*.md", "output-style", "claude"),
    Place(".claude/workflows/*.js", "code", "claude"),
    Place("{.claude/settings.json,.claude/settings.local.json,.mcp.json}", "config", "claude"),
    # Plugins
    Place(".claude-plugin/{plugin,marketplace}.json", "config", "claude"),
    Place(".claude-plugin/commands/*.md", "command", "claude", belongs="commands/{}.md"),
    Place(".claude-plugin/agents/*.md", "subagent", "claude", belongs="agents/{}.md"),
    Place(".codex-plugin/plugin.json", "config", "codex"),
    Place("{hooks/hooks.json,.lsp.json}", "config", "claude codex cursor", in_plugin=True),
    Place("commands/**/*.md", "command", "claude cursor", in_plugin=True),
    Place("agents/**/*.md", "subagent", "claude cursor", in_plugin=True),
    Place(f"skills/*/{SKILL}", "skill", "claude codex cursor", in_plugin=True),
    # Codex
    *_skills(".codex/skills", "codex cursor"),
    Place(".codex/agents/*.toml", "subagent", "codex"),
    Place(".codex/prompts/*.md", "command", "codex", belongs=f".agents/skills/{{}}/{SKILL}"),
    Place(".codex/{config.toml,hooks.json}", "config", "codex"),
    # Cursor
    Place(".cursorrules", "instructions", "cursor cline"),
    Place(".cursor/rules/**/*.mdc", "rule", "cursor"),
    Place(".cursor/rules/**/*.md", "rule", "cursor", belongs=".cursor/rules/{}.mdc"),
    Place(".cursor/*.mdc", "rule", "cursor", belongs=".cursor/rules/{}.mdc"),
    *_skills(".cursor/skills", "cursor"),
    Place(".cursor/commands/**/*.md", "command", "cursor"),
    Place(".cursor/agents/*.md", "subagent", "cursor"),
    Place(".cursor/{hooks,mcp}.json", "config", "cursor"),
    # Copilot
    Place(".github/copilot-instructions.md", "instructions", "copilot"),
    Place(
        "{copilot-instructions.md,.github/copilot_instructions.md}",
        "instructions",
        "copilot",
        root_only=True,
        belongs=".github/copilot-instructions.md",
    ),
    Place(".github/instructions/**/*.instructions.md", "rule", "copilot"),
    Place(".github/instructions/**/*.md", "rule", "copilot", belongs=".github/instructions/{}.instructions.md"),
    *_skills(".github/skills", "copilot"),
    Place(".github/prompts/*.prompt.md", "command", "copilot"),
    Place(".github/agents/*.md", "subagent", "copilot"),
    Place(".github/chatmodes/*.chatmode.md", "command", "copilot"),
    Place("{.github/hooks/*.json,.vscode/mcp.json}", "config", "copilot"),
    # Gemini CLI
    Place("GEMINI.md", "instructions", "gemini"),
    Place(".gemini/GEMINI.md", "instructions", "gemini", belongs="GEMINI.md"),
    *_skills(".gemini/skills", "gemini"),
    Place(".gemini/commands/**/*.toml", "command", "gemini"),
    Place(".gemini/commands/**/*.md", "command", "gemini", belongs=".gemini/commands/{}.toml"),
    Place(".gemini/agents/_*.md", "document", ""),
    Place(".gemini/agents/*.md", "subagent", "gemini"),
    Place(".gemini/settings.json", "config", "gemini"),
    # Windsurf
    Place(".windsurfrules", "instructions", "windsurf cline"),
    Place("{.windsurf,.devin}/rules/**/*.md", "rule", "windsurf"),
    Place("{.windsurf,.devin}/workflows/*.md", "command", "windsurf"),
    *_skills(".windsurf/skills", "windsurf"),
    *_skills(".devin/skills", "windsurf"),
    Place(".windsurf/hooks.json", "config", "windsurf"),
    # Cline
    Place(".clinerules", "instructions", "cline"),
    Place("{.clinerules,.cline}/workflows/**/*.{md,txt}", "command", "cline"),
    Place(".clinerules/hooks/**/*", "code", "cline"),
    *_skills(".clinerules/skills", "cline"),
    *_skills(".cline/skills", "cline"),
    Place("{.clinerules,.cline/rules}/**/*.{md,txt}", "rule", "cline"),
    Place("memory-bank/**/*.md", "memory-bank", "cline", _MEMORY_BANK),
    # Roo Code
    Place(".roorules", "instructions", "roo"),
    Place(".roo/rules/**/*.{md,mdc,txt}", "rule", "roo"),
    Place("{.roorules-*,.roo/rules-*/**/*.{md,mdc,txt}}", "mode-rule", "roo"),
    Place(".roo/commands/*.md", "command", "roo"),
    *_skills(".roo/skills", "roo"),
    Place(".roo/mcp.json", "config", "roo"),
    # OpenCode
    *_skills(".opencode/skills", "opencode"),
    *_skills(".opencode/skill", "opencode"),
    Place(".opencode/{command,commands}/**/*.md", "command", "opencode"),
    Place(".opencode/{agent,agents}/**/*.md", "subagent", "opencode"),
    Place("{opencode,.opencode/opencode}.{json,jsonc}", "config", "opencode"),
    # Kiro
    Place(".kiro/steering/**/*.md", "rule", "kiro"),
    *_skills(".kiro/skills", "kiro"),
    Place(".kiro/{settings/mcp.json,hooks/*.{json,hook}}", "config", "kiro"),
    Place(".kiro/specs/**/*.md", "plan", "kiro"),
    # Antigravity, Kilo Code, Qwen Code, Augment, Factory Droid, Warp and Replit
    Place("{.agents,.agent}/rules/**/*.md", "rule", "antigravity"),
    Place("{.agents,.agent}/workflows/*.md", "command", "antigravity"),
    *_skills_in_place(".agent/skills", "antigravity"),
    Place("{.kilo,.kilocode}/rules/**/*.md", "rule", "kilo"),
    Place(".kilo/commands/*.md", "command", "kilo"),
    Place(".kilo/agents/*.md", "subagent", "kilo"),
    *_skills_in_place(".kilo/skills", "kilo"),
    Place("QWEN.md", "instructions", "qwen"),
    Place(".qwen/{rules,memories}/**/*.md", "rule", "qwen"),
    Place(".qwen/commands/**/*.{md,toml}", "command", "qwen"),
    Place(".qwen/agents/*.md", "subagent", "qwen"),
    *_skills_in_place(".qwen/skills", "qwen"),
    Place(".qwen/settings.json", "config", "qwen"),
    Place(".augment-guidelines", "instructions", "augment"),
    Place(".augment/rules/**/*.md", "rule", "augment"),
    Place(".augment/commands/**/*.md", "command", "augment"),
    Place(".augment/agents/*.md", "subagent", "augment"),
    *_skills_in_place(".augment/skills", "augment"),
    Place(".augment/settings.json", "config", "augment"),
    Place(".factory/rules/**/*.md", "rule", "factory"),
    Place(".factory/commands/*.md", "command", "factory"),
    Place(".factory/droids/*.md", "subagent", "factory"),
    *_skills_in_place(".factory/skills", "factory"),
    Place(".factory/{settings,hooks,mcp}.json", "config", "factory"),
    Place("WARP.md", "instructions", "warp"),
    Place("replit.md", "instructions", "replit", root_only=True),
    # Amp, Junie, OpenHands, Serena, spec-kit and hAIve
    Place(".amp/settings.json", "config", "amp"),
    Place(".junie/{guidelines,AGENTS}.md", "instructions", "junie"),
    *_skills(".junie/skills", "junie"),
    Place(".junie/mcp/mcp.json", "config", "junie"),
    Place(".openhands/{skills,microagents}/*.md", "rule", "openhands"),
    Place(".serena/memories/**/*.md", "memory", "serena"),
    Place(".specify/memory/*.md", "memory", "spec-kit"),
    Place("specs/*/**/*.md", "plan", "spec-kit", (".specify/memory/constitution.md",)),
    Place(".ai/project-context.md", "project-context", "haive"),
    Place(".ai/modules/*/context.md", "module-context", "haive"),
    # The sources of generated files
    Place(".rulesync/rules/**/*.md", "rule", "rulesync"),
    Place(".rulesync/commands/**/*.md", "command", "rulesync"),
    Place(".rulesync/subagents/*.md", "subagent", "rulesync"),
    *_skills(".rulesync/skills", "rulesync"),
    Place(".rulesync/*.md", "rule", "rulesync"),
    Place(".rulesync/{hooks,mcp}.{json,jsonc}", "config", "rulesync"),
    Place(".ruler/{ruler.toml,mcp.json}", "config", "ruler"),
    *_skills(".ruler/skills", "ruler"),
    Place(".ruler/**/*.md", "rule", "ruler"),
)

# No tool loads these, but a kit's commands or a service's prompts have agents read them. They start at the root.
SENT_BY_TOOLS = {
    ".planning/codebase/*.md": "Get Shit Done",
    "openspec/project.md": "OpenSpec",
    "_bmad-output/**/project-context.md": "BMAD",
    "docs/project-context.md": "BMAD",
    ".jules/*.md": "Jules",
    ".Jules/*.md": "Jules",
    "docs/agents/*.md": "the convention for docs/agents/",
    "REVIEW.md": "Claude's code review",
}

# The config of each generator of docs sites, and the folder beside it that holds the pages.
SITES = {
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml", "docusaurus.config.js", "docusaurus.config.ts"), "docs/"),
    **dict.fromkeys((f".vitepress/config.{ending}" for ending in ("js", "mjs", "ts", "mts")), ""),
    **dict.fromkeys(("astro.config.mjs", "astro.config.ts"), "src/content/"),
    **dict.fromkeys(("conf.py", "docs.json", "mint.json", "_config.yml"), ""),
    **dict.fromkeys(("hugo.toml", "hugo.yaml", "source.config.ts"), "content/"),
    "book.toml": "src/",
}

# What a file is when no row fits.
LOOSE_SKILL = Place(SKILL, "skill", "")
LOOSE_SKILL_FILE = Place("*.md", "skill-file", "")
DOCUMENT = Place("*", "document", "")
