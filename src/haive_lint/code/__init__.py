"""Where a symbol is defined, and where a path or a symbol went."""
