"""The HTTP API, and the layers that a request passes through."""

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel
from starlette.types import ASGIApp

from .._version import __version__
from . import shapes
from .errors import Refusal, response
from .event_routes import EventRoutes
from .guard import Guard
from .metrics import Metrics, Timing
from .tagger import Kind, Tagger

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


def application(tagger: Tagger, token: str | None) -> ASGIApp:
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

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return response(refusal)

    for kind, request, answer, meaning in _EVENT_ROUTES:
        app.router.add_api_route(
            f"/models/{{name}}/{kind}",
            _described_only,
            methods=["POST"],
            name=kind,
            description=meaning,
            response_model=answer,
            openapi_extra=shapes.request_body(request),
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
    return Timing(Guard(EventRoutes(app, tagger), token), metrics)


def _described_only(name: str) -> None:
    raise AssertionError("EventRoutes answers before FastAPI does")
