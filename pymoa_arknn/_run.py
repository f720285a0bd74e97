"""One prequential run. The loop is Java's; it returns here often, for Ctrl-C and progress.

Nothing here needs pandas, so the command line can do without it.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack

from . import _bridge, _jvm
from ._files import replacing
from ._jvm import Java
from ._protocol import Protocol as Protocol
from ._record import RANKING_METRICS
from ._record import Record as Record
from .errors import InputError

# Hears the rows done, and their share of the run (NaN if unknown).
Progress = Callable[[int, float], None]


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
    """An untrained model for rows that are encoded already; by default ARkNN or kNN."""
    return _bridge.new_model(learner, seed, schema)


def buffered(stream: Java, limit: int | None) -> Java:
    """The stream's first rows as an arknn.eval.RowBuffer."""
    rows = _bridge.runs().buffer(stream, limit or _jvm.NO_LIMIT)
    with _jvm.translating():
        while _jvm.advance(rows):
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
    ranks = not hasattr(model, "follow") or model.follow(protocol)
    with _jvm.translating(), ExitStack() as stack:
        stream = _arranged(stream, protocol)
        sink = None
        if predictions is not None:
            path = stack.enter_context(replacing(predictions))
            sink = _bridge.runs().predictionFile(str(path))
            stack.callback(sink.close)
        loop = model.start(stream, _to_java(protocol, stream.schema()), sink)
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
        if loop.rows() <= protocol.unscored and not interrupted:
            raise InputError(f"{name}: all {int(loop.rows()):,} rows would be unscored")
        if protocol.drift and stream.changes().isEmpty() and not interrupted:
            raise InputError(f"the drift would begin only after the limit of {protocol.limit} rows")
    labels = [str(label) for label in model.outputs()]
    record = Record.of(loop, str(model.command()), name, labels, interrupted)
    return record if ranks else record.without(RANKING_METRICS)


def _arranged(stream: Java, protocol: Protocol) -> Java:
    """The rows as the learner meets them: limited, then shuffled, then drifted."""
    if protocol.changes:
        stream = _bridge.runs().withChanges(stream, protocol.changes)
    if protocol.shuffle is not None:
        stream = buffered(stream, protocol.limit).shuffled(protocol.shuffle)
    if protocol.drift:
        variant = (protocol.seed or 0) ^ (protocol.shuffle or 0) * 1009 % _jvm.NO_LIMIT
        stream = _bridge.runs().drifted(
            stream, protocol.limit or _jvm.NO_LIMIT, protocol.drift, variant
        )
    return stream


def _delay(protocol: Protocol, schema: Java) -> Java:
    span = protocol.delay_span
    if protocol.time is not None:
        if span is None:
            return _bridge.runs().delayUntil(schema, protocol.time, str(protocol.delay))
        return _bridge.runs().delayInTime(schema, protocol.time, *span)
    assert span is not None
    return _bridge.runs().delayInRows(int(span.least), int(span.most))


def _to_java(protocol: Protocol, schema: Java) -> Java:
    return _bridge.runs().protocol(
        protocol.limit or _jvm.NO_LIMIT,
        protocol.unscored,
        protocol.every or 0,
        protocol.window,
        protocol.alpha,
        _delay(protocol, schema),
        protocol.labelled_fraction,
        1 if protocol.seed is None else protocol.seed,
    )
