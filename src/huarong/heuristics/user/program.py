"""Stopping a course file's program, at the moment that a statement is seen to be part of it."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import Any

from huarong.heuristics.user.coursework_boards import READER


class Stopped(BaseException):
    """No `Exception`, so that little of the user's code catches it."""


class Tripwire:
    """`seen` says what the code was last stopped from doing, even if it caught that."""

    def __init__(self, own_builtins: dict[str, Any], *, is_armed: bool) -> None:
        self.seen: str | None = None
        self.allowed: str | None = None
        """What the code last did that it would have been stopped from doing."""
        self._builtins, self._is_armed = own_builtins, is_armed

    @contextmanager
    def laid(self, file: str) -> Iterator[None]:
        """Armed or not, it keeps our command line and standard input from the file."""
        ours, tracer = (sys.argv, sys.stdin), sys.gettrace()
        sys.argv, sys.stdin = _Arguments(file, self), _Input(self)
        self._builtins["open"] = self._open
        try:
            yield
        finally:
            sys.argv, sys.stdin = ours
            sys.settrace(tracer)
            self._builtins["open"], self._is_armed = builtins.open, False

    def trip(self, deed: str) -> None:
        for frame, _ in walk_stack(sys._getframe()):
            if "importlib" in frame.f_code.co_filename:
                return  # a library looks around as it loads
            if frame.f_builtins is self._builtins:
                if not self._is_armed:
                    self.allowed = deed
                    return
                if self.seen:  # it catches everything and asks again, so stop it in its handler
                    self._stop_at_next_line()
                self.seen = deed
                raise Stopped

    def _stop_at_next_line(self) -> None:
        def stop(frame: FrameType, event: str, value: object) -> Any:
            if event == "line" and self.seen:
                raise Stopped
            return stop

        sys.settrace(lambda *_: None)
        for frame, _ in walk_stack(sys._getframe()):
            if frame.f_builtins is self._builtins:
                frame.f_trace = stop

    def _open(self, file: Any, mode: str = "r", *args: Any, **settings: Any) -> Any:
        if any(frame.f_code.co_name == READER for frame, _ in walk_stack(sys._getframe())):
            self.trip("reads a puzzle")
        if set(mode) & set("wax+"):
            self.trip("writes a file")
        return builtins.open(file, mode, *args, **settings)  # noqa: PTH123


class _Arguments(list[str]):
    def __init__(self, file: str, wire: Tripwire) -> None:
        super().__init__([file])
        self._wire = wire

    def _read(self) -> list[str]:
        self._wire.trip("reads the command line")
        return list(super().__iter__())

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(0) if index == 0 else self._read()[index]

    def __len__(self) -> int:
        return len(self._read())

    def __iter__(self) -> Iterator[str]:
        return iter(self._read())

    def __contains__(self, word: object) -> bool:
        return word in self._read()


class _Input(io.StringIO):
    def __init__(self, wire: Tripwire) -> None:
        super().__init__()
        self._wire = wire

    def _read(self, *_: Any) -> Any:
        self._wire.trip("reads standard input")
        return ""

    read = readline = readlines = _read
