"""Long work, off the event loop: a few jobs at a time, each stopped when its client leaves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeAlias, TypeVar

from fastapi import HTTPException, Request

Answer = TypeVar("Answer")
Pulse: TypeAlias = Callable[[object], None]
"""A `progress` callback, which raises once nobody is waiting for the answer."""

POLL_SECONDS = 0.05


class Workers:
    def __init__(self, count: int, wait_seconds: float) -> None:
        self.busy = 0
        self.is_closing = False
        self._count = count
        self._wait_seconds = wait_seconds
        self._turns = asyncio.Semaphore(count)
        self._pool = ThreadPoolExecutor(count)

    async def run(self, request: Request, work: Callable[[Pulse], Answer]) -> Answer:
        abandoned = Event()

        def pulse(_: object) -> None:
            if abandoned.is_set() or self.is_closing:
                raise HTTPException(503, "the search was stopped")

        await self._take_turn()
        job = asyncio.get_running_loop().run_in_executor(self._pool, work, pulse)
        job.add_done_callback(self._end_turn)
        try:
            while not job.done():
                await asyncio.wait([job], timeout=POLL_SECONDS)
                if not job.done() and await request.is_disconnected():
                    abandoned.set()
            return job.result()
        finally:
            abandoned.set()

    async def _take_turn(self) -> None:
        try:
            async with asyncio.timeout(self._wait_seconds):
                await self._turns.acquire()
        except TimeoutError:
            cause = f"the server is busy: it runs at most {self._count} at once; try again shortly"
            raise HTTPException(429, cause, {"Retry-After": "1"}) from None
        self.busy += 1

    def _end_turn(self, _: object) -> None:
        self.busy -= 1
        self._turns.release()
