"""For the Lab tab: the work on a whole space. `yours` is what that name stands for."""

from collections.abc import Callable

from huarong.heuristics.specification import HeuristicLike
from huarong.lab.compare import compare
from huarong.lab.diagnosis import slack
from huarong.lab.experiment import LabOptions
from huarong.lab.fitting.dataset import ALL_STOCK
from huarong.lab.fitting.fit import USUAL_RULES, fit
from huarong.lab.fitting.stock import StockFeatures
from huarong.puzzle import choose
from huarong.render.reports.documents import Document
from huarong.render.reports.fits import fit_report, slack_report
from huarong.runtime.limits import GaveUp
from huarong.space.reach import reason_for
from huarong.space.sets import scope_of
from huarong.web.limits import ServerLimits
from huarong.web.requests import CompareRequest, FitRequest, LabRequest, SlackRequest, meant
from huarong.web.workers import Poll

type Answer = dict[str, object]


def comparison(
    body: CompareRequest, limits: ServerLimits, yours: HeuristicLike, poll: Poll
) -> Answer:
    heuristics = {name: meant(name, yours) for name in body.heuristics}
    options = _options(body, limits, poll)
    return compare(heuristics, body.scope(), start=body.read_start(), **options).to_json()


def slack_table(
    body: SlackRequest, limits: ServerLimits, yours: HeuristicLike, poll: Poll
) -> Answer:
    on, heuristic = body.scope(), meant(body.heuristic, yours)
    features = list(StockFeatures(scope_of(on).puzzles).features)
    # The library would take any other text as a file to run.
    by = choose("feature", body.by, features) if body.by else heuristic

    def study() -> Answer:
        return _in_json(slack_report(slack(heuristic, by, on, **_options(body, limits, poll))))

    return {"features": features} | _unless_it_gives_up(study)


def fitted_rules(
    body: FitRequest, limits: ServerLimits, yours: HeuristicLike, poll: Poll
) -> Answer:
    features, options = [meant(body.heuristic, yours), ALL_STOCK], _options(body, limits, poll)

    def study() -> Answer:
        found = fit(features, body.scope(), rules=USUAL_RULES, start=body.read_start(), **options)
        return _in_json(fit_report(found)) | {"source": found.source()}

    return {"source": ""} | _unless_it_gives_up(study)


def _options(body: LabRequest, limits: ServerLimits, poll: Poll) -> LabOptions:
    seconds, memory = limits.seconds, limits.memory
    return {"metric": body.metric, "timeout": seconds, "max_memory": memory, "progress": poll}


def _in_json(report: Document) -> Answer:
    rows = [row for table in report.tables for row in table.rows]
    return {"status": "done", "reason": None, "rows": rows, "notes": report.notes}


def _unless_it_gives_up(study: Callable[[], Answer]) -> Answer:
    try:
        return study()
    except (GaveUp, MemoryError) as limit:
        return {"status": "gave_up", "reason": reason_for(limit), "rows": [], "notes": []}
