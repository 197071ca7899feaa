"""The shipped rulesets, one folder each."""
