"""How far floating-point sums may stray before a difference counts as real."""

NOISE = 1e-13
"""Relative to the value compared with, or to 1 if that is smaller: some 450 roundings."""
