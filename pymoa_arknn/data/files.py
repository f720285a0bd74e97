"""A file's or a pipe's bytes, unpacked and in UTF-8, and the format that they are in."""

import codecs
import gzip
import math
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..errors import InputError

CHUNK_BYTES = 1 << 20
LINES_SEARCHED = 100
LONGEST_LINE = 64 << 20

_ENDINGS = {
    **dict.fromkeys(("csv", "tsv"), "csv"),
    **dict.fromkeys(("svm", "libsvm"), "libsvm"),
    **dict.fromkeys(("jsonl", "ndjson"), "jsonl"),
    **dict.fromkeys(("parquet", "pq"), "parquet"),
    "arff": "arff",
}
_LIBSVM_ROW = re.compile(rb"([-+.\d]+(,\s*\d+)*,?\s+)?(qid:\d+\s+)?\d+:[-+.\w]+(\s|$)")
_LIBSVM_SIZES = re.compile(rb"\d+\s+\d+\s+\d+")
_LONGEST_SEARCHED = 1 << 12


def named_format(name: str) -> str | None:
    """The format that a file's ending stands for."""
    return _ENDINGS.get(name.lower().removesuffix(".gz").rpartition(".")[2])


def stem(name: str) -> str:
    return Path(re.sub(r"(?i)\.gz$", "", name)).stem


class Bytes:
    """Gives a source's bytes as they arrive, so that a live pipe is not kept waiting."""

    def __init__(self, path: str, encoding: str | None, stack: ExitStack) -> None:
        self.name = "standard input" if path == "-" else path
        self.is_file = path != "-" and Path(path).is_file()
        if path != "-" and Path(path).is_dir():
            raise InputError(f"{path}: this is a folder, not a file")
        self._raw: Any = (
            sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
        )
        self._size = Path(path).stat().st_size if self.is_file else 0
        self._chunks = self._unpacked()
        if encoding is not None:
            self._chunks = self._recoded(self._chunks, encoding)
        self.pending = b""  # What has been read and not yet taken.

    def _unpacked(self) -> Iterator[bytes]:
        packed = self._raw.peek(1).startswith(b"\x1f")
        file = gzip.GzipFile(fileobj=_Arriving(self._raw)) if packed else self._raw  # type: ignore[call-overload]
        read = file.read if self.is_file else file.read1
        try:
            while chunk := read(CHUNK_BYTES):
                yield chunk
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            cause = "the gzip data is cut short" if isinstance(error, EOFError) else error
            raise InputError(f"{self.name}: cannot read: {cause}") from None

    def _recoded(self, chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
        try:
            "".encode(encoding), b"a".decode(encoding, "ignore")
            for text in codecs.iterdecode(chunks, encoding):
                yield text.encode()
        except LookupError:
            raise InputError(f"there is no text encoding named '{encoding}'") from None
        except UnicodeError as error:
            raise InputError(f"{self.name}: this is not {encoding} text ({error})") from None

    def more(self) -> bool:
        """Add to ``pending``. False at the end."""
        if len(self.pending) > LONGEST_LINE:
            raise InputError(
                f"{self.name}: a row is longer than the limit of {LONGEST_LINE >> 20} MiB, or has "
                "a quote that is never closed"
            )
        chunk = next(self._chunks, b"")
        self.pending += chunk
        return bool(chunk)

    def read(self, most: int) -> bytes:
        if not self.pending:
            self.more()
        taken, self.pending = self.pending[:most], self.pending[most:]
        return taken

    def progress(self) -> float:
        return self._raw.tell() / max(1, self._size) if self.is_file else math.nan

    def format(self) -> str:
        """Goes by the first line that can tell."""
        while (found := self._format_so_far()) is None and self.more():
            pass
        return found or self._format_so_far(b"\n") or "csv"

    def _format_so_far(self, end: bytes = b"") -> str | None:
        if self.pending.startswith(b"PAR1"):
            return "parquet"
        lines = (self.pending.removeprefix(codecs.BOM_UTF8) + end).splitlines(keepends=True)
        for number, whole in enumerate(lines[:LINES_SEARCHED]):
            line = whole[:_LONGEST_SEARCHED].strip()
            if line.startswith((b"@", b"{")) or re.match(rb"\[\s*({|$)", line):
                return "arff" if line.startswith(b"@") else "jsonl"
            if not whole.endswith((b"\n", b"\r")):
                return None
            if line.startswith(b"<"):
                raise InputError(
                    f"{self.name}, line {number + 1}: this is XML or HTML, not a table"
                )
            if _LIBSVM_ROW.match(line):
                return "libsvm"
            # Labels with no features look like CSV. A pipe is not kept waiting to find out.
            only_labels = self.is_file and re.fullmatch(rb"[\d,]+", line)
            sizes = number == 0 and _LIBSVM_SIZES.fullmatch(line)
            if line and not line.startswith((b"%", b"#")) and not only_labels and not sizes:
                return "csv"
        return "csv" if len(lines) >= LINES_SEARCHED else None


class _Arriving:
    """Lets gzip take what a pipe has, where it would wait for a full buffer."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def read(self, count: int) -> bytes:
        # The few bytes of gzip's own fields must come whole.
        return self._file.read1(count) if count > 16 else self._file.read(count)  # type: ignore[no-any-return]
