"""When a note was last reviewed, and whether its anchored code has changed since."""
