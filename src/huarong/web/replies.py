"""Answers as JSON, and the one shape of every refusal."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from huarong.puzzle import InputError


def reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Returning a response spares FastAPI's walk over the data; the tests check the schema."""
    return Response(json.dumps(data, separators=(",", ":")), status, headers, "application/json")


def refusal(
    status: int, cause: str, line: int | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    return reply({"error": cause, "line": line}, status, headers)


async def _bad_input(request: Request, error: InputError) -> Response:
    return refusal(400, error.cause, error.line)


async def _bad_body(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid" or isinstance(error.body, bytes):
        return refusal(422, "the body must be JSON, sent as Content-Type: application/json")
    field = ".".join(map(str, first["loc"][1:])) or "the body"
    return refusal(422, f"{field}: {first['msg']}")


async def _refused(request: Request, error: HTTPException) -> Response:
    return refusal(error.status_code, error.detail, headers=error.headers)


async def _crashed(request: Request, error: Exception) -> Response:
    return refusal(500, "internal error; this is a bug, and the server's terminal shows where")


HANDLERS: dict[Any, Any] = {
    InputError: _bad_input,
    RequestValidationError: _bad_body,
    HTTPException: _refused,
    Exception: _crashed,
}
