"""The command line: each command parses its options, calls the library and prints."""

from huarong.cli.group import main

__all__ = ["main"]
