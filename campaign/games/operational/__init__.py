"""Classic hex-and-counter games, with their rules chosen in the scenario file."""
