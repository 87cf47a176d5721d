"""The routes, and what a server keeps between requests. Each route calls the library."""

import json
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from random import Random
from typing import Any

from cachetools import LRUCache
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from huarong.formats import FORMATS, WRITTEN, to_text
from huarong.heuristics.specification import UsersFile
from huarong.lab.audit import audit
from huarong.lab.report import Audit
from huarong.puzzle import InputError
from huarong.render.glossary import HEURISTICS, TERMS
from huarong.search.result import Result
from huarong.search.solver import solve
from huarong.web import browsing, lab, requests, responses, studies
from huarong.web.hints import Hints, Mode
from huarong.web.limits import ServerLimits
from huarong.web.play import converted, position_after, review
from huarong.web.served_heuristic import ServedHeuristic
from huarong.web.workers import Poll, Workers

LIGHT_WORKERS = 2
"""Threads for drawing and converting, which go on while the searches take all of theirs."""


class Service:
    def __init__(
        self, limits: ServerLimits, yours: UsersFile | None = None, busy_port: int | None = None
    ) -> None:
        self.limits, self.busy_port = limits, busy_port
        self.yours = ServedHeuristic(yours, limits.seconds) if yours else None
        self.hints = Hints(limits)
        self.estimates = lab.Estimates(limits)
        self.searches = Workers(limits.searches, limits.wait_seconds, limits.short_seconds)
        self.light_jobs = Workers(LIGHT_WORKERS, limits.seconds)
        self.results = LRUCache[Hashable, dict[str, object]](limits.cached_spaces)
        """Finished tables and plots, by request. Only the event loop uses it, so it has no lock."""


def reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Returning a response spares FastAPI's walk over the data; the tests check the schema."""
    return Response(json.dumps(data, separators=(",", ":")), status, headers, "application/json")


def error_reply(
    status: int, cause: str, line: int | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    return reply({"error": cause, "line": line}, status, headers)


async def handle_error(request: Request, error: Exception) -> Response:
    match error:
        case InputError():
            return error_reply(400, error.cause, error.line)
        case HTTPException():
            return error_reply(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            first = error.errors()[0]
            if first["type"] == "json_invalid" or isinstance(error.body, bytes):
                return error_reply(
                    422, "the body must be JSON, sent as Content-Type: application/json"
                )
            field = ".".join(map(str, first["loc"][1:])) or "the body"
            return error_reply(422, f"{field}: {first['msg']}")
    if isinstance(error, MemoryError) or "can't start new thread" in str(error):
        return error_reply(503, "the server is out of memory")
    return error_reply(500, "internal error; this is a bug, and the server's terminal shows where")


HANDLERS = dict.fromkeys(
    [InputError, HTTPException, RequestValidationError, Exception], handle_error
)


ERRORS = {
    400: "The puzzle, a move or a heuristic cannot be used.",
    403: "The request names another host, or comes from another site.",
    413: "The body is too large.",
    422: "The body does not fit the schema.",
    429: "The server is busy.",
    503: "The server is stopping, or out of memory.",
}
_responses: dict[int | str, dict[str, Any]] = {
    status: {"model": responses.ErrorResponse, "description": cause}
    for status, cause in ERRORS.items()
}
router = APIRouter(prefix="/api", responses=_responses)


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _search(
    request: Request,
    body: requests.RequestBody,
    work: Callable[[Poll], dict[str, object]],
    is_cached: bool = False,
    is_long: bool = False,
    version: str = "",
) -> dict[str, object]:
    """Equal requests share one search."""
    service, key = _service(request), (request.url.path, repr(body), version)
    if cached := service.results.get(key):
        return cached
    result = await service.searches.run(request, work, key, is_long)
    if is_cached and result["status"] != "gave_up":
        service.results[key] = result
    return result


async def _within_limits(
    request: Request,
    body: requests.RequestBody,
    call: Callable[..., Result | Audit],
    seconds: float | None = None,
) -> Response:
    """Reply with the JSON of a library call, which is given its limits."""
    limits = _service(request).limits
    timeout = min(seconds or limits.seconds, limits.seconds)

    def work(poll: Poll) -> dict[str, object]:
        return call(timeout=timeout, max_memory=limits.memory, progress=poll).to_json()

    return reply(await _search(request, body, work))


async def _in_the_lab(
    request: Request,
    body: requests.RequestBody,
    work: Callable[..., dict[str, object]],
    heuristics: list[str],
    is_cached: bool = True,
) -> Response:
    """Reply with `work(yours, poll)`, from a process of its own if it runs the user's code."""
    if requests.YOURS not in heuristics:
        return reply(await _search(request, body, partial(work, "zero"), is_cached))
    if (yours := _service(request).yours) is None:
        raise InputError("this server has no heuristic of yours; run `huarong serve FILE.py:NAME`")
    apart = partial(yours.run, work)
    return reply(await _search(request, body, apart, is_cached, version=yours.version()))


@router.get("/health", response_model=responses.Health)
async def health(request: Request) -> Response:
    """What the server is doing."""
    service = _service(request)
    searching = {"searches": service.searches.busy, "clients": service.searches.clients}
    return reply({"status": "ok", **searching, "cached_spaces": len(service.hints)})


@router.get("/catalogue", response_model=responses.Catalogue)
def list_catalogue(request: Request) -> Response:
    """The named puzzles, the formats that can be written and read, and the Lab's words."""
    service = _service(request)
    menu = {"first": browsing.FIRST, "families": list(browsing.FAMILIES)}
    menu |= {"formats": list(WRITTEN), "read": list(FORMATS)}
    glossary, yours = TERMS | HEURISTICS, service.yours and service.yours.name
    if yours:
        glossary[requests.YOURS] = f"Your own {yours}. Save the file, and the page will follow."
    about = {"glossary": glossary, "yours": yours, "busy_port": service.busy_port}
    return reply({"puzzles": browsing.entries(), **menu, **about})


@router.get("/version", response_model=responses.HeuristicVersion)
def version_of_yours(request: Request) -> Response:
    """Whether the file of the server's own heuristic has changed."""
    yours = _service(request).yours
    return reply({"version": yours and yours.version()})


@router.post("/lengths", response_model=responses.LengthsResponse)
async def measure_catalogue(body: requests.LengthsRequest, request: Request) -> Response:
    """The optimal length of each named puzzle; for a large puzzle, a lower bound."""
    work = partial(browsing.lengths, body.metric, _service(request).limits)
    return reply(await _search(request, body, work, is_cached=True))


@router.post("/shuffle", response_model=responses.ShuffleResponse)
def shuffle_tiles(body: requests.ShuffleRequest) -> Response:
    """A solvable tile puzzle of this size, drawn uniformly at random."""
    puzzle = browsing.shuffled(body.height, body.width, Random(body.seed))
    return reply({"puzzle": to_text(puzzle)})


@router.post("/solve", response_model=responses.SolveResponse)
async def solve_puzzle(body: requests.SolveRequest, request: Request) -> Response:
    """Solve a puzzle, prove it unsolvable, or give up at a limit."""
    how = body.model_dump(include={"metric", "algo", "heuristic"})
    call = partial(solve, body.read(), **how)
    return await _within_limits(request, body, call, body.timeout)


@router.post("/hint", response_model=responses.HintResponse)
async def give_hint(body: requests.HintRequest, request: Request) -> Response:
    """The true distance to the goal and a best move; or else bounds, and the best move known."""
    hints, puzzle = _service(request).hints, body.read()
    metric = puzzle.metric(body.metric)
    mode: Mode = "quick" if body.quick else "first" if body.first else "thorough"
    if hint := hints.known(puzzle, metric, mode):
        data = hint.to_json(metric)
    else:
        data = await _search(
            request,
            body,
            lambda poll: hints.find(puzzle, metric, mode, poll).to_json(metric),
            is_long=mode == "thorough" and hints.is_hard(puzzle, metric),
        )
    return reply({**data, "assumed": puzzle.assumed})


@router.post("/solution", response_model=responses.SolutionResponse)
async def list_solution(body: requests.MetricRequest, request: Request) -> Response:
    """A hint, with the moves that follow it, and each of them in words."""
    puzzle = body.read()
    work = partial(_service(request).hints.solution, puzzle, puzzle.metric(body.metric))
    return reply({**await _search(request, body, work), "assumed": puzzle.assumed})


@router.post("/play", response_model=responses.PlayResponse)
async def play_moves(body: requests.PlayRequest, request: Request) -> Response:
    """The position after these moves: its picture, and where each piece can go."""
    position = await _service(request).light_jobs.run(
        request, lambda poll: position_after(body.read(), body.moves, poll)
    )
    return reply(position)


@router.post("/draft", response_model=responses.DraftResponse)
async def review_draft(body: requests.Draft, request: Request) -> Response:
    """Draw a puzzle that may be unfinished, and give its text if it is valid."""
    return reply(await _service(request).light_jobs.run(request, lambda _: review(body)))


@router.post("/convert", response_model=responses.ConvertResponse)
async def convert(body: requests.ConvertRequest, request: Request) -> Response:
    """The puzzle in another format."""
    jobs = _service(request).light_jobs
    return reply(await jobs.run(request, lambda _: converted(body.read(), body.to)))


@router.post("/heuristics", response_model=responses.EstimateResponse)
async def estimate(body: requests.EstimateRequest, request: Request) -> Response:
    """The value of each built-in heuristic that applies to the puzzle, at its start."""
    puzzle = body.read()
    metric = puzzle.metric(body.metric)
    work = partial(_service(request).estimates.at, puzzle, metric, body.quick)
    return reply({**await _search(request, body, work), "assumed": puzzle.assumed})


@router.post("/yours", response_model=responses.YoursResponse)
async def estimate_by_yours(body: requests.MetricRequest, request: Request) -> Response:
    """The value of the server's own heuristic at the puzzle's start."""
    return await _in_the_lab(request, body, partial(lab.value, body), [requests.YOURS], False)


@router.post("/audit", response_model=responses.AuditResponse)
async def audit_heuristic(body: requests.AuditRequest, request: Request) -> Response:
    """Prove or refute a built-in heuristic on a set or a puzzle; in a huge space, only refute."""
    how = body.model_dump(include={"metric", "baseline"})
    call = partial(audit, body.heuristic, on=body.scope(), **how)
    return await _within_limits(request, body, call)


@router.post("/compare", response_model=responses.CompareResponse)
async def compare_heuristics(body: requests.CompareRequest, request: Request) -> Response:
    """Heuristics' verdicts and search effort, side by side."""
    work = partial(studies.comparison, body, _service(request).limits)
    return await _in_the_lab(request, body, work, body.heuristics)


@router.post("/slack", response_model=responses.SlackResponse)
async def measure_slack(body: requests.SlackRequest, request: Request) -> Response:
    """How far h is below the true distance, in each group of positions."""
    work = partial(studies.slack_table, body, _service(request).limits)
    return await _in_the_lab(request, body, work, [body.heuristic])


@router.post("/fit", response_model=responses.FitResponse)
async def fit_rules(body: requests.FitRequest, request: Request) -> Response:
    """Twenty rules on a heuristic and the stock features, which are proven admissible."""
    work = partial(studies.fitted_rules, body, _service(request).limits)
    return await _in_the_lab(request, body, work, [body.heuristic])


@router.post("/trace", response_model=responses.TraceResponse)
async def trace_search(body: requests.TraceRequest, request: Request) -> Response:
    """A hundred of A*'s expansions, in order, after the first `skip`."""
    work = partial(lab.trace, body, _service(request).limits)
    return await _in_the_lab(request, body, work, [body.heuristic], is_cached=False)


@router.post("/effort", response_model=responses.EffortResponse)
async def count_effort(body: requests.EffortRequest, request: Request) -> Response:
    """How many positions A* expands at each value of f, rounded down."""
    work = partial(lab.effort, body, _service(request).limits)
    return await _in_the_lab(request, body, work, [body.heuristic])
