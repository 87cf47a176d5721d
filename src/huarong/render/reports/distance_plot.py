"""A plot of how many positions lie at each distance from the goal."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from huarong.render.drawing.palette import FILLS
from huarong.render.plain import count
from huarong.render.reports.plots import tidy


def distance_figure(counts: Sequence[int], metric: str, start: int | None = None) -> Figure:
    """`start` is the distance to mark, if there is one."""
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    axes = figure.subplots()
    edges = [distance - 0.5 for distance in range(len(counts) + 1)]
    axes.stairs(counts, edges, fill=True, color=FILLS["block"])
    if start is not None:
        label = f"the start: {count(start, metric)}"
        axes.axvline(start, color=FILLS["target"], linestyle="--", label=label)
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0)
    title = (
        f"{count(sum(counts), 'solvable position')}, up to {count(len(counts) - 1, metric)} away"
    )
    axes.set_title(title, loc="left")
    axes.set(xlabel=f"distance to a goal, in {metric}s", ylabel="positions")
    axes.set(xlim=(edges[0], edges[-1]))
    tidy(axes, axes.xaxis, axes.yaxis)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    return figure
