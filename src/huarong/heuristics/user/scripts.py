"""Running a user's Python file as a module, once for as long as it stays the same."""

import __future__

import ast
import os
from pathlib import Path
from threading import RLock

from huarong.heuristics.user.analysis.effects import Effects
from huarong.heuristics.user.analysis.references import ANY_OBJECT, Slot
from huarong.heuristics.user.errors import Place, described, heuristic_error, where_raised
from huarong.heuristics.user.left_out import LeftOut
from huarong.heuristics.user.local_modules import LocalModules
from huarong.heuristics.user.program import Stopped, Tripwire
from huarong.heuristics.user.scopes import Definition
from huarong.puzzle import InputError

GUARD = (
    'put its program under `if __name__ == "__main__":`, or for a course\'s hrd.py, add --course'
)


class Script:
    """A file that has run, but for its `__main__` block and, in course code, its program.

    Many submissions have no such block, and would search and write files.
    """

    def __init__(self, file: str, path: Path, is_course: bool) -> None:
        if not path.is_file():
            raise InputError("this is a folder" if path.is_dir() else "no such file", source=file)
        source = path.read_bytes()
        try:
            tree = ast.parse(source, file)
            self._flags = (
                compile(tree, file, "exec").co_flags & __future__.annotations.compiler_flag
            )
        except (SyntaxError, ValueError) as error:
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise heuristic_error(cause, Place(file, getattr(error, "lineno", None))) from error
        self._file, self._is_course = file, is_course
        self.modules = LocalModules(path, file, tree)
        self.modules.sources[path] = source
        self.left_out: dict[ast.stmt, LeftOut] = {}
        self._effects: dict[ast.stmt, Effects] = {}
        self._unaffected: set[str] = set()
        self._asks_inside = any(
            _asks_if_main(one) for one in tree.body if isinstance(one, Definition)
        )
        self._wire = Tripwire(self.modules.builtins, is_armed=is_course)
        with self._wire.laid(file):
            for statement in tree.body:
                if reason := self._dependence(statement) or self._run(statement):
                    last = statement.end_lineno or statement.lineno
                    self.left_out[statement] = LeftOut(file, statement.lineno, last, reason)
                    self.modules.unrun.update(ast.walk(statement))

    @property
    def is_stale(self) -> bool:
        sources = list(self.modules.sources.items())
        return any(not path.is_file() or path.read_bytes() != then for path, then in sources)

    def refuse_if_affected(self, name: str, entries: list[object], rerun: list[object]) -> None:
        """Fail if what was left out would change anything that the `entries` reach.

        Those in `rerun` are called for each board, so what they change is not missed.
        """
        if not self.left_out or name in self._unaffected:
            return
        reads = Effects(self.modules, called=entries).reads | self._slots_on_path(name)
        # Only course code is given new objects of its own, and a search may move their pieces.
        fresh = Effects(self.modules, called=rerun).attributes_set
        reads -= {
            slot
            for slot in reads
            if slot.owner == ANY_OBJECT and (slot.name in fresh or not self._is_course)
        }
        statements = list(self.left_out)
        if not Effects(self.modules, statements, skipped=rerun).change_to(reads):
            self._unaffected.add(name)
            return
        for count, left_out in enumerate(self.left_out.values(), 1):
            if change := Effects(self.modules, statements[:count], skipped=rerun).change_to(reads):
                cause = (
                    f"{name} depends on {change.what}, which this line may set or change; but "
                    f"{left_out}, is not run. Set it at the top level, apart from the program"
                )
                raise heuristic_error(cause, change.place)

    def _slots_on_path(self, name: str) -> set[Slot]:
        """The heuristic's own name may be bound again, too."""
        first, _, rest = name.partition(".")
        owner = vars(self.modules.script).get(first)
        return {Slot(self.modules.scope.key, first), Slot(id(owner), rest)}

    def _dependence(self, statement: ast.stmt) -> str | None:
        if not self.left_out:
            return None
        reads = Effects(self.modules, [statement]).reads - self._own_variables(statement)
        reads = {slot for slot in reads if slot.owner != ANY_OBJECT}
        for earlier in self.left_out:
            if earlier not in self._effects:
                self._effects[earlier] = Effects(self.modules, [earlier])
            if change := self._effects[earlier].change_to(reads):
                return f"needs {change.what} from line {earlier.lineno}"
        return None

    def _own_variables(self, statement: ast.stmt) -> set[Slot]:
        """A loop sets its variable before it reads it, as does `with`."""
        targets = [
            node.target if isinstance(node, ast.For) else node.optional_vars
            for node in ast.walk(statement)
            if isinstance(node, ast.For | ast.withitem)
        ]
        nodes = [node for target in targets if target for node in ast.walk(target)]
        return {Slot(self.modules.scope.key, one.id) for one in nodes if isinstance(one, ast.Name)}

    def _run(self, statement: ast.stmt) -> str | None:
        """Why it did not run to its end, if it did not."""
        self._wire.seen = None
        code = compile(ast.Module([statement], []), self._file, "exec", self._flags)
        try:
            exec(code, vars(self.modules.script))
        except (Stopped, SystemExit, Exception) as error:
            if self._wire.seen:
                return self._wire.seen
            is_exit = isinstance(error, SystemExit)
            if self._is_course and (is_exit or isinstance(error, FileNotFoundError)):
                return "exits" if is_exit else "opens a file that is not there"
            cause = f"loading the file raised {described(error)}"
            if is_exit:
                cause = f"the file exits while loading; {GUARD}"
            elif self._wire.allowed:
                cause += f". It {self._wire.allowed} as it loads; {GUARD}"
            raise heuristic_error(cause, where_raised(error)) from error
        return "is for __main__ alone" if self._is_for_main(statement) else self._wire.seen

    def _is_for_main(self, statement: ast.stmt) -> bool:
        if isinstance(statement, Definition):
            return False
        called = Effects(self.modules, [statement]).entered if self._asks_inside else {}
        ours = [scope.node for scope in called if scope.namespace is self.modules.scope.namespace]
        return any(map(_asks_if_main, [statement, *ours]))


def _asks_if_main(code: ast.AST) -> bool:
    return any(
        getattr(side, "id", "") == "__name__"
        for node in ast.walk(code)
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
    )


_scripts: dict[tuple[Path, bool], Script] = {}
_loading = RLock()


def run_script(file: str, is_course: bool) -> Script:
    path = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111  # Path's own fails on ~ann.py
    with _loading:
        script = _scripts.get((path, is_course))
        if script is None or script.is_stale:
            script = _scripts[path, is_course] = Script(file, path, is_course)
    return script
