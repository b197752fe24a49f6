"""Where a path in a note leads, and where a lost one went."""
