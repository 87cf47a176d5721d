"""Work that was handed in as a .zip."""

import zipfile
from pathlib import Path, PurePosixPath

from huarong.batch.grading.folders import TOOLS_FOLDERS, check_size
from huarong.puzzle import InputError


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpacked(archive: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [member for member in opened.infolist() if not member.is_dir()]
            check_size(sum(member.file_size for member in members))
            paths = {PurePosixPath(one.filename.replace("\\", "/")): one for one in members}
            if any(
                path.is_absolute() or ".." in path.parts or ":" in str(path)[:2] for path in paths
            ):
                raise InputError("this archive has a path that leads out of it")
            kept = [path for path in paths if TOOLS_FOLDERS.isdisjoint(path.parts)]
            return {str(path): opened.read(paths[path]) for path in kept}
    except InputError:
        raise
    except Exception as error:  # each way of packing has an error of its own
        raise InputError(f"cannot unpack it: {error}") from None
