"""setuptools, but on a machine with no C compiler it asks the package index for one.

Run as a script, this prints what it would ask for.
"""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403  # the hooks that stay as they are
from setuptools.command.build_ext import new_compiler
from setuptools.errors import BaseError, CCompilerError

ZIG = "ziglang>=0.15"  # Zig's own package, whose `zig cc` is Clang
HAS_ZIG = sys.platform in ("linux", "darwin", "win32") and platform.machine().lower() in (
    "x86_64",
    "amd64",
    "arm64",
    "aarch64",
)


def own_compiler() -> str | None:
    """The one that the user chose, or that came with the system."""
    if sys.platform == "win32":
        with suppress(BaseError, CCompilerError):
            new_compiler().initialize()
            return "cl"
        return None
    if chosen := os.environ.get("CC"):
        return chosen
    # A Mac with no developer tools has a `cc` that only offers to install them.
    if (
        sys.platform == "darwin"
        and subprocess.run(["xcode-select", "-p"], capture_output=True).returncode
    ):
        return None
    usual = sysconfig.get_config_var("CC"), "cc", "gcc", "clang"
    return next((one for one in usual if shutil.which(shlex.split(one)[0])), None)


def lacking() -> list[str]:
    return [] if os.environ.get("HUARONG_PLAIN") or not HAS_ZIG or own_compiler() else [ZIG]


def get_requires_for_build_wheel(config_settings=None):
    return build_meta.get_requires_for_build_wheel(config_settings) + lacking()


def get_requires_for_build_editable(config_settings=None):
    return build_meta.get_requires_for_build_editable(config_settings) + lacking()


if __name__ == "__main__":
    print(*lacking())
