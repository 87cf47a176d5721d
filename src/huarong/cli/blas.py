"""Where NumPy's BLAS is refused memory, it exits 1, which would read as a verdict."""

import mmap
import os
import sys

ROOM = 128 << 20  # of addresses, most of which it never touches


def mind_blas() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # It reserves memory for each.
    sys.meta_path.insert(0, _Doorkeeper())


class _Doorkeeper:
    """Python asks it about every import, whether ours, a library's or a heuristic's."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in ("numpy", "matplotlib"):
            try:
                mmap.mmap(-1, ROOM, access=mmap.ACCESS_COPY).close()
            except OSError as error:
                raise MemoryError(f"there is no room to load {name}") from error
        if name == "matplotlib":
            import numpy as np

            np.linalg.inv(np.eye(2))  # Its first call reserves more: make it while there is room.
