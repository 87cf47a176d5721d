"""The benchmark: huarong beside its peers, in one run. See `python -m bench --help`."""
