"""What the command line chose."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bench.timing import Failed
from huarong.formats.catalogue import entries


@dataclass(frozen=True)
class Options:
    puzzle_files: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    long: bool = False
    quick: bool = False
    knuth: str | None = None
    js2: str | None = None
    rush: str | None = None
    klotski: str | None = None
    slidy: str | None = None
    clausecker: tuple[str, ...] = ()
    clausecker_build: str | None = None
    korf100: Path | None = None
    korf24: Path | None = None
    deepcubea: tuple[Path, ...] = ()
    deepcubea_clone: Path | None = None
    release: str | None = None
    seeds: int = 1

    @cached_property
    def puzzles(self) -> dict[str, str]:
        """Each puzzle's text by name. A file's puzzle replaces the catalogue's of that name."""
        texts = {entry.name: entry.text for entry in entries()}
        for file in self.puzzle_files:
            for number, line in enumerate(file.read_text("utf-8-sig").split("\n"), 1):
                if not line.strip():
                    continue
                try:
                    puzzle = json.loads(line)
                    texts[puzzle["name"]] = puzzle["text"]
                except ValueError, KeyError, TypeError:
                    raise Failed(f"{file}:{number}: expected JSON with name and text") from None
        return texts

    def choose(self, usual: Sequence[str]) -> tuple[dict[str, str], list[str]]:
        """The texts of a section's puzzles, and a note for each that is not at hand."""
        names = self.only or usual
        texts = {name: self.puzzles[name] for name in names if name in self.puzzles}
        missing = [name for name in names if name not in texts]
        return texts, [f"Skipped `{name}`: give it in a --puzzles file." for name in missing]

    def rounds(self, usual: int) -> int:
        return 1 if self.quick else usual
