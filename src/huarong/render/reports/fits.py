"""A fit, and the diagnosis of a heuristic, as tables and a few sentences."""

from collections.abc import Iterator
from math import floor, log10

from huarong.formats import to_text
from huarong.render.reports.documents import Document, Table
from huarong.render.words import assumptions, count
lazy from huarong.lab.diagnosis import Overestimates, Slack
lazy from huarong.lab.fitting.explanation import FeatureReport, SafeWeight
lazy from huarong.lab.fitting.fit import Fit

NOUNS = {"table": "entry", "weights": "weight", "rules": "rule"}


def fit_report(fit: Fit, name: str = "estimate") -> Document:
    rows = _weight_rows(fit)
    return Document([Table(rows, "<><><")] * bool(rows), [*_remarks(fit), _conclusion(fit, name)])


def _weight_rows(fit: Fit) -> list[list[str]]:
    """For the named features, and the stock ones in use that have a safe weight above 0."""
    shown = [one for one in fit.features if one.is_named or _is_safe(one)]
    head = ["feature", "safe weight", "limited by", f"added to {fit.baseline}", "limited by"]
    return [head] * bool(shown) + [
        [one.name, *_cells(one.alone), *_cells(one.added)] for one in shown
    ]


def _is_safe(feature: FeatureReport) -> bool:
    return feature.is_used and bool(feature.alone and feature.alone.weight > 0)


def _cells(safe: SafeWeight | None) -> list[str]:
    if safe is None:
        return ["any", ""]
    return [_rounded_down(safe.weight), "/".join(safe.puzzle.start.rows)]


def _rounded_down(number: float) -> str:
    """To three figures or more, so that the number as printed is safe too."""
    if not 1e-12 < abs(number) < 1e12:
        return f"{number:z.0f}"
    digits = max(0, 2 - floor(log10(abs(number))))
    return f"{floor(round(number * 10**digits, 9)) / 10**digits:.15g}"


def _remarks(fit: Fit) -> Iterator[str]:
    if idle := [one.name for one in fit.features if one.is_named and one.adds_nothing]:
        yield f"The ceiling is as high without these features: {', '.join(idle)}."
    unused = [one.name for one in fit.features if one.is_named and not one.is_used]
    if unused := [name for name in unused if name not in idle]:
        yield f"These features were not used: {', '.join(unused)}."
    if stock := [one for one in fit.features if not one.is_named]:
        used = sum(one.is_used for one in stock)
        yield f"It uses {used} of the {len(stock)} stock features, which --list shows."
    yield (
        f"Mean h is {fit.mean_h:.4g}, where {fit.baseline} has {fit.mean_baseline:.4g} "
        f"and the true distance {fit.mean_true:.4g}."
    )
    entries = f"{fit.ceiling_entries:,} {'entry' if fit.ceiling_entries == 1 else 'entries'}"
    yield f"The ceiling of these features is a mean of {fit.ceiling:.4g}, in a table of {entries}."
    for saving in fit.savings:
        before, after = saving
        change = f"{saving.share:.1%} fewer" if saving.share >= 0 else f"{-saving.share:.1%} more"
        yield (
            f"From {after.puzzle.name or to_text(after.puzzle)}, A* expands {after.expanded:,} "
            f"positions: {change} than the {before.expanded:,} of {fit.baseline}."
        ) + f" That includes {count(after.reopened or 0, 'reopening')}." * bool(after.reopened)
    yield from assumptions(fit.assumed)
    yield from (f"Not run: {statement}." for statement in fit.left_out)


def _conclusion(fit: Fit, name: str) -> str:
    size = count(fit.size, NOUNS[fit.form]).replace("entrys", "entries")
    where = f"of the set {fit.on}" if fit.is_set else f"reachable from {fit.on}"
    return (
        f"Proven: {name}, with {size}, is admissible on the {count(fit.states, 'position')} "
        f"{where}, counted in {fit.metric}s."
    )


def overestimates_report(found: Overestimates) -> Document:
    if not found.count:
        return Document([], ["h is never too high, so there is no failure to explain."])
    rows = [[f"{one.h:g}", str(one.true), to_text(one.puzzle)] for one in found.worst]
    caption = f"The worst of the {count(found.count, 'overestimate')}:"
    tables = [Table([["h", "true", "board"], *rows], ">><", caption)] * bool(rows)
    if not found.rule:
        return Document(tables, ["No stock feature sets these boards apart from the others."])
    lines = *(f"{name} = {text}" for name, text in found.definitions.items()), f"if {found.rule}:"
    share = "all" if found.failing_in_rule == found.count else f"{found.failing_in_rule:,}"
    note = (
        f"That test finds {share} of the {found.count:,}. Of the "
        f"{count(found.positions_in_rule, 'solvable position')} that it finds, h is too high on "
        f"{floor(100 * found.failing_in_rule / found.positions_in_rule)}%."
    )
    return Document(tables, [note], "What they share:", lines)


def slack_report(found: Slack) -> Document:
    head = [*found.features, "positions", "mean h", "mean true", "mean slack", "least slack"]
    rows = [
        [
            *(f"{value:g}" for value in group.values),
            f"{group.positions:,}",
            *(f"{mean:z.1f}" for mean in (group.mean_h, group.mean_true, group.mean_slack)),
            _rounded_down(group.least_slack),
        ]
        for group in found.groups
    ]
    note = "Slack is the true distance less h. In each group, h may safely rise by the least slack."
    return Document([Table([head, *rows], ">" * len(head))], [note])
