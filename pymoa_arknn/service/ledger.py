"""The store as Java's event handling sees it: the rows of one model, by id."""

from collections.abc import Callable
from math import isnan

from .._jvm import Java
from . import _events
from .commits import Commits
from .residents import Tenant
from .settings import Settings
from .store import Store


class Ledger:
    """Implements arknn.bridge.events.Ledger for ``tenant``, which is set before each request.

    One object serves all the models, because a cycle between Java and Python is never collected.
    """

    tenant: Tenant

    def __init__(
        self, store: Store, commits: Commits, settings: Settings, drop: Callable[[Tenant], None]
    ) -> None:
        self._store = store
        self._commits = commits
        self._settings = settings
        self._drop = drop

    def model_number(self) -> int:
        """The store gets a model only once an event for it has been found good."""
        tenant = self.tenant
        if tenant.number is None:
            self.drop_on_failure()
            settings = self._settings
            tenant.number = self._store.add_model(
                tenant.name, settings.learner, settings.columns_json
            )
        return tenant.number

    def drop_on_failure(self) -> None:
        tenant = self.tenant
        self._commits.on_failure(lambda: self._drop(tenant))

    def waiting(self, id: Java, since: int) -> Java:
        number = self.tenant.number
        return number and _events.entry(self._store.waiting(number, str(id), int(since)))

    def learned(self, id: Java) -> Java:
        number = self.tenant.number
        return number and _events.entry(self._store.last_lesson(number, str(id)))

    def addWaiting(self, id: Java, row: Java, predicted: Java, now: int) -> None:
        self._store.add_waiting(
            self.model_number(), str(id), bytes(row), bytes(predicted), int(now)
        )

    def addLesson(self, id: Java, row: Java, tags: Java, score: float) -> None:
        number = self.model_number()
        self.tenant.last_lesson = self._store.add_lesson(number, str(id), bytes(row), bytes(tags))
        self.tenant.unsaved_lessons += 1
        if not isnan(score):
            self._store.add_score(number, float(score))

    def remove(self, id: Java) -> None:
        self._store.forget(self.model_number(), str(id))
