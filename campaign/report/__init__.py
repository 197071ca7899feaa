"""Tables, chronicles and pictures."""
