"""A CSV file as a table. Arrow splits it into cells, a chunk at a time, and Java reads those."""

import codecs
import json
import math
import re
import unicodedata
from collections.abc import Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import accumulate
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.csv

from .. import _bridge, _jvm
from .._jvm import Java
from ..errors import InputError
from . import csv_layout, files
from .csv_layout import Layout, Record

_LINE_END = re.compile(rb"\r\n?|\n")
_TOTAL = re.compile(r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average):?")
_HEAD_BYTES = 1 << 16
_FEWEST_LINES = 6
_MOST_COLUMNS = 5_000_000


class _Chunk(NamedTuple):
    text: bytes  # Whole records.
    first_line: int
    cells: Any  # An Arrow table of strings.
    progress: float


def open_table(
    source: files.Bytes, separator: str | None, wanted: Set[str], labelled: bool, stack: ExitStack
) -> Java:
    """``wanted`` has names, in lower case, by which the header may be known."""
    layout = _layout(source, separator, wanted)
    names = layout.names or [""] * len(layout.kept)
    columns = [[_plain(name), "ANY", None] for name in names]
    header = _bridge.batch().header(source.name, 0, json.dumps(columns), 0, None)
    header.isHeaderless = layout.names is None
    file = source.name if source.is_file else None
    shared = _bridge.csv_batch().Layout(header, layout.kept, layout.separator, not labelled, file)
    reader = _Reader(source, layout, labelled)
    chunks = _read_ahead(reader.chunks(), stack) if source.is_file else reader.chunks()
    progress = [0.0 if source.is_file else math.nan]

    def batch_of(chunk: _Chunk) -> _bridge.Batch:
        progress[0] = chunk.progress
        parts = [part for at in layout.kept for part in chunk.cells.column(at).chunks]
        _, starts, text = pa.concat_arrays(parts).buffers()
        return _bridge.csv_batch()(
            shared,
            chunk.cells.num_rows,
            _jvm.buffer(starts),
            _jvm.buffer(text if text.size else bytearray(1)),
            _bridge.row_locator(lambda row: reader.line_of(chunk, row)),
        )

    batches = map(batch_of, chunks)
    first = next(batches, None) or _bridge.batch()(header, 0, 0)
    name = files.stem(source.name)
    return _bridge.table(name, first, lambda: next(batches, None), lambda: progress[0])


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\xa0", " ")


def _read_ahead(chunks: Iterator[_Chunk], stack: ExitStack) -> Iterator[_Chunk]:
    """Another core unpacks and splits the next chunk while Java is at work on this one."""
    helper = stack.enter_context(ThreadPoolExecutor(1))
    chunk = next(chunks, None)
    while chunk is not None:
        following = helper.submit(next, chunks, None)
        yield chunk
        chunk = following.result()


def _layout(source: files.Bytes, separator: str | None, wanted: Set[str]) -> Layout:
    """Reads as much as it takes, and leaves the first row at the start of ``source.pending``."""
    ended = False
    while True:
        source.pending = source.pending.removeprefix(codecs.BOM_UTF8)
        lines = source.pending.splitlines(keepends=True)
        if not ended and lines and not lines[-1].endswith((b"\n", b"\r")):
            lines.pop()
        fitting = sum(size < _HEAD_BYTES for size in accumulate(map(len, lines)))
        head = lines[: max(fitting, _FEWEST_LINES)]
        for line in head:
            if len(line) > _MOST_COLUMNS and max(map(line.count, b",;\t|")) >= _MOST_COLUMNS:
                limit = f"the limit of {_MOST_COLUMNS}"
                raise InputError(f"{source.name}: there are more columns than {limit}")
        text = _decoded(source.name, b"".join(head), 1)
        if ended or (
            len(lines) >= _FEWEST_LINES if source.is_file else csv_layout.has_table(text, wanted)
        ):
            break
        ended = not source.more()
    if hint := re.match(r'(?i)"?sep=(.)"?\s*?[\r\n]', text):  # As Excel has it.
        separator = separator or hint[1]
    layout = csv_layout.find(source.name, text, separator, wanted)
    source.pending = source.pending[sum(map(len, lines[: layout.first_line - 1])) :]
    return layout


def _decoded(source: str, text: bytes, first_line: int) -> str:
    if first_line == 1 and b"\0" in text[:100]:
        raise InputError(
            f"{source}: this is not UTF-8 text. If it is UTF-16, give --encoding utf-16"
        )
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        line = first_line + len(_LINE_END.findall(text, 0, error.start))
        raise InputError(
            f"{source}, line {line}: this is not UTF-8. Give the file's encoding, such as "
            "--encoding cp1252"
        ) from None


class _Reader:
    def __init__(self, source: files.Bytes, layout: Layout, labelled: bool) -> None:
        self._source = source
        self._layout = layout
        self._labelled = labelled
        self._separator = layout.separator.encode()
        edge = re.escape(self._separator) + rb"\r\n"
        # A quote opens only at the start of a cell. The group is empty if it is never closed.
        self._quoted = re.compile(rb'"(?<![^%b]")[^"]*(?:""[^"]*)*("?)' % edge)
        self._closed = re.compile(rb" *([%b]|\Z)" % edge)
        self._names = [str(at) for at in range(layout.width)]
        self._convert = pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(self._names, pa.string()), check_utf8=False
        )

    def chunks(self) -> Iterator[_Chunk]:
        source, line, last = self._source, self._layout.first_line, None
        more = True
        while more or source.pending:
            end = self._end_of_records(source.pending) if more else len(source.pending)
            text, source.pending = source.pending[:end], source.pending[end:]
            lines = text.count(b"\n") or text.count(b"\r")
            if text and not text.isspace():
                last = _Chunk(text, line, self._cells(text, line, lines), source.progress())
                yield last
            line += lines
            more = more and source.more()
        if last and self._labelled:
            self._refuse_footer(last)

    def _end_of_records(self, text: bytes) -> int:
        # A last carriage return may be half of a line's end.
        end = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1
        if b'"' in text and text.count(b'"', 0, end) % 2:
            for quoted in self._quoted.finditer(text, 0, end):
                if not quoted[1]:
                    return self._end_of_records(text[: quoted.start()])
        return end

    def _cells(self, text: bytes, line: int, lines: int) -> Any:
        if not text.isascii():
            _decoded(self._source.name, text, line)
        if self._separator == b" ":
            text = csv_layout.single_spaced(text.decode()).encode()
        has_quotes = b'"' in text
        try:
            cells = pyarrow.csv.read_csv(
                pa.BufferReader(text),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(text) + 1, column_names=self._names
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self._layout.separator, newlines_in_values=has_quotes
                ),
                self._convert,
            )
        except pa.ArrowInvalid:
            cells = None
        if has_quotes and (cells is None or cells.num_rows < lines or text.count(b'"') % 2):
            self._refuse_open_quote(text, line)
        if (
            cells is None
            or any(part.buffers()[2].size for at in self._layout.blank for part in cells[at].chunks)
            or (
                has_quotes
                and re.search(rb'(?m)^[^"\n]*%b +"' % re.escape(self._separator), text[:4096])
            )
        ):
            # Arrow knows no comments, empty cells past a row's end, or blanks before quotes.
            rows = [row.cells for row in self._rows(text, line)]
            columns = zip(*rows, strict=True) if rows else [()] * len(self._names)
            return pa.table([pa.array(column, pa.string()) for column in columns], self._names)
        return cells

    def _refuse_open_quote(self, text: bytes, first_line: int) -> None:
        """Arrow would join the rows between two stray quotes into one cell."""
        for quoted in self._quoted.finditer(text):
            is_odd = not self._closed.match(text, quoted.end()) and _LINE_END.search(quoted[0])
            if not quoted[1] or is_odd:
                *above, start = _LINE_END.split(text[: quoted.start()])
                raise InputError(
                    f"{self._source.name}, line {first_line + len(above)}: the quote in column "
                    f"{start.count(self._separator) + 1} is never closed"
                )

    def _rows(self, text: bytes, first_line: int) -> Iterator[Record]:
        """The records that are rows, each made as wide as the table."""
        layout, decoded = self._layout, text.decode()
        if layout.separator == " ":
            decoded = csv_layout.single_spaced(decoded)
        needed = layout.kept[-1] + 1
        for record in csv_layout.records(decoded, layout.separator, first_line):
            cells = record.cells
            spilt = any(cells[layout.width :]) or any(
                any(cells[at : at + 1]) for at in layout.blank
            )
            if not any(cells) or (len(cells) >= needed and not spilt):
                yield Record(record.line, (cells + [""] * layout.width)[: layout.width])
            elif not record.is_comment or len(cells) > needed // 2:
                raise InputError(
                    f"{self._source.name}, line {record.line}: {len(cells)} values found, "
                    f"{needed} expected"
                )

    def line_of(self, chunk: _Chunk, row: int) -> int:
        lines = [record.line for record in self._rows(chunk.text, chunk.first_line)]
        return lines[min(row, len(lines) - 1)] if lines else chunk.first_line

    def _refuse_footer(self, chunk: _Chunk) -> None:
        """Among ids or times, a last line of totals or a note would pass for one of them."""
        tail = chunk.cells.slice(max(0, chunk.cells.num_rows - files.LINES_SEARCHED))
        first_used = min(self._layout.kept[0], 0 if any(tail[0].to_pylist()) else len(self._names))
        firsts = [cell.strip() for cell in tail[first_used].to_pylist()]
        last = max((at for at, cell in enumerate(firsts) if cell), default=0)
        if last == 0:
            return
        word, others = firsts[last], firsts[:last]
        if _TOTAL.fullmatch(word) and word not in others and 2 * len(set(others)) > len(others):
            fault = "this last row holds totals, not data"
        elif (
            len(self._layout.kept) > 2
            and re.search(r"[^\W\d]{2}\S* ", word)
            and not any(re.search(r"[^\W\d]{2}\S* ", other) for other in others)
            and not any(
                tail[at][last].as_py().strip() for at in range(first_used + 1, len(self._names))
            )
        ):
            fault = f"{word[:60]!r} is a note, not a row of the table"
        else:
            return
        line = self.line_of(chunk, chunk.cells.num_rows - len(firsts) + last)
        raise InputError(f"{self._source.name}, line {line}: {fault}: remove it")
