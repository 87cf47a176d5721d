"""A plot of searches' mean work, and their effective branching factor, by depth."""

from itertools import cycle
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from huarong.render.reports.plots import label_text, tidy

if TYPE_CHECKING:
    from huarong.lab.comparing.efforts import Efforts


def efforts_figure(efforts: "Efforts") -> Figure:
    figure = Figure(figsize=(10, 4.6), layout="constrained")
    work, branching = figure.subplots(1, 2)
    for search, marker in zip(efforts.searches, cycle("os^Dv<>"), strict=False):
        ended = [one for one in efforts.entries if one.search == search and one.length]
        depths = [one.depth for one in ended]
        work.plot(depths, [getattr(one, efforts.nodes) for one in ended], marker=marker)
        factors = [one.branching(efforts.nodes) or 0 for one in ended]
        branching.plot(depths, factors, marker=marker)
    work.set(title=f"mean nodes {efforts.nodes}", yscale="log")
    branching.set(title="effective branching factor")
    for axes in work, branching:
        axes.set(xlabel=f"optimal length, in {efforts.metric}s")
        tidy(axes, axes.xaxis)
    names = list(map(label_text, efforts.searches))
    figure.legend(work.lines, names, loc="outside lower center", ncols=4, frameon=False)
    return figure
