"""Simulate board-wargame campaigns."""
