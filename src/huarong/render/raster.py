"""Scenes as PNG, and solutions as GIF. Needs the `plot` extra."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain, count, pairwise
from math import ceil, sqrt
from typing import Any

from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image, ImageDraw, ImageFont

from huarong.puzzle import InputError
from huarong.render.palette import FILLS, LIGHT, label_colour
from huarong.render.scene import (
    DASH,
    DASH_GAP,
    FRAME_SECONDS,
    LINE_WIDTH,
    MARGIN,
    PAUSE_SECONDS,
    Figure,
    Point,
    Scene,
    Text,
    board_scene,
    timeline,
)
from huarong.search.result import Result

LIKELY_FONTS = ("sanscjk", "sourcehansans", "pingfang", "msyh", "hei", "sans")
"""Parts of the names of the font files to try first, since most of them have Chinese."""
PNG_CELL, GIF_CELL = 96, 56
"""The side of a cell, in pixels."""
PNG_PIXELS, GIF_PIXELS = 8_000_000, 80_000_000
"""Cells shrink until a picture has at most this many pixels, over all of its frames."""
GIF_FRAMES_PER_STEP = 3


def font_for(words: str, pixels: int) -> ImageFont.FreeTypeFont:
    """matplotlib's own font if it will do, or else the first on the system that does."""
    for path in _candidates():
        if _characters(path).issuperset(map(ord, words)):
            return _font(path, pixels)
    raise InputError(
        f"no installed font can draw {words!r}; install one, such as Noto Sans CJK, or write SVG"
    )


def _candidates() -> Iterator[str]:
    yield font_manager.findfont(font_manager.FontProperties("DejaVu Sans:bold"))
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    def unlikeliness(path: str) -> list[bool]:
        return [name not in path.lower() for name in (*LIKELY_FONTS, "bold")]

    return sorted(sorted(font_manager.findSystemFonts()), key=unlikeliness)


@lru_cache(maxsize=16)
def _characters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except OSError, RuntimeError:
        return frozenset()


@lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    # A collection's first face is often the Japanese one, which draws some characters otherwise.
    with suppress(OSError):
        for index in count():
            face = ImageFont.truetype(path, pixels, index)
            if "SC" in (face.getname()[0] or "").split():
                return face
    return ImageFont.truetype(path, pixels)


class Painter:
    """Paints at `cell` pixels to a cell. Each figure is drawn once, and then stamped."""

    def __init__(self, cell: int) -> None:
        self.cell = cell
        self._stamps: dict[Figure, Image.Image] = {}

    def paint(self, scene: Scene, before: Scene | None = None, share: float = 1) -> Image.Image:
        """`scene`, with its pieces this `share` of the way from where they stood `before`."""
        picture = Image.new("RGB", self._pixels((scene.width, scene.height)), LIGHT["paper"])
        for drawing, earlier in zip(scene.drawings, (before or scene).drawings, strict=True):
            left, top = self._pixels((drawing.x - MARGIN, drawing.y - MARGIN))
            for figure, old in zip(drawing.figures, earlier.figures, strict=True):
                x, y = self._pixels(_mix(_place(old), _place(figure), share))
                stamp = self._stamp(figure)
                picture.paste(stamp, (left + x, top + y), stamp)
            if drawing.caption:
                self._write(picture, drawing.caption, (drawing.x, drawing.y), LIGHT["ink"])
        return picture

    def _stamp(self, figure: Figure) -> Image.Image:
        key = figure._replace(piece=figure.piece and figure.piece.at(0, 0))
        if key not in self._stamps:
            self._stamps[key] = self._draw(figure)
        return self._stamps[key]

    def _draw(self, figure: Figure) -> Image.Image:
        height, width = (max(side) + 1 + 2 * MARGIN for side in zip(*figure.shape, strict=True))
        size = ceil(width * self.cell), ceil(height * self.cell)
        canvas: Any = RendererAgg(*size, dpi=72)  # type: ignore[no-untyped-call]
        pen, colour = canvas.new_gc(), (LIGHT | FILLS)[figure.role]
        is_goal = figure.role == "goal"
        pen.set_foreground(colour if is_goal else LIGHT["ink"])
        pen.set_linewidth((1 if is_goal else 2 * figure.marked) * LINE_WIDTH * self.cell)
        pen.set_dashes(0, [DASH * self.cell, DASH_GAP * self.cell] if is_goal else None)
        place = Affine2D().translate(MARGIN, MARGIN).scale(self.cell, -self.cell)  # its y runs up
        place = place.translate(0, canvas.height)
        fill = None if is_goal else to_rgba(colour)
        canvas.draw_path(pen, _path(figure), place, fill)
        ink = label_colour(figure.role)
        pen.set_linewidth(0)
        for sign in figure.signs:
            canvas.draw_path(pen, Path([*sign, sign[0]], closed=True), place, to_rgba(ink))
        stamp = Image.frombytes("RGBA", size, canvas.buffer_rgba())
        for label in figure.labels:
            self._write(stamp, label, (MARGIN, MARGIN), ink)
        return stamp

    def _write(self, picture: Image.Image, text: Text, origin: Point, colour: str) -> None:
        font = font_for(text.words, max(1, round(text.size * self.cell)))
        at = self._pixels((origin[0] + text.x, origin[1] + text.baseline))
        ImageDraw.Draw(picture).text(at, text.words, colour, font, anchor="ms")

    def _pixels(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.cell), round(point[1] * self.cell)


def _place(figure: Figure) -> Point:
    return (figure.piece.col, figure.piece.row) if figure.piece else (0, 0)


def _mix(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _path(figure: Figure) -> Path:
    points, codes = [], []
    for loop in figure.loops:
        curves = [Path.LINETO, Path.CURVE3, Path.CURVE3] * len(loop)
        points += [*chain(*loop), loop[0].enter]
        codes += [Path.MOVETO, *curves[1:], Path.CLOSEPOLY]
    return Path(points, codes)


def scene_image(scene: Scene) -> Image.Image:
    return _painter(scene, PNG_CELL, PNG_PIXELS).paint(scene)


def scene_png(scene: Scene) -> bytes:
    file = BytesIO()
    scene_image(scene).save(file, "PNG")
    return file.getvalue()


def animation_gif(result: Result) -> bytes:
    frames, smooth = timeline(result)
    scenes = [board_scene(frame.board, result.puzzle, frame.caption) for frame in frames]
    glide = GIF_FRAMES_PER_STEP if smooth else 1
    between = (len(scenes) - 1) * glide
    painter = _painter(scenes[0], GIF_CELL, GIF_PIXELS / (between + 1))
    # One palette for all, so that colours hold still and a frame stores only what changed.
    first = painter.paint(scenes[0]).quantize(128)
    maybe_hidden = bytes.fromhex("".join(LIGHT.values()).replace("#", ""))
    first.putpalette(bytes(first.getpalette() or ()) + maybe_hidden)

    def rest() -> Iterator[Image.Image]:
        for before, after in pairwise(scenes):
            for part in range(1, glide + 1):
                picture = painter.paint(after, before, part / glide)
                yield picture.quantize(palette=first, dither=Image.Dither.NONE)

    times = [1000 * FRAME_SECONDS / glide] * (between + 1)
    times[0] = times[-1] = 1000 * PAUSE_SECONDS
    file = BytesIO()
    duration = times if between else times[0]
    first.save(file, "GIF", save_all=True, append_images=rest(), duration=duration, loop=0)
    return file.getvalue()


def _painter(scene: Scene, cell: int, pixels: float) -> Painter:
    return Painter(max(4, min(cell, int(sqrt(pixels / (scene.width * scene.height))))))
