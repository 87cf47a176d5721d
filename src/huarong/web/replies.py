"""Answers as JSON, and the one shape of every refusal."""

import json
from collections.abc import Mapping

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


async def refuse(request: Request, error: Exception) -> Response:
    match error:
        case InputError():
            return refusal(400, error.cause, error.line)
        case HTTPException():
            return refusal(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            first = error.errors()[0]
            if first["type"] == "json_invalid" or isinstance(error.body, bytes):
                return refusal(422, "the body must be JSON, sent as Content-Type: application/json")
            field = ".".join(map(str, first["loc"][1:])) or "the body"
            return refusal(422, f"{field}: {first['msg']}")
    if isinstance(error, MemoryError) or "can't start new thread" in str(error):
        return refusal(503, "the server is out of memory")
    return refusal(500, "internal error; this is a bug, and the server's terminal shows where")


HANDLERS = dict.fromkeys([InputError, HTTPException, RequestValidationError, Exception], refuse)
