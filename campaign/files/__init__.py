"""Reading and checking scenarios and maps."""
