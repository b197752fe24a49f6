"""Reading a reader's answer, which is not to be trusted."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, TypeVar

from msgspec import Struct, ValidationError, convert

from haive_lint.errors import UsageError
from haive_lint.model.regexes import regex

T = TypeVar("T")

LARGEST_ANSWER = 8 * 1024 * 1024
_OBJECT = regex(r'(?m)^\s*+\{|\{(?=\s*+"(?:passages|version)")')
_MOST_OBJECTS_TRIED = 200


class Refused(Exception):
    """A part of an answer is not accepted. The reason is one that a reader can act on."""


class Evidence(Struct, frozen=True):
    paths: str
    pattern: str | None = None
    absent: bool = False
    count: int | None = None


class Said(Struct, frozen=True):
    """What a reader says of one statement."""

    quote: str
    verdict: Literal["true", "false", "unknown"]
    replacement: str | None = None
    evidence: list[Evidence] | None = None


class Answered(Struct, frozen=True):
    id: str
    statements: list[Any]
    """Each is checked by itself, so that one bad statement loses no other."""


def passages_in(answer: bytes) -> list[Any]:
    """Return the `passages` of an answer. A model may put words or a fence around it, and then the last one counts."""
    if len(answer) > LARGEST_ANSWER:
        raise UsageError(f"the answer is larger than {LARGEST_ANSWER // 2**20} MB")
    try:
        text = answer.decode(json.detect_encoding(answer))
    except UnicodeDecodeError as error:
        raise UsageError(f"the answer is not valid UTF-8, at byte {error.start}") from error
    errors: list[str] = []
    answers = [each for each in _objects_in(text, errors) if isinstance(each.get("passages"), list)]
    if not answers:
        cause = f"is not valid JSON: {errors[0]}" if errors else 'holds no JSON object with a list of "passages"'
        raise UsageError(f"the answer {cause if text.strip() else 'is empty'}")
    passages: list[Any] = answers[-1]["passages"]
    return passages


def shaped_as(data: object, record: type[T]) -> T:
    try:
        # A lone surrogate could not be written to a file.
        json.dumps(data, ensure_ascii=False).encode()
        return convert(data, record)
    except (ValidationError, UnicodeEncodeError, RecursionError) as error:
        raise Refused(f"it does not have the form of an answer: {error}") from error


def _objects_in(text: str, errors: list[str]) -> Iterator[dict[str, Any]]:
    done = 0
    for start in (each.end() - 1 for each in islice(_OBJECT.finditer(text), _MOST_OBJECTS_TRIED)):
        try:
            if start >= done:
                found, done = json.JSONDecoder().raw_decode(text, start)
                yield found
        except (ValueError, RecursionError) as error:
            errors.append(str(error))
