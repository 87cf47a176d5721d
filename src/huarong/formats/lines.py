"""Text as numbered lines, and a line as cells: what every format has in common."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from huarong.puzzle import InputError

Line: TypeAlias = tuple[int, str]
"""A line that is not blank, with its number."""

MAX_TEXT = 1_000_000
"""The most characters that one puzzle may take. A file of many puzzles has no limit."""

SEPARATORS = " \t,;，\xa0\u3000"
_SEPARATOR = re.compile(f"[{SEPARATORS}]")


def numbered(lines: Iterable[str], first: int = 1) -> Iterator[Line]:
    """A spreadsheet's empty row, which is all commas, is blank too."""
    for number, line in enumerate(lines, first):
        line = line.lstrip("\ufeff").strip()
        if line.strip(SEPARATORS):
            yield number, line


def unfolded(lines: list[Line]) -> list[Line]:
    """In a puzzle of one line, `/` stands for a line break."""
    if len(lines) == 1 and "/" in lines[0][1]:
        return list(numbered(lines[0][1].split("/"), lines[0][0]))
    return lines


def cells_of(line: str) -> Sequence[str]:
    """The words of a line that has separators; otherwise its characters."""
    if not _SEPARATOR.search(line):
        return line
    words = words_of(line)
    if len(words) == 1:
        return words[0]
    # Beside wide characters, a space only pads the narrow `.` to their width.
    if not line.isascii() and any(len(word) > 1 and "." in word for word in words):
        return "".join(words)
    return words


def words_of(line: str) -> list[str]:
    words = _SEPARATOR.sub(" ", line).split()
    if '"' in line:
        return [word[1:-1] if word[0] == word[-1] == '"' and word[2:] else word for word in words]
    return words


def integer(word: str) -> int | None:
    digits = word.removeprefix("-")
    return int(word) if digits.isdecimal() and len(digits) < 10 else None


def check_text(text: str, first: int = 1) -> None:
    """Refuse what is not text. Bytes that were not UTF-8 arrive here as lone surrogates."""
    if "".join(text.split()).isprintable():
        return
    if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        raise InputError("this is UTF-16 text; save it as UTF-8")
    if "\0" in text:
        raise InputError("this is binary data, or UTF-16; save it as plain text in UTF-8")
    for number, line in enumerate(text.splitlines(), first):
        if re.search("[\ud800-\udfff]", line):
            raise InputError("this line is not UTF-8 text; save the file as UTF-8", number)
        if found := re.search("[\1-\10\16-\33\177-\237\u200b\u202a-\u202e\u2066-\u2069]", line):
            raise InputError(f"remove the invisible character U+{ord(found[0]):04X}", number)
