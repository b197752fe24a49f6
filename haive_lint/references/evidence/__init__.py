"""What readers have said of the notes: where each recorded statement stands now, and whether its evidence holds."""
