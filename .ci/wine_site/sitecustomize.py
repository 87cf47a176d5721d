"""Stands in for 3.15's `lazy import`, where `.ci/wine` could get only Python 3.14 for Windows."""

import builtins
import re
import sys
import types
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source

LAZY = re.compile(r"^lazy ((?:from \S+ )?import (?:\([^)]*\)|.*))", re.MULTILINE)


class LazyNames(dict):
    """A module's built-ins. A name that is missing there is imported, if a lazy import gives it."""

    def __init__(self, names):
        super().__init__(vars(builtins), __lazy__=self.note)
        self.names, self.statements = names, {}

    def note(self, statement):
        source, _, listed = re.sub(r"#.*|[()]", "", statement).partition("import ")
        for item in filter(None, map(str.strip, listed.split(","))):
            name = item.split()[-1].partition(".")[0]
            self.statements.setdefault(name, []).append(f"{source}import {item}")
        self.names["__getattr__"] = self.attribute

    def __missing__(self, name):
        for statement in self.statements[name]:
            exec(statement, {}, found := {})
        self.names[name] = found[name]
        return found[name]

    def attribute(self, name):
        if name not in self.statements:
            raise AttributeError(name)
        return self[name]


def exec_module(loader, module, usual=SourceFileLoader.exec_module):
    if module.__name__.partition(".")[0] == "huarong":
        module.__builtins__ = LazyNames(vars(module))
    usual(loader, module)


def source_to_code(loader, data, path, *, usual=SourceFileLoader.source_to_code, **options):
    def noted(found):
        return f"__lazy__({found[1]!r})" + "\n" * found[1].count("\n")

    if b"\nlazy " in data and loader.name.partition(".")[0] == "huarong":
        # Under -m, no loader runs the module, so its imports are made at once.
        is_main = loader.name.rpartition(".")[2] == "__main__" or b'== "__main__":' in data
        data = LAZY.sub(r"\1" if is_main else noted, decode_source(data))
    return usual(loader, data, path, **options)


if sys.version_info < (3, 15):  # noqa: UP036
    SourceFileLoader.exec_module, SourceFileLoader.source_to_code = exec_module, source_to_code
    types.LazyImportType = type("LazyImport", (), {})
