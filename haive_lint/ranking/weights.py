"""Every weight that orders a search, a briefing or the queue. None of them decides a finding.

`tests/ranking` fails if they make the order much worse.
"""

# A text's terms: BM25's usual constants, and how often a term of its name or headings counts.
SATURATION = 1.2
LENGTH_PENALTY = 0.75
NAME = 2

# A task. The boosts for tags are role memory's own.
EXACT_TAG = 0.3
RELATED_TAG = 0.15
COMMIT_SUBJECT = 0.15
"""What the subject of the commit that wrote a memory can add to the best match's 1."""
MEANING = 0.45
"""The share of a `--semantic` score that comes from the model."""
OVERVIEW = 0.8
"""An overview or a recap touches on everything, and seldom holds the answer."""

# A change.
HALF_SATURATION = 2
"""How often a term must stand in the changed lines to count for half."""
OLD_WORDING = 0.5
"""For two neighbouring terms that the change takes away, which a passage may still repeat."""
PARTLY_IN_SCOPE = 0.5
"""For a memory, a rule that is loaded, and another folder's instructions."""
ON_DEMAND = 0.3
"""For a skill or a command. Among hundreds, one is bound to share words with any change."""

# A briefing adds these up.
DIRECT_HIT = 1.5
"""The change touches the very symbol, or takes the file away."""
CHANGE = 1.0
TASK = 0.6
ANCHORED = 1.0
LOADED = 0.8
NAMED = 0.35
IN_MODULE = 0.3
ANCHORED_TO_A_NAMED_FILE = 0.7
TIE_BESIDE_A_CHANGE = 0.02
"""What an instruction's tie to a file keeps, since the terms of a change already count its files."""
BUSY_FILE_PENALTY = 10

# A passage in the queue: the signs that it has fallen behind, and what it keeps if an agent seldom reads it.
CHANGED_EVIDENCE = 10
CHANGED_DEFINITIONS = 1.7
CHANGED_MEMBERS = 0.6
CHANGED_FILES = 0.6
UNKNOWN_NAMES = 2.0
FAULT_IN_ITS_FILE = 1.0
READ_ON_DEMAND = 0.7
