"""What likeness of words and history say of passages. It orders briefings and the queue, and never makes a finding."""
