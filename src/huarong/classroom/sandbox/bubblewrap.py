"""Confinement by bubblewrap.

A run gets namespaces of its own. So it has no network of any kind, sees no other process, and none
that it starts outlives it. Its file system holds only what is in its view.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from huarong.classroom.sandbox.view import PACKAGE, SYSTEM, Started, StartProcess, View
from huarong.runtime.worker import process_tree

ISOLATION_FLAGS = (
    "--unshare-all",
    "--as-pid-1",
    "--die-with-parent",
    "--new-session",
    "--cap-drop",
    "ALL",
)
RESTRICTION = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
UBUNTUS_PROFILE = """\
AppArmor stops bubblewrap here unless it has a profile. On Ubuntu 24.04, run:
    sudo apt install bubblewrap apparmor-profiles
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""


@contextmanager
def started(start: StartProcess, command: Sequence[str], view: View) -> Iterator[Started]:
    if not (bwrap := shutil.which("bwrap")):
        raise OSError("it is not installed: `apt install bubblewrap`")
    process = start(
        [bwrap, *ISOLATION_FLAGS, *_mounts(view), "--", *command], start_new_session=True
    )
    yield process, partial(process_tree, process.pid)


def remedy() -> str:
    """The lines that say how to make bubblewrap work, if we know the cause."""
    with suppress(OSError):
        if RESTRICTION.read_text().strip() == "1":
            return UBUNTUS_PROFILE
    return ""


def _mounts(view: View) -> list[str]:
    readable, hidden, scratch = view
    marked, mounts = readable | hidden, {}
    for path in marked:
        is_in_view = next((one for one in path.parents if one in marked), None) in readable
        if path in readable and not is_in_view:
            mounts[path] = _shown(path)
        elif is_in_view and path not in readable:
            mounts[path] = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
    # An editable install names this folder, and Python warns on stderr unless it exists.
    mounts.setdefault(PACKAGE.parent, ["--dir"])
    mounts |= {Path("/proc"): ["--proc"], Path("/dev"): ["--dev"]}
    mounts |= {Path(path): ["--bind", str(scratch / "tmp")] for path in ("/tmp", "/dev/shm")}
    mounts[scratch] = ["--bind", str(scratch)]
    # A folder is mounted before what lies in it, and made read-only afterwards.
    words = [word for path in sorted(mounts) for word in (*mounts[path], str(path))]
    read_only = ["/", "/proc", "/dev", *(str(at) for at in mounts if mounts[at] == ["--tmpfs"])]
    return words + [word for path in read_only for word in ("--remount-ro", path)]


def _shown(path: Path) -> list[str]:
    is_alias = path.parent == Path("/") and path.name in SYSTEM and path.is_symlink()
    return ["--symlink", str(path.readlink())] if is_alias else ["--ro-bind-try", str(path)]
