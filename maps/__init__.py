"""The shipped maps: data only."""
