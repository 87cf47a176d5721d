"""Scenes as SVG.

Each piece is a `<g class="piece ROLE">` with `data-label`, `data-row`, `data-col` and a
`transform`, so that a page can address and move it. A cell is `UNIT` wide.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import Literal, TypeAlias

from huarong.puzzle import Board, Puzzle, Shape
from huarong.render.drawing.geometry import Point
from huarong.render.drawing.palette import DARK, FILLS, LIGHT, label_colour
from huarong.render.drawing.scene import (
    DASH,
    DASH_GAP,
    LINE_WIDTH,
    Drawing,
    Figure,
    Scene,
    Text,
    board_scene,
)
from huarong.render.plain import printable

Theme: TypeAlias = Literal["auto", "light", "dark"]

UNIT = 100
CELL_PIXELS = 56
MAX_PIXELS = 1400
"""The widest that a picture asks to be shown."""
FONTS = 'system-ui,"Noto Sans CJK SC","PingFang SC","Microsoft YaHei",sans-serif'


def board_svg(board: Board, puzzle: Puzzle | None = None, theme: Theme | None = "auto") -> str:
    """One board; with its puzzle, the goal too. With no `theme`, the page supplies the styles."""
    return scene_svg(board_scene(board, puzzle), theme)


def scene_svg(scene: Scene, theme: Theme | None = "auto") -> str:
    return document(scene, map(_drawing, scene.drawings), theme)


def stylesheet() -> str:
    """The styles. The class `light`, `dark` or `auto` on an `<svg>` chooses its colours."""

    def colours(theme: Mapping[str, str]) -> str:
        return ";".join(f"--{name}:{colour}" for name, colour in theme.items())

    # Plain colours come first, for viewers that know no variables.
    def paint(how: str, name: str) -> str:
        return f"{how}:{LIGHT[name]};{how}:var(--{name},{LIGHT[name]})"

    line = f"stroke-width:{number(LINE_WIDTH)}"
    rules = {
        "text": f"font-family:{FONTS};font-weight:700;text-anchor:middle;{paint('fill', 'ink')}",
        **{f".{name}": paint("fill", name) for name in ("paper", "tray", "floor", "gate")},
        ".goal": f"fill:none;pointer-events:none;{paint('stroke', 'goal')};{line};"
        f"stroke-dasharray:{number(DASH)} {number(DASH_GAP)}",
        ".marked path": f"{paint('stroke', 'ink')};stroke-width:{number(2 * LINE_WIDTH)}",
        **{f".{role}": f"fill:{fill}" for role, fill in FILLS.items()},
        **{
            f".{role} {mark}": f"fill:{label_colour(role)}"
            for role in FILLS
            for mark in ("text", "polygon")
        },
    }
    return (
        "".join(f".huarong {part}{{{style}}}" for part, style in rules.items())
        + f".huarong.dark{{{colours(DARK)}}}"
        + f"@media(prefers-color-scheme:dark){{.huarong.auto{{{colours(DARK)}}}}}"
    )


def document(scene: Scene, parts: Iterable[str], theme: Theme | None) -> str:
    scale = min(CELL_PIXELS, MAX_PIXELS / scene.width)
    width, height = number(scene.width), number(scene.height)
    classes = f"huarong {theme}" if theme else "huarong"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{classes}" '
        f'viewBox="0 0 {width} {height}" width="{scene.width * scale:.0f}" '
        f'height="{scene.height * scale:.0f}" role="img" aria-label="{escape(scene.title)}">',
        *([f"<style>{stylesheet()}</style>"] if theme else []),
        f'<rect class="paper" width="{width}" height="{height}" rx="{number(0.3)}"/>',
        *parts,
        "</svg>\n",
    ]
    return "\n".join(lines)


def board_group(drawing: Drawing, parts: Iterable[str]) -> str:
    place = pair((drawing.x, drawing.y))
    return "\n".join([f'<g class="board" transform="translate({place})">', *parts, "</g>"])


@lru_cache(maxsize=1024)  # From one board to the next, most pieces stay where they are.
def figure_svg(figure: Figure, animation: str = "") -> str:
    path, piece = _path(figure.role, figure.shape), figure.piece
    if piece is None:
        return f'<path class="{figure.role}" d="{path}"/>'
    signs = [f'<polygon points="{" ".join(map(pair, sign))}"/>' for sign in figure.signs]
    face = "".join([*signs, *map(text_svg, figure.labels)])
    return (
        f'<g class="piece {figure.role}{" marked" * figure.marked}" '
        f'data-label="{escape(printable(piece.label))}" data-row="{piece.row}" '
        f'data-col="{piece.col}" transform="translate({pair((piece.col, piece.row))})">'
        f'<path d="{path}"/>{face}{animation}</g>'
    )


def text_svg(text: Text) -> str:
    return (
        f'<text x="{number(text.x)}" y="{number(text.baseline)}" font-size="{number(text.size)}">'
        f"{escape(text.words)}</text>"
    )


def number(cells: float) -> int:
    return round(cells * UNIT)


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def _drawing(drawing: Drawing) -> str:
    caption = [text_svg(drawing.caption)] if drawing.caption else []
    return board_group(drawing, [*map(figure_svg, drawing.figures), *caption])


@lru_cache(maxsize=512)
def _path(role: str, shape: Shape) -> str:
    return "".join(
        "M"
        + "L".join(f"{pair(enter)}Q{pair(tip)} {pair(leave)}" for enter, tip, leave in loop)
        + "Z"
        for loop in Figure(role, shape).loops
    )
