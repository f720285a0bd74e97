"""The Java classes that read data and serve models, as Python calls them.

Each protocol declares the static methods of one class in ``arknn.bridge``, or its constructor as
``__call__``. An object that is only handed back to Java has the type ``Java``.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, Protocol, cast

from . import _jvm
from ._jvm import Java


class Batch(Protocol):
    def addNumbers(self, count: int, values: Java) -> None: ...
    def addSparse(self, count: int, starts: Java, columns: Java, values: Java) -> None: ...
    def addVectors(self, length: int, values: Java) -> None: ...
    def addValues(self, json: str) -> None: ...
    def addWeights(self, weights: Java) -> None: ...


class _BatchClass(Protocol):
    def __call__(self, header: Java, rows: int, first_row: int) -> Batch: ...
    def header(
        self, source: str, unnamed: int, columns: str, first_target: int, kind: str | None
    ) -> Java: ...
    def records(self, source: str) -> Java: ...
    def ofRecords(self, records: Java, rows: str, labels: str | None, first_row: int) -> Batch: ...


class _CsvBatchClass(Protocol):
    def __call__(self, layout: Java, rows: int, starts: Java, text: Java, line: Java) -> Batch: ...
    def Layout(
        self, header: Java, kept: Sequence[int], separator: str, keeps_empty: bool, file: str | None
    ) -> Java: ...


class Reading(Protocol):
    def plan(self) -> Java: ...
    def arff(self, input: Java) -> Java: ...
    def jsonLines(self, input: Java) -> Java: ...
    def libsvm(self, input: Java) -> Java: ...
    def moa(self, command: str) -> Java: ...
    def rows(self, table: Java) -> Java: ...
    def firstPass(self, table: Java, again: Java, patient: bool, limit: int) -> Java: ...


class _ReadingClass(Protocol):
    def __call__(
        self, model: Java, spec: str | None, labelled: bool, carry: Sequence[str] | None, text: bool
    ) -> Reading: ...
    def choose(self, plan: Java, kinds: str) -> None: ...
    def file(self, name: str) -> Java: ...
    def pipe(self, name: str, source: Java) -> Java: ...
    def declare(self, model: Java, header: Java) -> None: ...


class Answers(Protocol):
    def counts(self) -> Java: ...
    def labels(self) -> Java: ...
    def scores(self) -> Java: ...
    def clear(self) -> None: ...


class _AnsweringClass(Protocol):
    def __call__(self, model: Java, rows: Java, out: Answers, lag: int, threads: int) -> Java: ...
    def rowsOf(self, model: Java, table: Java, out: Answers) -> Java: ...


class Training(Protocol):
    def declare(self, classes: str) -> None: ...
    def identify(self, ids: str) -> None: ...
    def letLearnerOrder(self) -> None: ...
    def abandon(self) -> int: ...


class OneRow(Protocol):
    def setBuffer(self, shared: Java) -> None: ...
    def setKeys(self, joined: str | None, has_numbers: bool, count: int) -> None: ...
    def setLabelKeys(self, joined: str | None, count: int, kind: str) -> None: ...
    def answer(self, values: str | None, out: Answers, lag: int) -> int: ...
    def features(self, values: str | None) -> Java: ...
    def learn(
        self, values: str | None, labels: str | None, weight: float, id: str | None, lag: int
    ) -> int: ...


class _ToolsClass(Protocol):
    def pump(self, rows: Java, consumer: Java, limit: int) -> Java: ...
    def job(self, first_pass: Java) -> Java: ...
    def summary(self, plan: Java, schema: Java) -> Java: ...
    def contents(self, plan: Java, first_pass: Java) -> Java: ...
    def arffWriter(self, schema: Java) -> Java: ...
    def kinds(self, plan: Java) -> Java: ...
    def json(self, value: Java) -> Java: ...
    def exemplars(self, neighbours: Java) -> Java: ...
    def stored(self, model: Java, exemplars: Java) -> Java: ...


class Cells(Protocol):
    def add(self, block: bytes) -> None: ...
    def replay(self) -> Java: ...
    def labelsets(self) -> str: ...


class _CellsClass(Protocol):
    def __call__(self) -> Cells: ...
    def blocksOf(self, stream: Java, limit: int) -> Java: ...
    def warmUp(self) -> None: ...
    def crashBehind(self, refusal: Java) -> Java: ...


class _RunsClass(Protocol):
    def protocol(
        self,
        limit: int,
        unscored: int,
        every: int,
        window: int,
        alpha: float,
        delay: Java,
        labelled_fraction: float,
        seed: int,
    ) -> Java: ...
    def delayInRows(self, least: int, most: int) -> Java: ...
    def delayInTime(
        self, schema: Java, time: str, least: float, most: float, in_seconds: bool
    ) -> Java: ...
    def delayUntil(self, schema: Java, time: str, arrival: str) -> Java: ...
    def buffer(self, stream: Java, limit: int) -> Java: ...
    def drifted(self, stream: Java, limit: int, commands: str, variant: int) -> Java: ...
    def spliced(self, sources: Sequence[Java], options: str) -> Java: ...
    def withChanges(self, stream: Java, rows: Sequence[int]) -> Java: ...
    def predictionFile(self, path: str) -> Java: ...
    def start(
        self, entrant: Java, untrained: bool, stream: Java, protocol: Java, sink: Java
    ) -> Java: ...
    def heapBytes(self, thing: Java) -> int: ...


class _BlockStepsClass(Protocol):
    def steps(self, block: Java) -> Sequence[Java]: ...
    def classes(self, block: Java) -> Java: ...
    def labels(self, block: Java) -> Java: ...
    def weights(self, block: Java) -> Java: ...
    def predictClasses(self, block: Java, classes: Any) -> None: ...
    def predictLabels(self, block: Java, labels: Any) -> None: ...
    def score(self, block: Java, labels: Any, scores: Any) -> None: ...


class BlockFeatures(Protocol):
    def read(self, block: Java) -> int: ...
    def names(self, start: int) -> Sequence[Java]: ...
    def nominal(self, start: int) -> Sequence[int]: ...
    def categories(self, column: int) -> Sequence[Java]: ...
    def reaches(self) -> Java: ...
    def cells(self, block: Java, carried: int) -> Sequence[Java]: ...
    def dense(self) -> Java: ...
    def sparse(self) -> Sequence[Java]: ...


class _BlockFeaturesClass(Protocol):
    def plain(self, schema: Java) -> BlockFeatures: ...
    def besideText(self, schema: Java) -> BlockFeatures: ...
    def matrix(self, schema: Java, fills_gaps: bool) -> BlockFeatures: ...


class _ModelFileClass(Protocol):
    def save(self, model: Java) -> Java: ...
    def write(self, model: Java, file: Java) -> None: ...
    def read(self, file: Java, name: str) -> Java: ...


class _PickleClass(Protocol):
    def dump(self, model: Java) -> Java: ...
    def load(self, data: bytes) -> Java: ...


class _CatalogClass(Protocol):
    def entries(self) -> Sequence[Java]: ...
    def create(self, command: str) -> Java: ...


class MoaTask(Protocol):
    def waitFor(self, millis: int) -> bool: ...
    def cancel(self) -> None: ...
    def result(self) -> Java: ...
    def table(self) -> Java: ...


class _EventHandlerClass(Protocol):
    def check(self, learner: str, columns: Mapping[str, str]) -> None: ...
    def newModel(self, learner: str, columns: Mapping[str, str]) -> Java: ...
    def replay(self, model: Java, id: str, row: bytes, tags: bytes) -> None: ...


class Requests(Protocol):
    def predict(self, model: Java, body: bytes) -> Java: ...
    def learn(self, model: Java, body: bytes) -> Java: ...
    def batch(self, model: Java, body: bytes) -> Java: ...


def _class(name: str) -> Java:
    return _jvm.java_class(f"arknn.bridge.{name}")


def cells() -> _CellsClass:
    return cast(_CellsClass, _class("Cells"))


def batch() -> _BatchClass:
    return cast(_BatchClass, _class("Batch"))


def csv_batch() -> _CsvBatchClass:
    return cast(_CsvBatchClass, _class("CsvBatch"))


def reading() -> _ReadingClass:
    return cast(_ReadingClass, _class("Reading"))


def answering() -> _AnsweringClass:
    return cast(_AnsweringClass, _class("Answering"))


def tools() -> _ToolsClass:
    return cast(_ToolsClass, _class("Tools"))


def runs() -> _RunsClass:
    return cast(_RunsClass, _class("Runs"))


def block_steps() -> _BlockStepsClass:
    return cast(_BlockStepsClass, _class("BlockSteps"))


def block_features() -> _BlockFeaturesClass:
    return cast(_BlockFeaturesClass, _class("BlockFeatures"))


def model_file() -> _ModelFileClass:
    return cast(_ModelFileClass, _class("ModelFile"))


def pickle() -> _PickleClass:
    return cast(_PickleClass, _class("Pickle"))


def catalog() -> _CatalogClass:
    return cast(_CatalogClass, _class("Catalog"))


def event_handler() -> _EventHandlerClass:
    return cast(_EventHandlerClass, _class("events.EventHandler"))


def requests(ledger: object, wait_millis: int) -> Requests:
    proxy = _jvm.proxy("arknn.bridge.events.Ledger", ledger)
    return cast(Requests, _class("events.Requests")(proxy, wait_millis))


def ledger_entry(row: bytes, tags: bytes) -> Java:
    return _class("events.Ledger$Entry")(row, tags)


def refusal_type() -> Java:
    return _class("events.Refusal")


def heap_limit() -> int:
    return int(_class("Threads").heapLimit())


def moa_task(command: str) -> MoaTask:
    return cast(MoaTask, _class("MoaTask")(command))


def open_file(file: object) -> Java:
    return _jvm.proxy("arknn.bridge.ModelFile$OpenFile", file)


def capymoa_learner(classifier: Java, header: Java) -> Java:
    return _class("CapyMoaLearner")(classifier, header)


def python_entrant(entrant: object) -> Java:
    return _jvm.proxy("arknn.bridge.PythonEntrant", entrant)


def new_model(command: str | None, seed: int | None = None, schema: Java = None) -> Java:
    """An untrained arknn.bridge.Model. A schema is needed only for rows that are replayed."""
    boxed = None if seed is None else _jvm.java_class("java.lang.Integer")(seed)
    with _jvm.translating():
        return _class("Model").create(command, *([] if schema is None else [schema]), boxed)


def answers(form: str, top: int = 0, threshold: float = float("nan")) -> Answers:
    return cast(Answers, _class("Answers")(form, top, threshold))


def training(model: Java, tables: Callable[[], Java], out: Answers | None, lag: int) -> Training:
    return cast(Training, _class("Training")(model, supplier(tables), out, lag))


def one_row(model: Java) -> OneRow:
    return cast(OneRow, _class("OneRow")(model))


def row_arrays(schema: Java) -> Java:
    return _class("RowArrays")(schema)


def table(
    name: str, first: Batch, rest: Callable[[], Batch | None], size: int | Callable[[], float]
) -> Java:
    """A table of batches. ``size`` is its rows, 0 if unknown, or tells the share that is read."""
    source = SimpleNamespace(next=rest, progress=size if callable(size) else None)
    proxy = _jvm.proxy("arknn.bridge.Batches$Source", source)
    return _class("Batches")(name, first, proxy, -1 if callable(size) else size)


def byte_source(read: Callable[[int], bytes]) -> Java:
    return _jvm.proxy("arknn.bridge.CallbackInput$Source", SimpleNamespace(read=read))


def supplier(get: Callable[[], Java]) -> Java:
    return _jvm.proxy("java.util.function.Supplier", SimpleNamespace(get=get))


def row_locator(line_of: Callable[[int], int]) -> Java:
    return _jvm.proxy("java.util.function.LongUnaryOperator", SimpleNamespace(applyAsLong=line_of))


def parsed(utf8: Java) -> Any:
    """The value of some JSON that Java has written."""
    return json.loads(bytes(memoryview(utf8)))
