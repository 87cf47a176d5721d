"""Stands in for the package `ziglang`, whose program needs file locks that Wine 8 lacks.

It hands the same command to Zig for Linux, which can build for Windows too.
"""

import os
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    words = [word.replace("Z:", "").replace("\\", "/") for word in sys.argv[1:]]
    command = shlex.join([os.environ["LINUX_ZIG"], *words, "-target", "x86_64-windows-gnu"])
    script, code = Path(f"{os.getpid()}.sh"), Path(f"{os.getpid()}.code")
    script.write_text(f"{command} 2>> zig.log; echo $? > {code}\n", newline="\n")
    # Wine starts a Linux program, but gives no way to wait for it.
    with suppress(OSError):
        subprocess.Popen(["/bin/sh", script])
    while not (code.exists() and code.read_text()):
        time.sleep(0.05)
    sys.exit(int(code.read_text()))
