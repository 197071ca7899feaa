"""The rules, a file a chapter. docs/fredericksburg.md gives our reading of the unclear ones."""
