"""How much more memory this process can take without swapping or being killed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

# For each cgroup version: its folder, its limit, its usage, and the cache that it can give back.
CGROUP_FILES = [
    ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
    (
        "sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
    ),
]


def available_memory() -> int:
    return min([psutil.virtual_memory().available, *container_room(Path("/"))])


def container_room(root: Path) -> Iterator[int]:
    """What is left under each cgroup limit that binds this process; psutil sees only the host."""
    for group in _own_groups(root):
        for mount, limit, usage, cache in CGROUP_FILES:
            folder = root / mount / group
            with suppress(OSError, ValueError):  # no such group, or its limit is "max"
                room = int((folder / limit).read_text()) - int((folder / usage).read_text())
                stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield room + int(stats.get(cache, 0))


def _own_groups(root: Path) -> set[Path]:
    groups = {Path()}
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers == "" or "memory" in controllers:
                group = Path(path.lstrip("/"))
                groups.update([group, *group.parents])
    return groups
