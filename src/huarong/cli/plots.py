"""`--plot`: its option, and its file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from huarong.cli.saving import file_option, save
from huarong.puzzle import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = ("png", "svg", "pdf")


def plot_option(subject: str) -> Callable[[Any], Any]:
    return file_option("--plot", help=f"Also draw {subject}: a .png, .svg or .pdf.", check=_check)


def save_plot(path: str, figure: "Figure") -> None:
    from huarong.render.reports.plots import figure_bytes

    save(path, figure_bytes(figure, _kind(path)))


def _check(path: str) -> None:
    if _kind(path) not in KINDS:
        raise InputError("cannot tell what to draw; end it in .png, .svg or .pdf", source=path)
    import huarong.render.reports.plots  # noqa: F401  # Fails without the `plot` extra.


def _kind(path: str) -> str:
    return Path(path).suffix.lower()[1:]
