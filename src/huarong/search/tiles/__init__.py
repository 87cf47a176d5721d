"""IDA* for numbered tiles, in little memory. Start with `deepening.py`, then `probe.py`."""
