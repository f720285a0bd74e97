"""One prequential run. The loop is Java's; it returns here often, for Ctrl-C and progress.

Nothing here needs pandas, so the command line can do without it.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from numbers import Integral
from typing import NamedTuple

from . import _jvm
from ._files import replacing
from ._jvm import Java
from .errors import InputError

_LARGEST_INT = 2**31 - 1

# Hears the rows done, and their share of the run (NaN if unknown).
Progress = Callable[[int, float], None]


class Protocol(NamedTuple):
    """How a run goes; ``evaluate`` documents the fields."""

    limit: int | None = None
    shuffle: int | None = None
    every: int | None = None
    window: int = 1000
    alpha: float = 0.995
    delay: int = 0
    labelled_fraction: float = 1.0
    seed: int | None = None

    def check(self) -> None:
        bounds: dict[str, tuple[float, float]] = {
            "limit": (1, _jvm.NO_LIMIT),
            "shuffle": (0, _jvm.NO_LIMIT),
            "every": (1, _LARGEST_INT),
            "window": (1, _LARGEST_INT),
            "alpha": (0, 1),
            "delay": (0, _LARGEST_INT),
            "labelled_fraction": (0, 1),
            "seed": (0, _LARGEST_INT),
        }
        for name, (least, most) in bounds.items():
            value = getattr(self, name)
            if value is None:
                continue
            if name not in ("alpha", "labelled_fraction") and not isinstance(value, Integral):
                raise InputError(f"{name} must be a whole number, not {value!r}")
            if not least <= value <= most:
                raise InputError(f"{name} must be from {least} to {most}, not {value}")

    def to_java(self) -> Java:
        return _jvm.java_class("arknn.eval.Protocol")(
            self.limit or _jvm.NO_LIMIT,
            self.every or 0,
            self.window,
            self.alpha,
            self.delay,
            self.labelled_fraction,
            1 if self.seed is None else self.seed,
        )


class Record(NamedTuple):
    """What a run measured, as plain Python values."""

    learner: str
    data: str
    columns: list[str]
    curve: list[list[float]]
    labels: list[str]
    per_label: list[list[float]]  # Support, precision, recall and F-measure.
    interrupted: bool

    @property
    def summary(self) -> dict[str, float]:
        """The curve's last point."""
        return dict(zip(self.columns, self.curve[-1], strict=True))


def command_of(learner: object) -> str:
    """A command as it is, or that of a learner object."""
    command = getattr(learner, "command", learner)
    if not isinstance(command, str):
        raise InputError(
            f'a learner is a command such as "ARkNN -k 5" or an object such as ARkNN(k=5), '
            f"not a {type(learner).__name__}"
        )
    return command


def new_model(learner: str | None, schema: Java, seed: int | None = None) -> Java:
    """An untrained arknn.bridge.Model; by default ARkNN, or kNN for single-label data."""
    learner = learner or ("ARkNN" if schema.isMultiLabel() else "kNN")
    boxed_seed = None if seed is None else _jvm.java_class("java.lang.Integer")(seed)
    with _jvm.translating():
        return _jvm.java_class("arknn.bridge.Model").create(learner, schema, boxed_seed)


def buffered(stream: Java, limit: int | None) -> Java:
    """The stream's first rows as an arknn.eval.RowBuffer."""
    rows = _jvm.java_class("arknn.eval.RowBuffer")(stream.schema())
    pump = _jvm.java_class("arknn.eval.Pump")(stream, rows, limit or _jvm.NO_LIMIT)
    with _jvm.translating():
        while _jvm.advance(pump):
            pass
    return rows


def run(
    model: Java,
    stream: Java,
    protocol: Protocol,
    predictions: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Record:
    """Test then train the model on the stream. Ctrl-C ends the run and keeps what it has."""
    protocol.check()
    if protocol.shuffle is not None:
        stream = buffered(stream, protocol.limit).shuffled(protocol.shuffle)
    with _jvm.translating(), ExitStack() as stack:
        sink = None
        if predictions is not None:
            path = stack.enter_context(replacing(predictions))
            sink = _jvm.java_class("arknn.eval.PredictionFile")(str(path))
            stack.callback(sink.close)
        loop = model.start(stream, protocol.to_java(), sink)
        interrupted = False
        try:
            while _jvm.advance(loop):
                if progress:
                    progress(int(loop.rows()), float(loop.progress()))
        except KeyboardInterrupt:
            interrupted = True
        model.finish(loop)
        name = str(stream.schema().name())
        if not loop.rows() and not interrupted:
            raise InputError(f"{name}: there are no rows to evaluate")
    return Record(
        learner=str(model.command()),
        data=name,
        columns=[str(column) for column in loop.columns()],
        curve=[list(memoryview(point)) for point in loop.curve()],
        labels=[str(label) for label in model.outputs()],
        per_label=[list(memoryview(row)) for row in loop.perLabel()[: model.outputCount()]],
        interrupted=interrupted,
    )
