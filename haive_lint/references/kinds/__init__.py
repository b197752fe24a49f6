"""One module for each kind of reference, with its `KIND`."""
