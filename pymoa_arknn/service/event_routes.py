"""The routes that carry events. They are answered before FastAPI's own stack, which takes longer
than a prediction; FastAPI only describes them."""

import re
from typing import cast

from starlette.types import ASGIApp, Receive, Scope, Send

from .errors import Refusal, response
from .tagger import Kind, Tagger

MOST_BODY_BYTES = 8 << 20
MOST_NAME_CHARACTERS = 128

_PATH = re.compile(r"/models/([^/]+)/(predict|learn|batch)")


class EventRoutes:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, tagger: Tagger) -> None:
        self._app = app
        self._tagger = tagger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not found:
            return await self._app(scope, receive, send)
        kind = scope["event"] = cast(Kind, found[2])
        try:
            name, body = _checked_name(found[1]), await _json_body(scope, receive)
            answer = await self._tagger.answer(name, kind, body)
        except Refusal as refusal:
            return await response(refusal)(scope, receive, send)
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(answer))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": answer})


def _checked_name(name: str) -> str:
    # Bytes that are not UTF-8 arrive as U+FFFD, so different names would become one.
    if len(name) > MOST_NAME_CHARACTERS or not name.isprintable() or "\ufffd" in name:
        raise Refusal(422, f"a model's name is at most {MOST_NAME_CHARACTERS} printable characters")
    return name


async def _json_body(scope: Scope, receive: Receive) -> bytes:
    headers = dict(scope["headers"])
    # A page can post a form to any address without asking first, but it cannot post JSON.
    if headers.get(b"content-type", b"").split(b";")[0].strip().lower() != b"application/json":
        raise Refusal(415, "send the body with 'Content-Type: application/json'")
    declared, body = int(headers.get(b"content-length", 0)), bytearray()
    while declared <= MOST_BODY_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal(400, "the body ended early")
        body += message.get("body", b"")
        if len(body) > MOST_BODY_BYTES:
            break
        if not message.get("more_body"):
            return bytes(body)
    raise Refusal(413, f"a body may have at most {MOST_BODY_BYTES >> 20} MiB")
