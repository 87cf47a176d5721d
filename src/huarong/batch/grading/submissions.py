"""A folder of students' Python files, each with the files that it may need."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from huarong.batch.grading.archives import is_archive, unpacked
from huarong.batch.grading.folders import LARGEST_WORK, by_name, check_link, contents_of, read_file
from huarong.batch.grading.scripts import may_hold_heuristic, modules_of, texts_in
from huarong.batch.sources import work_in
from huarong.batch.workers.confinement import Confinement
from huarong.batch.workers.running import scratch_with
from huarong.formats import files
from huarong.puzzle import InputError

WRAPPED = r"\.(zip|ipynb|py\.txt)$"
NO_SCRIPT = "no .py file was handed in"


class Submission(NamedTuple):
    file: str
    """Its path from the class's folder."""
    contents: dict[str, bytes] | InputError
    """Its own and those that it may need, by such paths."""


def submissions_in(
    folder: files.Path, function: str | None, is_local: bool, confinement: Confinement | None
) -> Iterator[Submission]:
    """Every Python file, but for a student's helper modules that hold no heuristic.

    A cluster is sent nothing from outside the folder, whatever the code asks for.
    """
    root, found = Path(folder), work_in(folder)
    paths = [path for path in found if isinstance(path, Path)]
    scripts, archives = list(filter(_is_script, paths)), set(filter(is_archive, paths))
    if not scripts and not archives:
        raise InputError("this folder holds no Python files", source=str(folder))
    helpers = _helpers(scripts, root, function)
    read = lru_cache(maxsize=len(found))(read_file)  # rows that wait for a worker share their bytes
    with_scripts = {path.relative_to(root).parts[0] for path in scripts}
    handed_in = with_scripts | {path.relative_to(root).parts[0] for path in archives}
    for path in found:
        if isinstance(path, InputError):
            yield Submission(Path(path.source or "").relative_to(root).as_posix(), path)
            continue
        file, student = path.relative_to(root).as_posix(), _student(path.relative_to(root))
        try:
            if _is_script(path) and path not in helpers:
                needed = _needed_by(path, root, is_local)
                if confinement:
                    needed = _its_share(needed, path, root, function, confinement)
                yield Submission(file, contents_of(needed, read))
            elif path in archives and student not in with_scripts:
                with _unpacked_alone(path, file) as alone:
                    yield from submissions_in(alone, function, is_local, confinement)
            elif student and student not in handed_in:
                handed_in.add(student)
                is_wrapped = re.search(WRAPPED, path.name.lower())
                cause = NO_SCRIPT + (f"; take it out of {path.name}" if is_wrapped else "")
                yield Submission(student, InputError(cause, source=student))
        except InputError as error:
            yield Submission(file, error)


def _is_script(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _helpers(scripts: list[Path], root: Path, function: str | None) -> set[Path]:
    imports = {path: modules_of(path) for path in scripts}
    return {
        module
        for path, modules in imports.items()
        for module in modules
        if module.parent != root
        and path not in imports.get(module, ())
        and not may_hold_heuristic(module, path, function)
    }


@contextmanager
def _unpacked_alone(archive: Path, file: str) -> Iterator[Path]:
    """A class of one student, in which the archive is a folder of the same name."""
    with ExitStack() as cleanup:
        try:
            contents = {f"{file}/{name}": data for name, data in unpacked(archive).items()}
            folder = cleanup.enter_context(scratch_with(contents)).work
        except InputError as error:
            raise InputError(error.cause, source=file) from None
        except OSError as error:
            raise InputError(f"cannot unpack it: {error.strerror}", source=file) from None
        # With a script beside it, an archive inside this one stays packed.
        if not any(isinstance(path, Path) and _is_script(path) for path in work_in(folder)):
            raise InputError(NO_SCRIPT, source=file)
        yield folder


def _student(file: Path) -> str | None:
    """The folder or archive that holds this file, if it may be someone's work."""
    is_work = len(file.parts) > 1 or re.search(WRAPPED, file.name.lower())
    return file.parts[0] if is_work else None


def with_what_it_names(script: Path) -> dict[str, bytes]:
    return contents_of(by_name([script, *_named_by(script, script.parent)], script.parent))


def _needed_by(script: Path, root: Path, is_local: bool) -> dict[str, Path]:
    """The class's folder, less the folders and archives of others that the code never names."""
    file = script.relative_to(root)
    own, named = root / file.parts[0], _named_by(script, root)
    # One student's random.py must not take the place of Python's for the rest of the class.
    shadows = {root / f"{name}.py" for name in sys.stdlib_module_names} - {script}
    wanted = [one for one in root.iterdir() if one == own or one in named or not _is_work(one)]
    here = {(file.parent / one).as_posix(): one for one in _named_here(script) if is_local}
    return here | by_name(set(wanted) - shadows, root) | {file.as_posix(): script}


def _its_share(
    needed: dict[str, Path], script: Path, root: Path, function: str | None, limits: Confinement
) -> dict[str, Path]:
    """What confined code gets of those. Without something that it names, it is not the code that
    its author meant, so it is refused."""
    own, modules = root / script.relative_to(root).parts[0], modules_of(script)
    names = {Path(text).name for text in texts_in(script)}

    def is_wanted(path: Path) -> bool:
        is_named = not names.isdisjoint([path.name, path.stem])
        return path in modules or (is_named and not _is_anothers(path, own))

    def is_its_own(path: Path) -> bool:
        if path.is_relative_to(own):
            check_link(path, own, limits)
        elif own == script and path.is_relative_to(root):
            # A loose file shares the class's folder with its data and its helpers.
            is_a_rival = path in modules and may_hold_heuristic(path, script, function)
            return is_wanted(path) and not is_a_rival
        return path.resolve().is_relative_to(own.resolve()) or path.is_relative_to(own)

    share = {name: path for name, path in needed.items() if is_its_own(path) or limits.allows(path)}
    for path in needed.values():
        is_missed = path in modules or (path.name in names and is_wanted(path))
        if is_missed and not any(one.name == path.name for one in share.values()):
            cause = f"it names {path}, which is outside its own folder; share that with --allow"
            raise InputError(cause, source=script.relative_to(root).as_posix())
    return share


def _is_anothers(path: Path, own: Path) -> bool:
    """Is it code, in another student's folder, or named after their file?"""
    root, script = own.parent, path.with_suffix(".py")
    if path.suffix.lower() == ".py" or (script != own and script.exists()):
        return True
    return path.is_relative_to(root) and _is_work(root / path.relative_to(root).parts[0])


def _named_here(script: Path) -> set[Path]:
    """The data that a single audit would find from the current folder."""
    paths = {Path(text) for text in texts_in(script) if os.path.isfile(text)}  # noqa: PTH113  # Path's own fails on a long text
    inside = [path for path in paths if not (path.anchor or ".." in path.parts)]
    data = [path for path in inside if path.suffix != ".py" and os.access(path, os.R_OK)]
    return {path for path in data if path.stat().st_size <= LARGEST_WORK}


def _is_work(path: Path) -> bool:
    return any(path.rglob("*.py")) if path.is_dir() else bool(re.search(WRAPPED, path.name.lower()))


def _named_by(script: Path, folder: Path) -> set[Path]:
    """What in the folder the script or its modules mention, by a word of their text."""
    try:
        text = b" ".join(map(read_file, {script} | modules_of(script))).decode(errors="replace")
    except InputError:
        return set()  # Its own row will say what is wrong with it.
    words = set(re.findall(r"\w+", text))
    return {path for path in folder.iterdir() if words >= set(re.findall(r"\w+", path.stem))}
