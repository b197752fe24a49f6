"""What prose names: paths, imports, symbols, scripts and targets."""
