"""Compile each module that has a .pxd twin. If any fails to compile, all run as plain Python."""

import os
import re
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

from build_backend import own_compiler

PLAIN = bool(os.environ.get("HUARONG_PLAIN"))
CHECKED = bool(os.environ.get("HUARONG_BOUNDS_CHECKS"))
SHARED = "huarong.engine._cython"  # Cython's own support code, built once for all modules

GCC_FLAGS = ["-O3", "-g0", "-fomit-frame-pointer"]
# Forced inlining turns one source into a copy for each common key width.
FORCED_INLINING = "-DCYTHON_INLINE=inline __attribute__((always_inline))"
# These have no inner loop of a search, so -O1 halves their compiling and costs no speed.
OUTER_MODULES = "_cython", "archive", "bfs", "combined", "encoding", "mirror", "region", "replay"
CLANG_FLAGS = []
if sysconfig.get_platform().endswith(("x86_64", "amd64")):
    GCC_FLAGS.append("-mpopcnt")  # every such processor since 2008 counts bits in one instruction
    # Or Clang turns our branch-free loops back into branches, and IDA* takes a third longer.
    CLANG_FLAGS = ["-mllvm", "-x86-cmov-converter=false"]

# Microsoft's names for what `engine/machine.pxd` takes from gcc.
MSVC_NAMES = {
    "win-amd64": {"ctzll": "_tzcnt_u64", "popcountll": "__popcnt64", "prefetch": "_m_prefetch"},
    "win-arm64": {
        "ctzll": "_CountTrailingZeros64",
        "popcountll": "_CountOneBits64",
        "prefetch": "__prefetch",
    },
}.get(sysconfig.get_platform(), {})
MSVC_FLAGS = ["/O2", "/FIintrin.h", "/DCYTHON_INLINE=__forceinline"]
MSVC_FLAGS += [f"/D__builtin_{ours}={theirs}" for ours, theirs in MSVC_NAMES.items()]

ZIG = sys.executable, "-m", "ziglang", "cc"
# What setuptools would pass to a system's compiler.
ZIG_FLAGS = ["-shared", "-s", "-w", "-mcpu=baseline", "-DNDEBUG", "-fno-strict-overflow"]
ZIG_FLAGS += {
    "win32": [f"-L{sys.base_prefix}/libs", f"-lpython{sysconfig.get_config_var('VERSION')}"],
    "darwin": ["-undefined", "dynamic_lookup"],
}.get(sys.platform, ["-fPIC"])


class BuildAllOrNone(build_ext):
    def run(self) -> None:
        self.is_in_place = self.inplace  # setuptools hides this while it builds
        self.uses_zig = not own_compiler() and find_spec("ziglang") is not None
        if sys.platform != "win32" and (compiler := own_compiler()):
            os.environ["CC"] = compiler
        super().run()

    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        for extension in self.extensions:
            extension.extra_compile_args = self.flags_for(extension.name)
        try:
            super().build_extensions()
        except (BaseError, CCompilerError) as error:
            self.warn(f"compiling failed, so all of huarong will run as plain Python: {error}")
            self.drop_extensions()

    def flags_for(self, module: str) -> list[str]:
        is_clang = self.uses_zig or re.search("clang|zig", os.environ.get("CC", ""))
        if self.compiler.compiler_type == "msvc" and not is_clang:
            return MSVC_FLAGS
        flags = GCC_FLAGS + CLANG_FLAGS * bool(is_clang)
        return [*flags, "-O1" if module.rpartition(".")[2] in OUTER_MODULES else FORCED_INLINING]

    def build_extension(self, extension: Extension) -> None:
        if not self.uses_zig:
            return super().build_extension(extension)
        [source], target = extension.sources, Path(self.get_ext_fullpath(extension.name))
        if target.exists() and target.stat().st_mtime > Path(source).stat().st_mtime:
            return None
        target.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{folder}" for folder in self.include_dirs]
        flags = *ZIG_FLAGS, *extension.extra_compile_args, *includes
        if subprocess.call([*ZIG, source, *flags, "-o", target]):
            raise CompileError(f"zig could not compile {source}")
        # The linker's by-products on Windows.
        for extra in target.parent.glob(f"{Path(source).stem}.lib"):
            extra.unlink()
        return None

    def drop_extensions(self) -> None:
        """Compiled modules call each other in C, so some without the rest cannot even load."""
        folders = [self.build_lib, "src"] if self.is_in_place else [self.build_lib]
        for extension in self.extensions:
            for folder in folders:
                Path(folder, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
        self.extensions = []


def extensions() -> list[Extension]:
    modules = [
        Extension(".".join(twin.with_suffix("").parts[1:]), [twin.with_suffix(".py").as_posix()])
        for twin in sorted(Path("src").rglob("*.pxd"))
    ]
    return cythonize(
        [Extension(SHARED, ["build/_cython.c"]), *modules],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["src"],
        quiet=True,
        nthreads=os.cpu_count() or 1,
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "show_performance_hints": not CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
        },
    )


if __name__ == "__main__":  # Cython's worker processes import this file.
    setup(cmdclass={"build_ext": BuildAllOrNone}, ext_modules=[] if PLAIN else extensions())
