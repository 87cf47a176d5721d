"""A comparison of heuristics or of searches, as tables and a few sentences."""

from collections.abc import Iterator

from huarong.formats import to_text
from huarong.render.reports.audits import caveats, coverage, hunt_notes, yes_or_no
from huarong.render.reports.documents import Document, Table
from huarong.render.words import assumptions, count, duration
lazy from huarong.lab.compare import ComparedStart, Comparison, Entry
lazy from huarong.lab.compare_searches import SearchComparison
lazy from huarong.lab.runs import AStarRun

COLUMNS = "heuristic admissible consistent h(start) length expanded generated reopened f<length"
HEADINGS = [*COLUMNS.split(), "saving", "search", "build"]
ALIGN = "<<<>>>>>>>>>"
NO_FIGURE = {"gave_up": "?", "does_not_fit": "n/a"}  # by the status of a search
ORDER_HEADING = "Dominance (a > b: never below b, and above it somewhere):"


def heuristics_report(comparison: Comparison) -> Document:
    tables = [Table([HEADINGS, *map(_row, comparison.entries)], ALIGN)]
    if comparison.has_several_starts:
        caption = f"The verdicts, and A* from {start_name(comparison)} alone:"
        tables = [tables[0]._replace(caption=caption), _savings_table(comparison)]
    return Document(tables, list(notes(comparison)), ORDER_HEADING, tuple(order(comparison)))


def _row(entry: Entry) -> list[str]:
    audit, run = entry.audit, entry.run
    cells = [
        entry.name,
        _claim(audit.admissible, audit.overestimates),
        _claim(audit.consistent, audit.inconsistent_edges),
        *([] if run.h_start is None else [f"{run.h_start:g}"]),
    ]
    if run.status in NO_FIGURE:
        return cells + [NO_FIGURE[run.status]] * (len(HEADINGS) - len(cells))
    counts = run.length, run.expanded, run.generated, run.reopened, run.below_last_layer
    return [
        *cells,
        *["-" if number is None else f"{number:,}" for number in counts],
        _percent(run.saving),
        duration(run.seconds or 0),
        duration(run.build_seconds or 0),
    ]


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:z.1%}"


def _claim(holds: bool | None, violations: int | None) -> str:
    return f"no ({violations:,})" if violations else yes_or_no(holds)


def _savings_table(comparison: Comparison) -> Table:
    baseline, *others = comparison.entries
    rows = [["puzzle", "length", *[entry.name for entry in others], "remarks"]]
    for start in comparison.starts:
        length = start.optimal_length
        no_length = "-" if start.is_unsolvable else "?"
        savings = [_saving(start.runs[one.name], start.runs[baseline.name]) for one in others]
        remarks = "; ".join(_remarks(start))
        rows.append([start.name, no_length if length is None else f"{length:,}", *savings, remarks])
    rows.append(["mean", "", *[_percent(entry.mean_saving) for entry in others], ""])
    rows.append(["median", "", *[_percent(entry.median_saving) for entry in others], ""])
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    align = f"<>{'>' * len(others)}<"[: len(rows[0])]
    return Table(rows, align, f"The saving over {baseline.name} on each puzzle:", summary_rows=2)


def _saving(run: AStarRun, baseline: AStarRun) -> str:
    return NO_FIGURE.get(run.status) or NO_FIGURE.get(baseline.status) or _percent(run.saving)


def _remarks(start: ComparedStart) -> Iterator[str]:
    if start.left_out:
        yield f"left out: {start.left_out}"
    if start.audited is False:
        yield "outside the audit"
    for name, length, _ in _longer(start):
        yield f"{name} finds length {length:,}"


def _longer(start: ComparedStart) -> list[tuple[str, int, int]]:
    """Each heuristic that led to a longer solution, its length, and the shortest that is known."""
    lengths = {name: run.length for name, run in start.runs.items() if run.length}
    shortest = start.optimal_length or min(lengths.values(), default=0)
    return [(name, length, shortest) for name, length in lengths.items() if length > shortest]


def start_name(comparison: Comparison) -> str:
    """Of the first start."""
    if comparison.has_several_starts:
        return comparison.starts[0].name
    return comparison.puzzle.name or to_text(comparison.puzzle)


def notes(comparison: Comparison) -> Iterator[str]:
    first = comparison.entries[0]
    if first.audit.states:
        yield f"Verdicts cover the {coverage(first.audit)}."
        yield from hunt_notes(first.audit)
    yield from (_starts_notes if comparison.has_several_starts else _start_notes)(comparison)
    if any(entry.run.reopened for entry in comparison.entries):
        yield "Reopened counts repeated expansions of a position, which an inconsistent h causes."
    yield from caveats(*(entry.audit for entry in comparison.entries))
    if comparison.reason:
        yield f"Gave up on what is marked ?: {comparison.reason}."


def _start_notes(comparison: Comparison) -> Iterator[str]:
    [start], baseline = comparison.starts, comparison.entries[0].name
    yield f"A* starts from {start_name(comparison)}. Savings are in expansions, over {baseline}."
    if start.is_unsolvable:
        yield "That puzzle is proven unsolvable."
    for name, length, shortest in _longer(start):
        yield f"With {name}, A* finds {count(length, comparison.metric)}, not {shortest}."


def _starts_notes(comparison: Comparison) -> Iterator[str]:
    starts = comparison.starts
    counted = [start for start in starts if not start.left_out]
    yield f"Savings are in expansions. A puzzle's length is the optimum, in {comparison.metric}s."
    if len(counted) == len(starts):
        yield f"The mean and the median are over the {len(starts):,} puzzles."
    elif counted:
        yield f"The mean and the median are over {len(counted):,} of the {len(starts):,} puzzles."
    else:
        yield "There is no mean, since every puzzle is left out."
    if longer := sum(bool(_longer(start)) for start in counted):
        yield f"They include {count(longer, 'puzzle')} where a saving comes with a longer solution."
    if outside := sum(start.audited is False for start in starts):
        yield f"The verdicts say nothing of {count(outside, 'puzzle')} outside the audit."
    runs = (run for start in starts for run in start.runs.values())
    for reason in dict.fromkeys(run.reason for run in runs if run.status == "does_not_fit"):
        yield f"n/a: {reason}."
    said = comparison.entries[0].audit.assumed  # among the caveats
    yield from assumptions(phrase for phrase in assumed(comparison) if phrase not in said)


def assumed(comparison: Comparison) -> tuple[str, ...]:
    """What was assumed of the audit's puzzle, and of each of several starts."""
    starts = comparison.starts if comparison.has_several_starts else ()
    phrases = [comparison.entries[0].audit.assumed, *[start.puzzle.assumed for start in starts]]
    return tuple(dict.fromkeys(phrase for some in phrases for phrase in some))


def order(comparison: Comparison) -> list[str]:
    """The dominance order, strongest first, less the pairs that follow from others."""
    beats: dict[str, list[str]] = {entry.name: [] for entry in comparison.entries}
    for winner, loser in comparison.dominance:
        beats[winner].append(loser)
    lines = []
    for winner in sorted(beats, key=lambda name: -len(beats[name])):
        implied = {further for loser in beats[winner] for further in beats[loser]}
        if direct := [loser for loser in beats[winner] if loser not in implied]:
            lines.append(f"{winner} > {', '.join(direct)}")
    return lines + [f"{one} = {other}" for one, other in comparison.equals]


def searches_rows(comparison: SearchComparison) -> list[list[str]]:
    """As in the textbook: each search's nodes, and then each one's branching factor."""
    searches = comparison.searches
    body = []
    for depth in comparison.depths:
        row = [one for one in comparison.entries if one.depth == depth]
        means = [getattr(one, comparison.nodes) for one in row]
        factors = [one.branching(comparison.nodes) for one in row]
        body.append(
            [
                str(depth),
                f"{row[0].puzzles:,}",
                *["?" if mean is None else f"{mean:,.0f}" for mean in means],
                *[("?" if depth else "-") if b is None else f"{b:.2f}" for b in factors],
            ]
        )
    return [["d", "puzzles", *searches, *[f"b* {search}" for search in searches]], *body]


def searches_notes(comparison: SearchComparison) -> Iterator[str]:
    yield (
        f"Mean nodes {comparison.nodes} on puzzles whose optimal length is d {comparison.metric}s, "
        "and the effective branching factor b*."
    )
    if "bfs" in comparison.searches:
        yield "bfs is the textbook's: from the start alone, and testing each node as it is made."
    for search in comparison.searches:
        finished = [one for one in comparison.entries if one.search == search and one.length]
        found = sum((one.length or 0) * one.puzzles for one in finished)
        if found > (best := sum(one.depth * one.puzzles for one in finished)):
            yield f"The solutions of {search} are {found / best - 1:.1%} longer than the optimum."
    if comparison.unsolvable:
        yield f"Left out as proven unsolvable: {count(comparison.unsolvable, 'puzzle')}."
    yield from comparison.remarks
    if comparison.reason:
        yield f"Gave up on {comparison.reason}."


def searches_report(comparison: SearchComparison) -> Document:
    cells = searches_rows(comparison)
    return Document([Table(cells, ">" * len(cells[0]))], list(searches_notes(comparison)))
