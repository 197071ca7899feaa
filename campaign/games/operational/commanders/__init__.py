"""The built-in commanders. They give orders through the same checks as a user."""
