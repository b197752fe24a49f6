"""The MCP tools. Each docstring and each `description` is what a model reads."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Any, Literal

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from msgspec import to_builtins
from pydantic import Field

from haive_lint.briefing import search_rendering
from haive_lint.briefing.gathering import gather
from haive_lint.briefing.notes_json import notes_json
from haive_lint.briefing.recording import record
from haive_lint.briefing.records import Briefing, BriefRequest
from haive_lint.briefing.rendering import rendered
from haive_lint.briefing.search import DEFAULT_LIMIT, search
from haive_lint.commands.new import Draft, write_memory
from haive_lint.commands.verify import verify_notes
from haive_lint.engine.check import Request, run_check
from haive_lint.engine.privacy import public_message, publishable
from haive_lint.engine.targets import choose_target
from haive_lint.errors import UsageError
from haive_lint.formats.haive.ids import MEMORY_TYPES
from haive_lint.model.problem import SEVERITIES
from haive_lint.output import json as json_report
from haive_lint.output.concise import advised_lines
from haive_lint.output.escaping import json_text, printable
from haive_lint.output.phrases import fold, folded_lines, unchecked_lines
from haive_lint.output.text import summary
from haive_lint.review.question import ask
from haive_lint.review.rendering import BY_TOOL, as_json, as_markdown, outcome_lines
from haive_lint.review.running import hand_in
from haive_lint.workspace.project import Project, request_to
from haive_lint.workspace.workspace import Workspace

Reply = Annotated[CallToolResult, dict[str, Any]]
Paths = Annotated[tuple[str, ...], Field(description="Only these notes, or the notes on these files or folders")]
Since = Annotated[str, Field(description="A git revision, such as HEAD or main: only what has broken since then")]

_BUDGET = 2000
# Claude Code cuts a result at 25,000 tokens.
_LARGEST_BUDGET = 10_000
_MOST_ENTRIES = 50
_PASSAGES = 10


class Tools:
    def __init__(self, workspace: Workspace, now: datetime | None, *, personal: bool, records: bool) -> None:
        self.records = records
        self._workspace = workspace
        self._now = now
        self._personal = personal

    def brief(
        self,
        task: Annotated[str, Field(description="What you are about to do, in a sentence")] = "",
        files: Annotated[tuple[str, ...], Field(description="The files or folders that you will work on")] = (),
        budget: Annotated[int, Field(ge=100, le=_LARGEST_BUDGET, description="The most tokens")] = _BUDGET,
    ) -> Reply:
        """Get the passages of this project's notes that bear on a task or on some files, best first, with a warning
        on any that is out of date. Call it before you change code that you don't know."""
        with self._request() as project:
            request = BriefRequest(task=task, files=files, budget=budget, personal=self._personal)
            briefing = rendered(gather(project, request), budget)
            if self.records:
                record(project, {(note.path, note.id) for note in briefing.notes}, task)
        return _briefing_reply(briefing)

    def search(
        self,
        query: Annotated[str, Field(description="Words, a question, a symbol or a path")] = "",
        limit: Annotated[int, Field(ge=1, le=_MOST_ENTRIES)] = DEFAULT_LIMIT,
        literal: Annotated[bool, Field(description="Match the words as plain substrings")] = False,
        high_priority: Annotated[bool, Field(description="With no query: list the high-priority learnings")] = False,
    ) -> Reply:
        """Search this project's notes. Each hit has a file, lines and a snippet; read those lines for the rest."""
        with self._request() as project:
            if high_priority:
                if query.strip():
                    raise UsageError("give either `query` or `high_priority`")
                return _briefing_reply(self._high_priority(project, limit))
            found = search(project, query, "literal" if literal else "ranked", limit, self._personal)
            if self.records:
                record(project, {(hit.path, hit.id) for hit in found.notes}, query)
        return _reply(search_rendering.as_text(found), json.loads(search_rendering.as_json(found)))

    def check(self, paths: Paths = (), since: Since = "") -> Reply:
        """Find what this project's notes say that is no longer true of the code, and what is true now. Call it
        after you move, rename or delete code, or edit a note."""
        return self._run(Request(target=choose_target(since=since or None), paths=paths))

    def fix(
        self,
        paths: Paths = (),
        since: Since = "",
        unsafe: Annotated[bool, Field(description="Also apply the fixes that guess; review them afterwards")] = False,
    ) -> Reply:
        """Edit the notes to mend what `check` finds, where the repair is certain, and report what is left to mend
        by hand. It never changes code."""
        return self._run(Request(target=choose_target(since=since or None), paths=paths, fix=True, unsafe_fixes=unsafe))

    def verify(
        self,
        notes: Annotated[list[str], Field(min_length=1, description="Each is PATH:LINE, a PATH or a memory's id")],
    ) -> Reply:
        """Record that a passage or a note is still true. Call it only after you have compared it with the code; if
        it is wrong, edit it instead."""
        with self._request() as project:
            outcome = verify_notes(project, notes)
        verified = []
        for note in outcome.verified:
            verified += [f"{note.path}:{lines}" for lines in outcome.places.get(note.path, ())] or [note.path]
        refused = [
            {"path": hit.note.path, "reason": public_message(hit, hit.problem.message)} for hit in outcome.obstacles
        ]
        lines = [
            *(f"verified {path}" for path in verified),
            *(f"{each['path']} is not verified, because an anchor is broken: {each['reason']}" for each in refused),
        ]
        data = {"verified": verified, "refused": refused}
        return _reply("\n".join(map(printable, lines)), data, is_error=bool(refused))

    def review(
        self,
        paths: Paths = (),
        since: Annotated[str, Field(description="A git revision: only what the changes since then bear on")] = "",
        limit: Annotated[int, Field(ge=1, le=_MOST_ENTRIES, description="The most passages")] = _PASSAGES,
    ) -> Reply:
        """Get the passages of this project's notes that need checking against the code, with instructions. Check
        them, and then call `answer`."""
        with self._request() as project:
            question = ask(project, paths, since or None, limit)
        return _reply(as_markdown(question, BY_TOOL), json.loads(as_json(question, BY_TOOL)))

    def answer(
        self,
        passages: Annotated[
            list[dict[str, Any]], Field(description="Each has an `id` and `statements`, in the form that `review` gave")
        ],
    ) -> Reply:
        """Hand in your verdicts on the passages that `review` gave. It corrects the notes and records your evidence,
        and says why it refuses any statement."""
        with self._request() as project:
            outcome = hand_in(project, passages)
        return _reply("\n".join(outcome_lines(outcome)), to_builtins(outcome), is_error=bool(outcome.refused))

    def new(
        self,
        type: Annotated[str, Field(json_schema_extra={"enum": list(MEMORY_TYPES)})],
        slug: Annotated[str, Field(description="A few words for its id")],
        body: Annotated[str, Field(description="Markdown: the fact, and why it holds")],
        title: str = "",
        paths: Annotated[tuple[str, ...], Field(description="The files, folders or globs that it is about")] = (),
        symbols: Annotated[tuple[str, ...], Field(description="The functions or classes in those paths")] = (),
        tags: tuple[str, ...] = (),
        related: Annotated[tuple[str, ...], Field(description="The ids of other memories")] = (),
        scope: Literal["team", "personal"] = "team",
    ) -> Reply:
        """Write a new memory as a draft in .ai/memories/, for a lasting fact that the code does not show. Search
        first, so as not to repeat one. It is refused if a path or a symbol does not exist."""
        draft = Draft(
            type=type,
            slug=slug,
            scope=scope,
            status="draft",
            module=None,
            paths=paths,
            symbols=symbols,
            tags=tags,
            related=related,
            title=title or None,
            body=body,
        )
        with self._request() as project:
            if scope == "personal" and not self._personal:
                raise UsageError("a personal memory needs a server that was started with --personal")
            written = write_memory(project, draft)
        data = {"path": written.path, "remarks": written.remarks}
        return _reply("\n".join((f"wrote {written.path}", *written.remarks)), data)

    def _high_priority(self, project: Project, limit: int) -> Briefing:
        """With no task and no files, a briefing holds only what stands for every task."""
        standing = gather(project, BriefRequest(budget=_LARGEST_BUDGET, personal=self._personal)).notes
        learnings = [note for note in standing if note.kind == "learning"]
        return rendered(Briefing(notes=tuple(learnings[:limit])), _LARGEST_BUDGET)

    def _run(self, request: Request) -> CallToolResult:
        with self._request() as project:
            result = run_check(project, request)
        if not self._personal:
            result = publishable(result)
        findings, folded = fold(result)
        shown = sorted(findings, key=lambda each: SEVERITIES.index(each.severity))[:_MOST_ENTRIES]
        fixed = [f"{each.path}:{each.line}: {each.fix.title}" for each in result.fixed[:_MOST_ENTRIES] if each.fix]
        lines = [*(line for item in advised_lines(shown) for line in item), *(f"fixed {each}" for each in fixed)]
        if len(shown) < len(findings):
            lines.append(f"... and {len(findings) - len(shown):,} more; narrow the check with `paths`")
        lines += (line for _, line in folded_lines(folded))
        lines += [*unchecked_lines(result), summary(result, findings)]
        report = json.loads(json_report.render(result))
        report["findings"] = [json_report.finding_data(each) for each in shown]
        report |= {
            "skipped": report["skipped"][:_MOST_ENTRIES],
            "fixed": fixed,
            "left_out": len(result.findings) - len(shown),
        }
        return _reply("\n".join(map(printable, lines)), report)

    @contextmanager
    def _request(self) -> Iterator[Project]:
        try:
            self._workspace.look_for_repository()
            with request_to(self._workspace, self._now) as project:
                project.hides_personal = not self._personal
                yield project
        except UsageError as error:
            raise ToolError(printable(str(error))) from error
        self._workspace.save()
        for traceback in project.bugs:
            logging.getLogger(__name__).error("this is a bug in haive-lint; please report it:\n%s", traceback)


def _briefing_reply(briefing: Briefing) -> CallToolResult:
    others = {"context": briefing.context, "left_out_count": len(briefing.left_out), "unreadable": briefing.unreadable}
    return _reply(briefing.text, json.loads(notes_json(briefing.notes, **others)))


def _reply(text: str, data: object, *, is_error: bool = False) -> CallToolResult:
    """Some clients show a model the text and others the data, so each says it all."""
    content = TextContent(type="text", text=text)
    # A file name that is not UTF-8 can't be sent as it is, and `json_text` replaces its stray bytes.
    return CallToolResult(content=[content], structured_content=json.loads(json_text(data)), is_error=is_error)
