"""Clocks, state, dice, events and games. Nothing here names a particular game."""
