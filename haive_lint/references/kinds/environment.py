"""Environment variables. One is gone when code read it as the note was written, and no code has the word now."""

from collections.abc import Iterator, Sequence

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Match, Missing, possible, proof, proofs
from haive_lint.references.kinds.shared import follow_word, is_setting
from haive_lint.symbols.words import has_match, is_code
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.tree_drawings import SHELLS
from haive_lint.trees.tree import Tree

_NAME = r"[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++"
_IN_CODE_SPAN = regex(rf"(?:^|(?<=\$)|(?<=\$\{{)|(?<=env\.)|(?<=export )){_NAME}(?![\w*.(])")
_SET_IN_SHELL = regex(rf"(?<!\S){_NAME}(?==)")
# `os.getenv("A_B")`, `process.env.A_B`, `ENV["A_B"]`, `env::var("A_B")` and their like.
_READ = r"""(?i:env(?:iron(?:ment(?:variable)?)?)?(?:\.get|\.fetch|::var(?:_os)?)?!?)(?:\.|[(\[]\s*+["'])WORD\b"""


def find(prose: Prose) -> Iterator[Reference]:
    for code in prose.code_spans:
        yield from (Reference("environment", code.part(*name.span())) for name in _IN_CODE_SPAN.finditer(code.text))
    for block in (each.content for each in prose.code_blocks if each.language in SHELLS):
        yield from (
            Reference("environment", matched(name))
            for name in _SET_IN_SHELL.finditer(prose.text, block.start, block.end)
        )


def lookup(name: str, tree: Tree) -> Iterator[Match[None]]:
    for path in tree.holders(is_code, name):
        # A line that is commented out in `.env.example` still offers the variable.
        yield possible(path)
        if tree.fact(has_match, path, _READ, name):
            yield proof(path)
    yield possible("") if is_setting(name, tree) else MISSING


def describe(claim: Claim[str], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context) -> Missing:
    path = proofs(then)[0].path
    return Missing(
        f"the environment variable `{claim.query}` is no longer read in {path}, or in any other code", (path,)
    )


KIND = Kind(
    names=("environment",),
    find=find,
    query=lambda reference, note, path: reference.value.text,
    lookup=lookup,
    searches_old_code=True,
    describe=describe,
    follow=follow_word,
)
