"""The rules, a file a chapter. docs/origins.md gives our reading of the unclear ones."""
