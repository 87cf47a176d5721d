"""A solution as an SVG that plays by itself, with no script."""

from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

from huarong.render.geometry import Point
from huarong.render.scene import CAPTION_HEIGHT, Text, board_scene
from huarong.render.svg import Theme, board_group, document, figure_svg, number, pair, text_svg
from huarong.render.timeline import FRAME_SECONDS, PAUSE_SECONDS, Frame, timeline

if TYPE_CHECKING:
    from huarong.search.result import Result


def animation_svg(result: "Result", theme: Theme | None = "auto") -> str:
    frames, smooth = timeline(result)
    scene = board_scene(frames[0].board, result.puzzle, frames[-1].caption)
    drawing = scene.drawings[0]
    tracks = zip(*(frame.board.pieces for frame in frames), strict=True)
    parts = [
        figure_svg(figure, _motion([(piece.col, piece.row) for piece in next(tracks)], smooth))
        if figure.piece
        else figure_svg(figure)
        for figure in drawing.figures
    ]
    if drawing.caption:
        parts.append(_counter(frames, drawing.caption, scene.width))
    return document(scene, [board_group(drawing, parts)], theme)


def _counter(frames: list[Frame], caption: Text, width: float) -> str:
    """All the captions in a column, which jumps upward behind a window one caption high."""
    lines = dict(zip(dict.fromkeys(frame.caption for frame in frames), count()))
    column = "".join(
        text_svg(Text(words, width / 2, line + CAPTION_HEIGHT / 2, caption.size))
        for words, line in lines.items()
    )
    motion = _motion([(0, -lines[frame.caption]) for frame in frames], smooth=False)
    return (
        f'<svg x="{number(caption.x - width / 2)}" y="{number(caption.y - CAPTION_HEIGHT / 2)}" '
        f'width="{number(width)}" height="{number(CAPTION_HEIGHT)}"><g>{column}{motion}</g></svg>'
    )


def _motion(places: Sequence[Point], smooth: bool) -> str:
    """Carry an element through its place in each frame, naming only the frames that matter."""
    seconds = 2 * PAUSE_SECONDS + FRAME_SECONDS * (len(places) - 1)
    keys = {0.0: places[0]}
    for index in range(1, len(places)):
        if places[index] != places[index - 1]:
            for frame in (index - 1, index) if smooth else (index,):
                keys[(PAUSE_SECONDS + FRAME_SECONDS * frame) / seconds] = places[frame]
    if len(keys) == 1:
        return ""
    keys[1.0] = places[-1]
    return (
        f'<animateTransform attributeName="transform" type="translate" dur="{seconds:.2f}s" '
        f'repeatCount="indefinite" calcMode="{"linear" if smooth else "discrete"}" '
        f'keyTimes="{";".join(f"{round(time, 4):g}" for time in keys)}" '
        f'values="{";".join(map(pair, keys.values()))}"/>'
    )
