"""A fast way to ask what the pieces of a one-word key add up to, such as the cells they cover."""

import cython

from huarong.limits.memory import words

if not cython.compiled:
    from huarong.engine.encoding.keys import Keys
    from huarong.engine.machine import Index, Word, Words, lowest_bit


class BitUnion:
    """Each bit of a key stands for a mask. Their union is looked up a byte at a time."""

    def __init__(self) -> None:
        self.by_byte: Words = words(8 * 256)

    def define(self, bit: Word, mask: Word) -> None:
        first: Index = lowest_bit(bit) // 8 * 256
        value: Index = 1 << lowest_bit(bit) % 8
        byte = value
        while byte < 256:
            self.by_byte[first + byte] |= mask
            byte = byte + 1 | value

    def look_up(self, keys: Keys, start: Index, count: Index, unions: Words) -> None:
        for index in range(count):
            key = keys.words[start + index]
            union: Word = 0
            for byte in range(8):
                union |= self.by_byte[256 * byte + (key >> 8 * byte & 255)]
            unions[index] = union
