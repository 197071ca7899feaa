"""The rules, a file a chapter. docs/operational.md says how a scenario chooses among them."""
