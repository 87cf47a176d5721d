"""Seeing the edges of a sweep as they are met, so that they need not be kept or made again."""

from typing import Protocol

from huarong.engine.encoding.keys import Keys


class Onlooker(Protocol):
    def begin(self, keys: Keys, size: int) -> None:
        """These keys will come to hold `size` positions."""

    def see(self, layer: int, sources: "memoryview[int]", targets: "memoryview[int]") -> None:
        """Some edges from the layer that starts at this number. A call follows the last key."""
