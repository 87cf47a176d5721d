"""Estimates of the distance to a goal, one to a file. `registry` finds them by name."""
