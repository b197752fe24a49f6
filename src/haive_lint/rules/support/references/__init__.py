"""Whether what prose names was there when it was written, and where it has gone."""
