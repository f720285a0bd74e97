"""Opens any source of data as a Java RowStream."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from numbers import Integral
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .. import _jvm
from .._jvm import Java
from ..errors import InputError
from . import benchmarks

BUILT_IN_STREAM = "generators.multilabel.DriftingLabelsGenerator"

# See open_stream for what each may be.
Source = Any
Labels = str | int | os.PathLike[str] | Iterable[object] | None


# A class name and its options. "Yeast.arff" and "data/Yeast" are not of this form.
_MOA_STREAM = re.compile(
    r"""\(?\s* (?: (?:moa|generators|clustering)\.(?:[a-z]\w*\.)*[A-Z]\w* | (?:[a-z]\w*\.)*[A-Z]\w*
    (?:Stream|Generator)\w* ) (?:\s+-.*|\s*\)?)""",
    re.DOTALL | re.VERBOSE,
)


@contextmanager
def open_stream(
    source: Source,
    labels: Labels = None,
    *,
    schema: Java = None,
    labelled: bool = True,
    show_labels: Callable[[Any], None] = lambda _: None,
) -> Iterator[Java]:
    """The rows of a source, as a Java RowStream that is closed on exit.

    Args:
        source: A file (ARFF, CSV, LIBSVM or extreme-classification text, plain or gzipped), ``"-"``
            for standard input, a benchmark set's name, a MOA stream string, None for the built-in
            stream, a DataFrame, a pair (X, Y), or an iterable of DataFrames or pairs.
        labels: N for the first N columns, -N for the last N, a list of names, or a SPEC string.
        schema: A trained model's schema, to which the rows are made to conform. Labels that the
            source lacks are then unknown, but it must have one.
        labelled: False if that model only tags the rows. Their labels are then not read.
        show_labels: Gets the first batch's Y, if the data is in memory. Java knows only its text.
    """
    spec = _spec(labels)
    with ExitStack() as stack:
        if source is None or isinstance(source, str | os.PathLike):
            name = BUILT_IN_STREAM if source is None else os.fsdecode(source)
            stream = _open_named(name, spec, schema, labelled, stack)
        else:
            from . import batches

            stack.enter_context(_jvm.translating())
            stream, first_labels = batches.open_batches(source, spec, schema, labelled)
            show_labels(first_labels)
        stack.callback(stream.close)
        yield stream


def is_moa_stream(source: Source) -> bool:
    """Whether ``open_stream`` takes the source for a MOA stream string."""
    return isinstance(source, str) and bool(_MOA_STREAM.fullmatch(source)) and not _exists(source)


def _open_named(
    name: str, spec: str | None, schema: Java, labelled: bool, stack: ExitStack
) -> Java:
    is_moa = is_moa_stream(name)
    if not (is_moa or name == "-" or _exists(name)):
        found = benchmarks.locate(name)
        name, spec = str(found.path), spec or found.labels
    stack.enter_context(_jvm.translating())
    if is_moa:
        return _open_moa(name, spec, schema, labelled)
    files = _jvm.java_class("arknn.io.DataFiles")
    return (files.open if labelled else files.openUnlabelled)(_input(name, stack), spec, schema)


def _input(name: str, stack: ExitStack) -> Java:
    input_of = _jvm.java_class("arknn.io.text.Input").of
    if name == "-":
        return input_of("standard input", _pipe(sys.stdin.buffer))
    if not Path(name).is_file():
        return input_of(name, _pipe(stack.enter_context(Path(name).open("rb"))))
    try:
        path = _jvm.java_class("java.io.File")(name).toPath()
    except (_jvm.java_class("java.nio.file.InvalidPathException"), UnicodeError):
        raise InputError(f"{name}: Java cannot spell this name; use a UTF-8 locale") from None
    return input_of(path)


def _exists(name: str) -> bool:
    """A folder does not hide the benchmark set of its name."""
    if os.path.isdir(name):  # noqa: PTH112 (Path raises for a long MOA string)
        return not benchmarks.is_known(name)
    return os.path.exists(name)  # noqa: PTH110


def _open_moa(command: str, spec: str | None, schema: Java, labelled: bool) -> Java:
    if spec is not None:
        raise InputError(f"'{command}' is a MOA stream, which sets its labels by its own options")
    stream = _jvm.java_class("arknn.adapt.MoaStreamRows").open(command)
    if schema is None:
        return stream
    return _jvm.java_class("arknn.io.columns.Conformed").to(schema, stream, command, labelled)


def _pipe(file: Any) -> Java:
    source = _jvm.proxy("arknn.bridge.CallbackInput$Source", SimpleNamespace(read=file.read1))
    return _jvm.java_class("arknn.bridge.CallbackInput")(source)


def _spec(labels: Labels) -> str | None:
    if labels is None or isinstance(labels, str):
        return labels
    if isinstance(labels, os.PathLike):
        return os.fsdecode(labels)
    if isinstance(labels, Integral) and not isinstance(labels, bool):
        return str(labels)
    if not isinstance(labels, Iterable):
        raise InputError(f"labels must be a number, a list of names or a string, not {labels!r}")
    return "".join(f"{name}\n" for name in labels)
