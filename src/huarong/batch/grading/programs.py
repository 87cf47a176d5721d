"""Whose work is where, in a folder of whole programs."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from huarong.batch.grading.archives import is_archive, unpacked
from huarong.batch.grading.folders import TOOLS_FOLDERS, by_name, check_link, contents_of
from huarong.batch.sources import natural_order
from huarong.batch.workers.confinement import Confinement
from huarong.files import ledger
from huarong.formats import files
from huarong.puzzle import InputError

PAPERWORK = r"^(readme|license)$|\.(md|txt|csv|xlsx?|pdf|docx?|html|json|ya?ml|ini|db)$"


class Program(NamedTuple):
    contents: dict[str, bytes]
    folder: str
    """Where among the contents it runs."""
    file: str
    """Its name in that folder; empty where only the command knows it."""


def students_in(submissions: files.Path, pattern: str | None, is_one: bool) -> list[Path]:
    """Each student's folder, archive or single file; `pattern` is the name of a program's file."""
    root = Path(submissions)
    if not root.exists():
        raise InputError("no such file or folder", source=str(root))
    if is_one or not root.is_dir():
        return [root]
    entries = [path for path in sorted(root.iterdir(), key=natural_order) if _is_handed_in(path)]
    if pattern and (named := root / pattern) in entries and named.is_file():
        if not any(
            is_bundle(one) and (one.is_file() or any(one.rglob(pattern))) for one in entries
        ):
            return [root]
        entries.remove(named)  # Beside students' work, it is the starter code.
    students = [path for path in entries if not _is_paperwork(path, pattern)]
    if not students:
        raise InputError("this folder holds no submissions", source=str(root))
    return students


def _is_paperwork(path: Path, pattern: str | None) -> bool:
    """Any other file gets a row, so that no student goes missing."""
    if path.is_dir() or (pattern and Path(pattern).suffix.lower() in map(str.lower, path.suffixes)):
        return False
    return bool(re.search(PAPERWORK, path.name.lower()))


def is_bundle(path: Path) -> bool:
    return path.is_dir() or is_archive(path)


def name_of(student: Path) -> str:
    return Path(os.path.abspath(student)).name  # noqa: PTH100  # which names `.`, and follows no link


def _is_handed_in(path: Path) -> bool:
    is_a_tool = path.name in TOOLS_FOLDERS or (path / "pyvenv.cfg").exists()
    return not (path.name.startswith(".") or is_a_tool or ledger.is_new_output(path))


def program_of(student: Path, pattern: str | None, confinement: Confinement | None) -> Program:
    if student.is_dir():
        paths = by_name([student], student)
        if confinement:
            for path in paths.values():
                check_link(path, student, confinement)
        if archive := _archive_among(paths, pattern):
            return program_of(archive, pattern, confinement)
        contents = contents_of(paths)
    elif is_archive(student):
        contents = unpacked(student)
    elif student.is_file():
        if pattern and Path(pattern).suffix.lower() not in ("", student.suffix.lower()):
            raise _missing(pattern, [student.name])
        # Course sites rename what is handed in, but a command may expect the name that was set.
        name = pattern if pattern and not set(pattern) & set("*?[") else student.name
        return Program(contents_of({name: student}), "", name)
    else:
        raise InputError("this is not a regular file")
    if not contents:
        raise InputError("nothing was handed in")
    if not pattern:
        return Program(contents, _wrapper(contents) if is_archive(student) else "", "")
    file = _the_file(contents, pattern)
    return Program(contents, file.parent.as_posix(), file.name)


def _archive_among(paths: dict[str, Path], pattern: str | None) -> Path | None:
    """Course sites put each student's upload in a folder, even if that upload is an archive."""
    work = [one for one in paths.values() if _is_handed_in(one) and not _is_paperwork(one, pattern)]
    return work[0] if len(work) == 1 and is_archive(work[0]) else None


def _missing(pattern: str, names: list[str]) -> InputError:
    instead = ", ".join(names[:3]) + " and others" * (len(names) > 3)
    return InputError(f"no {pattern} was handed in" + (f", only {instead}" if names else ""))


def _the_file(contents: dict[str, bytes], pattern: str) -> PurePosixPath:
    """The one nearest the top. It never picks among equals."""
    paths = [path for path in map(PurePosixPath, contents) if not path.name.startswith(".")]
    found = [path for path in paths if fnmatchcase(path.name.lower(), pattern.lower())]
    if not found:
        raise _missing(pattern, sorted(path.name for path in paths))
    top = sorted(path for path in found if len(path.parts) == min(len(one.parts) for one in found))
    if len(top) > 1:
        raise InputError(f"cannot tell the program among {', '.join(map(str, top[:5]))}")
    return top[0]


def _wrapper(contents: dict[str, bytes]) -> str:
    """Zipping a folder puts everything one level down."""
    tops = {name.partition("/")[:2] for name in contents if not name.startswith(".")}
    return tops.pop()[0] if len(tops) == 1 and next(iter(tops))[1] else ""
