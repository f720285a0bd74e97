"""The HTTP routes."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from .._version import __version__
from . import shapes
from .errors import Refusal, response
from .guard import Guard
from .metrics import Metrics, Timing
from .tagger import Kind, Tagger

MOST_BODY_BYTES = 8 << 20
MOST_NAME_CHARACTERS = 128

_EVENT_ROUTES: tuple[tuple[Kind, type[BaseModel], type[BaseModel], str], ...] = (
    ("predict", shapes.Predict, shapes.Prediction, "Tag a row, and keep it under its id."),
    (
        "learn",
        shapes.Learn,
        shapes.Learned,
        "Learn a row's true tags, in place of any that its id had. 200 means they are on disk.",
    ),
    (
        "batch",
        shapes.Batch,
        shapes.Answers,
        "Carry out events in order. A bad one gets an error, and the others go on.",
    ),
)


class _DirectRoute(APIRoute):
    """Skips FastAPI's solving of parameters, which takes longer than a prediction."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            response: Response = await self.endpoint(request.path_params["name"], request)
            return response

        return handle


def application(tagger: Tagger, token: str | None) -> FastAPI:
    app = FastAPI(
        title="pymoa_arknn",
        version=__version__,
        lifespan=lambda _: tagger.running(),
        responses={status: {"model": shapes.Refused} for status in ("4XX", 503)},
        # FastAPI's pages load scripts from another site, and pages may not call this service.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    metrics = Metrics(tagger)
    app.add_middleware(Guard, token=token)
    app.add_middleware(Timing, metrics=metrics)

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return response(refusal)

    for kind, request, answer, meaning in _EVENT_ROUTES:
        app.router.add_api_route(
            f"/models/{{name}}/{kind}",
            partial(_answer, tagger, kind),
            methods=["POST"],
            name=kind,
            description=meaning,
            response_model=answer,
            openapi_extra=shapes.request_body(request),
            route_class_override=_DirectRoute,
        )

    @app.delete("/models/{name}/rows/{id:path}", status_code=204)
    async def forget(name: str, id: str) -> None:
        """Erase a row. The model then answers as one that never saw it."""
        await tagger.forget(name, id)

    @app.get("/models/{name}")
    async def model(name: str) -> shapes.ModelSummary:
        return shapes.ModelSummary(**tagger.record(name)._asdict())

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def prometheus() -> Response:
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    app.openapi()["components"]["schemas"] |= shapes.event_schemas()
    return app


async def _answer(tagger: Tagger, kind: Kind, name: str, request: Request) -> Response:
    if len(name) > MOST_NAME_CHARACTERS or not name.isprintable() or "\ufffd" in name:
        raise Refusal(422, f"a model's name is at most {MOST_NAME_CHARACTERS} printable characters")
    body = await _json_body(request)
    return Response(await tagger.answer(name, kind, body), media_type="application/json")


async def _json_body(request: Request) -> bytes:
    headers = dict(request.scope["headers"])
    # A page can post a form to any address without asking first, but it cannot post JSON.
    if headers.get(b"content-type", b"").split(b";")[0].strip().lower() != b"application/json":
        raise Refusal(415, "send the body with 'Content-Type: application/json'")
    size, pieces = int(headers.get(b"content-length", 0)), []
    try:
        if size <= MOST_BODY_BYTES:
            size = 0
            async for piece in request.stream():
                pieces.append(piece)
                if (size := size + len(piece)) > MOST_BODY_BYTES:
                    break
    except ClientDisconnect:
        raise Refusal(400, "the body ended early") from None
    if size > MOST_BODY_BYTES:
        raise Refusal(413, f"a body may have at most {MOST_BODY_BYTES >> 20} MiB")
    return b"".join(pieces)
