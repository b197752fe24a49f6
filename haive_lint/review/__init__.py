"""`review`: asking a reader about what can't be proved, checking its answer, and recording its evidence."""
