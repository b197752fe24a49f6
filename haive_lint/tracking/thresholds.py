"""Every score at which following decides something. Scores run from 0 to 1, which only the same tokens reach."""

from msgspec import Struct


class Thresholds(Struct, frozen=True):
    """Those named `sure_` and `clear_` stand between an unsafe fix and a safe one."""

    sure_file: float = 0.75
    sure_file_of_same_name: float = 0.55
    """For a file that keeps a name which no other has, or that moves with its folder."""
    sure_share_of_names: float = 0.5
    """The share of its definitions that a file must keep."""
    clear_file_lead: float = 0.2
    """By how much a file must beat the next candidate, and any other removed file that would explain it."""
    clear_of_neighbours: float = 0.05
    """By how much more it must be like the removed file than like one that stayed."""
    plausible_file: float = 0.45
    plausible_file_of_same_name: float = 0.25
    close_files: float = 0.1
    same_name_bonus: float = 0.25
    lookalike: float = 0.6
    """For code that no one commit moved, but that may be the deleted code."""
    absorbed: float = 0.7
    """The share of a file or a definition that another must hold to have taken it in."""
    typo: float = 0.85
    """How alike two names must be spelt for one to be suggested for the other."""

    sure_in_same_type: float = 0.6
    sure_elsewhere: float = 0.8
    sure_with_callers: float = 0.75
    """For a definition under a new name that its callers took up."""
    clear_definition_lead: float = 0.15
    plausible_definition: float = 0.62
    close_definitions: float = 0.05
    worth_rivals: float = 0.3
    sure_share_of_members: float = 0.5
    """The share of its members that a type must keep through a rename."""
    hollow: float = 0.4
    """A definition that keeps less of its body than this is only a wrapper."""


class Weights(Struct, frozen=True):
    """What each other sign adds to a definition's score, for ranking."""

    trivial_body: float = 0.6
    """A factor, for a body that two authors could write by chance."""
    same_name_nearby: float = 0.75
    same_compound_name: float = 0.35
    same_plain_name: float = 0.15
    shared_name_parts: float = 0.2
    nearby: float = 0.1
    callers_followed: float = 0.3
    better_rival: float = -0.4

    wrapper: float = 0.5
    """A factor, for a name that stayed in place after its code left."""
    one_overload: float = 0.4
    """The whole score of a place that only some of a name's overloads went to."""
    gained_word: float = 0.5
    """The whole score of a file that gained a word which another lost."""


THRESHOLDS = Thresholds()
WEIGHTS = Weights()
