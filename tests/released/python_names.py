"""Checking one line of a release's `python.txt`, which lists what its manual shows of the library.

`NAME: a b` says that NAME has those members. `NAME(a, b=, *, c)` is a call that works: `=` marks what may be left out,
`_` is passed only by position, and what follows `*` only by name.
"""

import inspect
import pkgutil
import re


def holds(line):
    name, members, parameters = re.fullmatch(r"([\w.]+)(?:: (.*)|\((.*)\))", line).groups()
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    if members:
        return all(hasattr(value, member) for member in members.split())
    positional, _, by_name = (re.findall(r"\w+=?", part) for part in parameters.partition("*"))
    return all(
        accepts(value, *([each.rstrip("=") for each in part if wanted(each)] for part in (positional, by_name)))
        for wanted in (bool, lambda each: not each.endswith("="))
    )


def accepts(function, positional, by_name):
    signature = inspect.signature(function)
    try:
        signature.bind(*positional, **dict.fromkeys(by_name))
    except TypeError:
        return False
    return all(shown in ("_", real) for shown, real in zip(positional, signature.parameters, strict=False))
