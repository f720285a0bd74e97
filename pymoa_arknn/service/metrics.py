"""The service's figures for Prometheus."""

import time
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .tagger import Tagger

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30)
_FOR_EACH_MODEL = (
    ("rows_learned", GaugeMetricFamily, "Distinct ids that a model has learned."),
    ("rows_corrected", CounterMetricFamily, "Predicted rows whose true tags have arrived."),
    ("accuracy", GaugeMetricFamily, "Running Jaccard accuracy of the answers to those rows."),
    ("alarms", CounterMetricFamily, "Times that a model has noticed drift."),
)


class Metrics:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self.requests = Histogram(
            "arknn_request_seconds",
            "Time to answer a request.",
            ("route", "status"),
            buckets=_SECONDS,
            registry=self._registry,
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        records, residents = self._tagger.store.models(), self._tagger.residents
        yield GaugeMetricFamily("arknn_models", "Models in the store.", len(records))
        yield GaugeMetricFamily("arknn_models_in_memory", "Models in the heap.", len(residents))
        yield GaugeMetricFamily("arknn_model_bytes", "Their estimated size.", residents.bytes)
        for field, kind, meaning in _FOR_EACH_MODEL:
            family = kind(f"arknn_{field}", meaning, labels=["model"])
            for record in records:
                if (value := getattr(record, field)) is not None:
                    family.add_metric([record.name], value)
            yield family


class Timing:
    """ASGI middleware that times each request."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._series = cache(metrics.requests.labels)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.perf_counter()

        async def timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = scope["route"].name if "route" in scope else scope.get("event", "none")
                self._series(route, message["status"]).observe(time.perf_counter() - start)
            await send(message)

        await self._app(scope, receive, timed)
