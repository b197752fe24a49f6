"""A linter for the memory that coding agents keep in git."""

from haive_lint.version import __version__

__all__ = ["__version__"]
