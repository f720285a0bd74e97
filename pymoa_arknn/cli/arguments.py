"""Arguments that several commands share."""

import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from ..errors import InputError

SOURCE_HELP = "a file (plain or .gz), a benchmark set's name, a MOA stream string, or - for stdin"


def add_reading(parser: ArgumentParser) -> None:
    """The options that say how to read a source. ``reading`` gives all but the labels."""
    parser.add_argument(
        "--labels",
        metavar="SPEC",
        help="N (the first N columns), -N (the last N), names joined by commas, a MULAN .xml, "
        "class:NAME for single-label data, or tags:NAME for one column of tags",
    )
    add_columns(parser)
    parser.add_argument("--encoding", metavar="NAME", help="of a file that is not UTF-8")
    parser.add_argument("--separator", metavar="CHAR", help="between a CSV file's cells")


def add_columns(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        type=column_kinds,
        action=_Merge,
        metavar="NAME=KIND,...",
        help="the kinds of columns that are not to be guessed: number, category, text, vector or "
        "ignore",
    )


class _Merge(Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        namespace.columns = (namespace.columns or {}) | values


def column_kinds(text: str) -> dict[str, str]:
    """A name may hold commas and equals signs, since the kind after it holds neither."""
    pair = r"\s*(.*?)\s*=\s*(\w+)\s*(?:,|$)"
    if re.sub(pair, "", text):
        raise ArgumentTypeError(f"expected NAME=KIND, such as title=text, not '{text}'")
    return dict(re.findall(pair, text))


def reading(args: Namespace) -> dict[str, Any]:
    """The keywords that ``open_stream`` and its like take from ``add_reading``'s options."""
    return {name: getattr(args, name) for name in ("columns", "encoding", "separator")}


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
