"""When each reference and passage of a note was written."""
