"""Telling that two findings are the same one, though lines, files and ids have moved."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.evaluation import Hit
from haive_lint.model.store import Store


class Identity(Struct, frozen=True, order=True):
    path: str
    rule: str
    subject: str
    note: str
    key: str


_WAYS_TO_KNOW_A_NOTE: tuple[Callable[[Identity], str], ...] = (
    lambda identity: identity.note,
    lambda identity: identity.path,
    lambda identity: identity.key,
)


def identify(hit: Hit) -> Identity:
    return Identity(hit.note.path, hit.rule.name, hit.problem.subject, hit.note.id, hit.note.key)


def fingerprinted(hits: Iterable[Hit]) -> Iterator[Hit]:
    """The hits in the order of their files and lines."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for hit in sorted(hits, key=lambda hit: (hit.note.path, hit.problem.span.start, hit.rule.name)):
        parts = (hit.rule.name, hit.note.key or hit.note.id, hit.problem.subject)
        digest = hashlib.sha256("\0".join((*parts, str(seen[parts]))).encode(errors="surrogatepass"))
        seen[parts] += 1
        yield replace(hit, fingerprint=digest.hexdigest()[:32])


def already_known(hits: Sequence[Hit], known: Sequence[Identity], store: Store) -> set[str]:
    """The fingerprints of the hits that `known` accounts for, one hit for each entry."""
    unclaimed = Counter(replace(identity, key="") for identity in known)
    matched = set()
    for hit in hits:
        if unclaimed[exact := replace(identify(hit), key="")] > 0:
            unclaimed[exact] -= 1
            matched.add(hit.fingerprint)
    # Only a note that is no longer where it was can have become another one.
    present = {(note.path, note.id) for note in store.notes} if len(matched) < len(hits) else set()
    moved = dict(enumerate(identity for identity in known if present and (identity.path, identity.note) not in present))
    for trait in _WAYS_TO_KNOW_A_NOTE:
        waiting = defaultdict(list)
        for number, identity in moved.items():
            waiting[identity.rule, identity.subject, trait(identity)].append(number)
        for hit in hits:
            identity = identify(hit)
            numbers = waiting.get((identity.rule, identity.subject, trait(identity)))
            if numbers and trait(identity) and hit.fingerprint not in matched:
                del moved[numbers.pop()]
                matched.add(hit.fingerprint)
    return matched
