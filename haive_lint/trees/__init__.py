"""Questions about the files of a snapshot or a commit, with a record of what was asked."""
