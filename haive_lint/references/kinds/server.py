"""An MCP server that the project sets up, named through one of its tools, as in `mcp__stock__list`."""

from collections.abc import Iterator, Sequence

from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Loss, Match, Missing, contrary, proofs
from haive_lint.references.paths.anchors import IGNORED
from haive_lint.references.verdict.blame import changed_trail
from haive_lint.symbols.roles import change_of_name, is_central
from haive_lint.symbols.servers import lists_servers, server_digests, server_names
from haive_lint.syntax.sentences import REACH
from haive_lint.syntax.server_words import servers_in
from haive_lint.tracking.trail import Candidate, Place, Trail, ranked
from haive_lint.trees.tree import Tree


def lookup(name: str, tree: Tree) -> Iterator[Match[None]]:
    for path, is_listed in tree.collect(lists_servers, server_names, name).items():
        if is_central(path):
            yield Match(path, agrees=True, proves=True) if is_listed else contrary(path)
    tree.ignore_files()
    yield MISSING


def describe(
    claim: Claim[str], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing | Skip:
    name, path = claim.query, proofs(then)[0].path
    if contrary(path) in now:
        return Skip(name, f"{path} can't be parsed")
    if context.snapshot.is_ignored(path) and not context.snapshot.exists(path):
        return Skip(name, IGNORED)
    return Missing(f"`{name}` is no longer an MCP server in {path}", (path,))


def follow(loss: Loss[str], context: Context) -> Trail:
    """It was renamed if the commit that removed it added a server with the same settings."""
    history, path, commit = context.history, loss.missing.paths[0], changed_trail(loss, context).broken_by
    if commit is None:
        return Trail()
    before, after, today = (
        history.fact(server_digests, path, history.blob(each, path)) or {}
        for each in (history.graph.by_id[commit.parents[0]], commit, None)
    )
    added = [name for name in today if name not in before]
    same = [name for name in added if before.get(loss.query) in (after.get(name, ""), today[name])]
    candidates = []
    for name in same or filter(after.__contains__, added):
        step = f"renamed to `{name}` in {commit.label} (same settings)" if same else f"added in {commit.label}"
        doubt = change_of_name(loss.query, name) if same else "it has other settings, and may have other tools"
        candidates.append(Candidate(Place(path, name), (step,)).doubted(doubt))
    return Trail(ranked(candidates), commit)


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    return any(each.value.span == span for each in servers_in(text, Span(max(span.start - REACH, 0), span.end + 2)))


KIND = Kind(
    names=("server",),
    find=lambda prose: servers_in(prose.text, Span(0, len(prose.text))),
    query=lambda reference, note, path: reference.value.text,
    lookup=lookup,
    describe=describe,
    follow=follow,
    joining="-",
    stands_at=stands_at,
)
