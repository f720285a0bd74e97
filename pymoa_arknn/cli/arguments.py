"""Arguments that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from ..errors import InputError

SOURCE_HELP = "a file (plain or .gz), a benchmark set's name, a MOA stream string, or - for stdin"


def add_labels(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--labels",
        metavar="SPEC",
        help="N (the first N columns), -N (the last N), names joined by commas, a MULAN .xml, "
        "class:NAME for single-label data, or tags:NAME for one column of tags",
    )


def add_limit(parser: ArgumentParser) -> None:
    parser.add_argument("--limit", type=positive, metavar="N", help="use only the first N rows")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object and no more")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number above 0, not '{text}'")
    return int(text)


def require_distinct(inputs: list[str | None], outputs: list[str | None]) -> None:
    """Refuse to write over an input, or two outputs over each other."""
    taken = {Path(os.path.realpath(name)) for name in filter(None, inputs)}
    for output in filter(None, outputs):
        path = Path(output).resolve()
        if path.is_dir():
            raise InputError(f"{output} is a folder; name a file")
        if path in taken and (path.is_file() or not path.exists()):
            raise InputError(f"{output} is named twice, so one file would overwrite the other")
        taken.add(path)
