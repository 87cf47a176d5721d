"""The other solvers: how to put a puzzle to each, and how to read its answer."""
