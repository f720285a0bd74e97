"""Opens any source of data as a Java RowStream."""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import Any

from .. import _bridge, _jvm
from .._jvm import Java
from ..errors import InputError, InputWarning
from . import benchmarks, files

BUILT_IN_STREAM = "generators.multilabel.DriftingLabelsGenerator"

# See open_stream for what each may be.
Source = Any
Labels = str | int | os.PathLike[str] | Iterable[object] | None
Columns = Mapping[Any, str] | None

# A class name and its options. "Yeast.arff" and "data/Yeast" are not of this form.
_MOA_STREAM = re.compile(
    r"""\(?\s* (?: (?:moa|generators|clustering|drift)\.(?:[a-z]\w*\.)*[A-Z]\w*
    | (?:[a-z]\w*\.)*[A-Z]\w* (?:Stream|Generator)\w* ) (?:\s+-.*|\s*\)?)""",
    re.DOTALL | re.VERBOSE,
)


@contextmanager
def open_stream(
    source: Source,
    labels: Labels = None,
    *,
    columns: Columns = None,
    encoding: str | None = None,
    separator: str | None = None,
    model: Java = None,
    labelled: bool = True,
    closed: bool = False,
    limit: int | None = None,
    carry: Iterable[str] = (),
    carry_text: bool = False,
    on_labels: Callable[[Mapping[str, Any], bool], None] = lambda *_: None,
) -> Iterator[Java]:
    """The rows of a source, as a Java RowStream that is closed on exit.

    Args:
        source: A file (ARFF, CSV, JSON Lines, Parquet, LIBSVM or extreme-classification text),
            ``"-"`` for standard input, a benchmark set's name, a MOA stream string, None for the
            built-in stream, a table, a pair (X, Y), or an iterable of tables, pairs or dicts. An
            object with a method ``open_rows`` opens itself, and gets these arguments.
        labels: N for the first N columns, -N for the last N, a list of names, or a SPEC string.
        columns: The kinds of the columns that are not to be guessed.
        encoding: Of a text file that is not in UTF-8.
        separator: Of a CSV file, if it is not to be found from the first lines.
        model: The rows go through this model's plan, which gains what is new in them.
        labelled: False if that model only tags the rows. Their labels are then not read.
        closed: Complete the schema before the first row, by a first pass if need be. That is also
            done for a new model whose learner cannot grow.
        limit: No more rows than this will be read, so a first pass may stop there.
        carry: The columns whose raw text each row is to carry.
        carry_text: Also carry every column of text or of undeclared categories.
        on_labels: Hears the values of labels that are in memory. Java knows only their names.
    """
    if hasattr(source, "open_rows"):
        given = {"columns": columns, "encoding": encoding, "separator": separator, "model": model}
        given |= {"labelled": labelled, "closed": closed, "limit": limit, "carry": carry}
        with source.open_rows(labels, **given, carry_text=carry_text, on_labels=on_labels) as rows:
            yield rows
        return
    opener = Opener.of(source, labels, encoding, separator)
    opener = replace(opener, labelled=labelled, on_labels=on_labels)
    with opener.reading(columns, model, list(carry), carry_text) as (reading, stack):
        cannot_grow = model is not None and not model.isStarted() and not model.grows()
        if labelled and (closed or cannot_grow) and not is_moa_stream(opener.source):
            stream = opener.first_pass(reading, stack, False, limit)
            finish(_bridge.tools().job(stream))
            if model is None:
                reading.plan().fix("this learner")
        else:
            stream = reading.rows(opener.table(reading, stack))
        yield stream


def finish(job: Java) -> None:
    while _jvm.advance(job):
        pass


def choose(plan: Java, columns: Columns) -> None:
    """Give a plan the user's kinds for some columns."""
    if columns is not None and not isinstance(columns, Mapping):
        raise InputError(f"columns must be a dict from names to kinds, not {columns!r}")
    if columns:
        kinds = {str(name): str(kind) for name, kind in columns.items()}
        _bridge.reading().choose(plan, json.dumps(kinds))


def tell_notices(plan: Java, source: Source = None) -> None:
    """Warn of what the plan has to say, such as a column that it leaves out."""
    for notice in plan.takeNotices() if plan.mayHaveNotices() else ():
        named = isinstance(source, str) and source != "-" and not str(notice).startswith(source)
        warnings.warn(f"{source}: " * named + str(notice), InputWarning, stacklevel=4)


@dataclass(frozen=True)
class Opener:
    """A source with all that it takes to open its table, as often as it can be opened."""

    source: Source
    spec: str | None
    encoding: str | None
    separator: str | None
    labelled: bool = True
    on_labels: Callable[[Mapping[str, Any], bool], None] = lambda *_: None

    @classmethod
    def of(
        cls, source: Source, labels: Labels, encoding: str | None, separator: str | None
    ) -> "Opener":
        spec = _spec(labels)
        separator = {"\\t": "\t", "tab": "\t"}.get(separator or "", separator)
        if separator is not None and not re.fullmatch(r'(?a)[^"\r\n\0\x80-\U0010ffff]', separator):
            raise InputError(f"the separator must be one ASCII character, not {separator!r}")
        if source is None or isinstance(source, os.PathLike):
            source = BUILT_IN_STREAM if source is None else os.fsdecode(source)
        if is_moa_stream(source) and spec is not None:
            raise InputError(
                f"'{source}' is a MOA stream, which sets its labels by its own options"
            )
        if isinstance(source, str) and not (
            is_moa_stream(source) or source == "-" or _exists(source)
        ):
            found = benchmarks.locate(source)
            source, spec = str(found.path), spec or found.labels
        return cls(source, spec, encoding, separator)

    @contextmanager
    def reading(
        self, columns: Columns, model: Java, carry: list[str] | None, carry_text: bool
    ) -> Iterator[tuple[_bridge.Reading, ExitStack]]:
        """With no list to ``carry``, the rows are verbatim: fit to be copied, not learned."""
        with _jvm.translating(), ExitStack() as stack:
            reading = _bridge.reading()(model, self.spec, self.labelled, carry, carry_text)
            choose(reading.plan(), columns)
            yield reading, stack
            if carry is not None:
                tell_notices(reading.plan(), self.source)

    def first_pass(
        self, reading: _bridge.Reading, stack: ExitStack, patient: bool, limit: int | None
    ) -> Java:
        again = _bridge.supplier(lambda: self.table(reading, stack)) if self._can_reopen() else None
        table = self.table(reading, stack)
        return reading.firstPass(table, again, patient, limit or _jvm.NO_LIMIT)

    def _can_reopen(self) -> bool:
        if isinstance(self.source, str):
            return is_moa_stream(self.source) or (
                self.source != "-" and Path(self.source).is_file()
            )
        from . import objects

        return objects.can_reopen(self.source)

    def table(self, reading: _bridge.Reading, stack: ExitStack) -> Java:
        if is_moa_stream(self.source):
            table = reading.moa(self.source)
        elif isinstance(self.source, str):
            table = self._file_table(self.source, reading, stack)
        else:
            from . import objects

            has_spec = self.spec is not None
            table = objects.open_table(self.source, has_spec, self.labelled, self.on_labels)
        stack.callback(table.close)
        return table

    def _file_table(self, path: str, reading: _bridge.Reading, stack: ExitStack) -> Java:
        source = files.Bytes(path, self.encoding, stack)
        form = files.named_format(path) or ("csv" if self.separator else source.format())
        if form == "csv":
            from . import csv_table

            wanted = self._names_in_header(reading.plan())
            return csv_table.open_table(source, self.separator, wanted, self.labelled, stack)
        if form == "parquet":
            from . import objects

            if not source.is_file:
                raise InputError(f"{source.name}: Parquet cannot be read from a pipe")
            return objects.open_parquet(path, stack)
        if source.is_file and self.encoding is None:
            try:
                given = _bridge.reading().file(path)
            except UnicodeError:
                raise InputError(
                    f"{path}: Java cannot spell this name; use a UTF-8 locale"
                ) from None
        else:
            given = _bridge.reading().pipe(source.name, _bridge.byte_source(source.read))
        stack.callback(given.close)
        return {"arff": reading.arff, "jsonl": reading.jsonLines, "libsvm": reading.libsvm}[form](
            given
        )

    def _names_in_header(self, plan: Java) -> set[str]:
        """The names that the model or the SPEC expects, by which a header can be recognised."""
        names = _bridge.parsed(_bridge.tools().json(plan.fieldNames())) or []
        if not names and self.spec and not re.fullmatch(r"[-+]?\d+|\w+:(first|last)", self.spec):
            names = re.split("[,\n]", re.sub("^(class|tags):", "", self.spec))
        return {name.strip().casefold() for name in names if name.strip()}


def is_moa_stream(source: Source) -> bool:
    """Whether ``open_stream`` takes the source for a MOA stream string."""
    return isinstance(source, str) and bool(_MOA_STREAM.fullmatch(source)) and not _exists(source)


def _exists(name: str) -> bool:
    """A folder does not hide the benchmark set of its name."""
    if os.path.isdir(name):  # noqa: PTH112 (Path raises for a long MOA string)
        return not benchmarks.is_known(name)
    return os.path.exists(name)  # noqa: PTH110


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
