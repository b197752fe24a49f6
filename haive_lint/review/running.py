"""Handing in an answer, and having a reader answer batch after batch."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from haive_lint.errors import UsageError
from haive_lint.model.tokens import estimate_tokens
from haive_lint.references.evidence.recording import first_time_remarks
from haive_lint.repo.writing import write_changes, writing_lock
from haive_lint.review.answers import passages_in
from haive_lint.review.choosing import ids_of, is_due
from haive_lint.review.copy import copy_for_a_reader
from haive_lint.review.outcome import Outcome, Refusal
from haive_lint.review.question import Asked, Question, with_facts
from haive_lint.review.readers import Reader, answer_from
from haive_lint.review.rendering import BY_REPLY, IN_A_COPY, as_json, as_markdown
from haive_lint.review.settling import settle
from haive_lint.workspace.project import Project

DEFAULT_SECONDS = 600
_BATCH_PASSAGES, _BATCH_TOKENS = 10, 6000


class Reading(NamedTuple):
    reader: Reader
    format: str = "markdown"
    seconds: float = DEFAULT_SECONDS
    """The time limit for one batch."""
    in_a_copy: bool = True
    environment: Mapping[str, str] = os.environ


def hand_in(project: Project, passages: Sequence[Any]) -> Outcome:
    """Check an answer's passages, and write the corrections and the evidence."""
    with writing_lock(project.root, project.git):
        outcome, changes = settle(project, passages)
        write_changes(project.root, changes)
    return outcome + Outcome(remarks=tuple(first_time_remarks(changes)))


def read_in_batches(project: Project, passages: Sequence[Asked], reading: Reading) -> Iterator[tuple[int, Outcome]]:
    """Yield how many passages have been asked about, and what came of the last step. Each step is written at once."""
    with copy_for_a_reader(project.context()) if reading.in_a_copy else nullcontext(project.root) as folder:
        done = 0
        for batch in _batches(passages):
            done += len(batch)
            first = _asked_once(project, batch, reading, folder)
            again = _with_reasons(project, batch, first) if first.refused else []
            yield done, replace(first, refused=()) if again else first
            if again:
                yield done, _asked_once(project, again, reading, folder)


def _batches(passages: Sequence[Asked]) -> Iterator[list[Asked]]:
    """A file's passages stay together, since they mostly need the same look-ups."""
    files = list(dict.fromkeys(each.path for each in passages))
    batch, tokens = list[Asked](), 0
    for passage in sorted(passages, key=lambda each: (files.index(each.path), each.line)):
        if batch and (len(batch) == _BATCH_PASSAGES or tokens > _BATCH_TOKENS):
            yield batch
            batch, tokens = [], 0
        batch.append(passage)
        tokens += estimate_tokens("\n".join((passage.text, *passage.facts)))
    yield from [batch] if batch else ()


def _asked_once(project: Project, batch: list[Asked], reading: Reading, folder: Path) -> Outcome:
    question = (as_json if reading.format == "json" else as_markdown)(
        Question(batch, 0), IN_A_COPY if reading.in_a_copy else BY_REPLY
    )
    answer = answer_from(reading.reader, question, folder, reading.seconds, reading.environment)
    try:
        passages, fault = passages_in(answer), "it was not answered"
    except UsageError as error:
        passages, fault = [], str(error)
    # A reader may correct only what it was asked about.
    asked = {each.id: each for each in batch}
    own = [each for each in passages if isinstance(each, dict) and str(each.get("id")) in asked]
    left = (each for each in batch if all(each.id != answered["id"] for answered in own))
    return hand_in(project, own) + Outcome(
        refused=tuple(Refusal(each.id, fault, "", each.path, each.line) for each in left)
    )


def _with_reasons(project: Project, batch: Sequence[Asked], outcome: Outcome) -> list[Asked]:
    """Return the refused passages as they are now, each with the reasons. An accepted correction changes an id."""
    context, again = project.context(), {}
    due = [each for each in context.shared(ids_of).values() if is_due(each, context)]
    for passage in batch:
        refusals = [each for each in outcome.refused if each.id == passage.id]
        alike = (each for each in due if (each.note.path, each.passage.headings) == (passage.path, passage.headings))
        nearest = min(alike, key=lambda each: abs(each.passage.line - passage.line), default=None)
        if refusals and (section := context.shared(ids_of).get(passage.id, nearest)):
            reasons = (f'"{each.quote}": {each.reason}' if each.quote else each.reason for each in refusals)
            again[section] = [f"Your last answer was refused. {reason}." for reason in reasons]
    asked = with_facts(list(again), project, context)
    return [replace(each, facts=[*reasons, *each.facts]) for each, reasons in zip(asked, again.values(), strict=True)]
