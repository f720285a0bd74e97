"""The service's calls into Java."""

import json
import time
from collections.abc import Iterable

from .. import _bridge, _jvm
from .._jvm import Java
from .errors import Refusal
from .store import Lesson


def check_learner(learner: str, columns_json: str) -> None:
    with _jvm.translating():
        _bridge.event_handler().check(learner, json.loads(columns_json))


def new_model(learner: str, columns_json: str) -> Java:
    with _jvm.translating():
        return _bridge.event_handler().newModel(learner, json.loads(columns_json))


def replay(model: Java, lessons: Iterable[Lesson]) -> None:
    teach = _bridge.event_handler().replay
    with _jvm.translating():
        for lesson in lessons:
            teach(model, lesson.id, lesson.row, lesson.tags)


def entry(row_and_tags: tuple[bytes, bytes] | None) -> Java:
    return row_and_tags and _bridge.ledger_entry(*row_and_tags)


def mark(model: Java, last_lesson: int) -> None:
    model.setMetadata(json.dumps({"last_lesson": last_lesson}))


def marked_lesson(model: Java) -> int:
    return int(json.loads(str(model.metadata())).get("last_lesson", 0))


def alarms(model: Java) -> int:
    return int(model.alarms())


def notices(model: Java) -> list[str]:
    plan = model.plan()
    return [str(notice) for notice in plan.takeNotices()] if plan.mayHaveNotices() else []


def heap_bytes(model: Java) -> int:
    with _jvm.translating():
        return int(model.heapBytes())


def now_millis() -> int:
    return time.time_ns() // 1_000_000


class Handler:
    """Answers the bodies of requests, and keeps their rows in a ledger."""

    def __init__(self, ledger: object, wait_millis: int) -> None:
        requests = _bridge.requests(ledger, wait_millis)
        self._methods = {kind: getattr(requests, kind) for kind in ("predict", "learn", "batch")}
        self._refusal = _bridge.refusal_type()

    def answer(self, model: Java, kind: str, body: bytes) -> bytes:
        try:
            with _jvm.translating():
                return bytes(self._methods[kind](model, body))
        except self._refusal as refusal:
            raise Refusal(int(refusal.status()), str(refusal.getMessage())) from None
