"""Whole state spaces: exact distances, the census, and puzzles made to measure."""
