"""Where the table lies in a CSV file: its separator, the titles above it, and its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Set
from itertools import islice, pairwise
from typing import NamedTuple

from ..errors import InputError
from .files import LINES_SEARCHED, LONGEST_LINE

# In order of trust: a comma may be a decimal mark, and a bar may join tags.
_SEPARATORS = "\t;,| "
_NUMBER = re.compile(r"[-+\u2212]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?")
_NO_VALUE = re.compile(r"(?i)|\?|<?#?n/?a>?|nat|null|\\N|[-+]?(nan|inf|infinity)")
_TRUTH = re.compile(r"(?i)true|false|yes|no|[tfyn]")
_ROWS_COMPARED = 20


class Record(NamedTuple):
    line: int  # Where it begins, from 1.
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


class Layout(NamedTuple):
    separator: str
    width: int  # The cells of a row, the margin and the gaps included.
    kept: list[int]
    names: list[str] | None  # Of the kept columns.
    blank: list[int]  # The columns that have no name and no value.
    first_line: int  # Of the rows.


def records(text: str, separator: str, first_line: int = 1) -> Iterator[Record]:
    """All records but those of a blank line."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    lines = io.StringIO(text.replace("\0", " ").replace("\ufeff", ""), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    before = 0
    for cells in reader:
        if len(cells) > 1 or (cells and cells[0].strip()):
            yield Record(first_line + before, [cell.strip() for cell in cells])
        before = reader.line_num


def single_spaced(text: str) -> str:
    """Columns that were lined up with spaces, with one space between them."""
    return re.sub(r'("[^"]*")|(?m:^ +| +(?=\r?$))|( ) +', r"\1\2", text)


def has_table(head: str, wanted: Set[str]) -> bool:
    """Whether the first lines of a pipe are enough to judge it by."""
    for separator in _SEPARATORS[:-1]:
        found = [record.cells for record in islice(records(head, separator), LINES_SEARCHED)]
        if len(found) == LINES_SEARCHED or any(_names(cells, wanted) for cells in found[:-1]):
            return True
        if any(
            len(above) == len(below) > 1 and not all(map(_is_text, below))
            for above, below in pairwise(found)
        ):
            return True
    return False


def find(source: str, head: str, separator: str | None, wanted: Set[str]) -> Layout:
    """The layout of a file that begins so. ``wanted`` has names that its header may have."""
    separator = separator or _separator(head, wanted)
    found = _first_records(head, separator)
    filled = [record for record in found if any(record.cells)]
    if not filled:
        raise InputError(f"{source}: the file is empty")
    width = _usual_width(filled)[0]
    start = next((at for at, one in enumerate(filled) if _is_named(one.cells, width, wanted)), None)
    has_header = start is not None
    if start is None:
        start = next((at for at, one in enumerate(filled) if not _is_title(one, width)), None)
    if start is None:
        raise InputError(f"{source}: no table was found")
    top, rows = filled[start], [one for one in filled[start + 1 :] if not one.is_comment]
    has_header = has_header or _is_header(top.cells, [row.cells for row in rows])
    if not has_header:
        titles = [sum(map(bool, one.cells)) for one in filled[:start] if not one.is_comment]
        if max(titles, default=0) > 1:
            # The title was a header too short for the rows, as when commas are decimal marks too.
            raise InputError(
                f"{source}, line {top.line}: {len(top.cells)} values found, but {max(titles)} "
                "names in the header"
            )
        return _with_columns(separator, None, [top, *rows], top.line)
    names = [re.sub("^# +", "", top.cells[0]), *top.cells[1:]]  # NumPy writes it as a comment.
    if separator != "," and rows and len(rows[0].cells) == len(names) + 1 and rows[0].cells[-1]:
        _require_row_name(source, head, rows[0])
        names.insert(0, "")
    lines = 1 + sum(len(re.findall(r"\r\n?|\n", name)) for name in names)
    return _with_columns(separator, names, rows, top.line + lines)


def _first_records(head: str, separator: str) -> list[Record]:
    text = single_spaced(head) if separator == " " else head
    return list(islice(records(text, separator), LINES_SEARCHED))


def _usual_width(found: list[Record]) -> tuple[int, int]:
    """The commonest number of cells, and how many records have it. Later records break a tie."""
    widths = [len(one.cells) for one in found if not one.is_comment] or [len(found[0].cells)]
    return Counter(reversed(widths)).most_common(1)[0]


def _separator(head: str, wanted: Set[str]) -> str:
    """The one that gives the wanted names or, of those that split rows alike, most numbers."""
    merits: dict[str, tuple[bool, int, int]] = {}
    for separator in _SEPARATORS:
        found = _first_records(head, separator)
        split = [one for one in found if len(one.cells) > 1]
        if not split:
            continue
        width, alike = _usual_width(split)
        rows = [one.cells for one in split if len(one.cells) == width]
        named = any(_is_named(one.cells, width, wanted) for one in split)
        numbers = sum(bool(_NUMBER.fullmatch(cell)) for cells in rows[-5:] for cell in cells[:200])
        if separator != " " or (
            alike >= len(found) - 1 and all(alike > m[1] for m in merits.values())
        ):
            merits[separator] = (named, alike, numbers)
    if head.partition("\n")[0].strip().strip('"').casefold() in wanted or not merits:
        return "\x1f"  # The table has one column, whose cells may hold any punctuation.
    most = max(alike for _, alike, _ in merits.values())

    def merit(separator: str) -> tuple[bool, bool, int, int]:
        named, alike, numbers = merits[separator]
        return named, alike >= 0.8 * most - 2, numbers, alike

    return max(merits, key=merit)


def _is_text(cell: str) -> bool:
    return not _NUMBER.fullmatch(cell) and not _NO_VALUE.fullmatch(cell)


def _names(cells: list[str], wanted: Set[str]) -> bool:
    named = [cell for cell in cells if cell.casefold() in wanted]
    return any(map(_is_text, named)) or 0 < len(named) == len(wanted) == len(set(cells))


def _is_named(cells: list[str], width: int, wanted: Set[str]) -> bool:
    return len(cells) >= width - 1 and 2 * sum(map(bool, cells)) > width and _names(cells, wanted)


def _is_title(record: Record, width: int) -> bool:
    if record.is_comment and len(record.cells) != width:
        return True
    small = 2 * sum(map(bool, record.cells)) <= width or len(record.cells) < width - 1
    return small and any(map(_is_text, record.cells))


def _is_header(top: list[str], rows: list[list[str]]) -> bool:
    # A joined file has its header again, which says nothing of its cells.
    others = [row for row in rows[:_ROWS_COMPARED] if row != top]
    words = [at for at, cell in enumerate(top) if _is_text(cell) and not _TRUTH.fullmatch(cell)]
    recurring = [at for at in words if any(row[at : at + 1] == [top[at]] for row in others)]
    below = dict(enumerate(others[0] if others else []))
    if any(
        _NUMBER.fullmatch(below.get(at, "")) or _TRUTH.fullmatch(below.get(at, "")) for at in words
    ):
        return True
    if any(map(_NUMBER.fullmatch, top)):
        is_row = recurring or any(map(_TRUTH.fullmatch, top))
        return not is_row and _is_numbering(top, 3 if words else 4, list(below.values()))
    return (
        bool(words)
        and 2 * len(recurring) < len(words)
        and not any(top[at] == below.get(at) for at in words)
    )


def _is_numbering(top: list[str], fewest: int, below: list[str]) -> bool:
    """Whether the numbers are names, as years are, or pandas' 0, 1, 2, 3 or 0, 1, 2, 3, 0, 1."""
    numbers = [int(cell) for cell in top if cell.isdecimal()]
    if numbers[:fewest] == list(range(fewest)):
        return all(after in (before + 1, 0) for before, after in pairwise(numbers))
    steps = {after - before for before, after in pairwise(numbers)}
    values = [cell for cell in below if _NUMBER.fullmatch(cell)]
    unlike_rows = numbers[:1] > [100] or not all(map(str.isdecimal, values))
    return len(numbers) >= fewest and len(steps) == 1 and min(steps) > 0 and unlike_rows


def _require_row_name(source: str, head: str, row: Record) -> None:
    """R's write.table has no cell in the header for the row names, which it quotes by default."""
    if not re.split(r"\r\n?|\n", head)[row.line - 1].startswith('"'):
        count = len(row.cells)
        raise InputError(
            f"{source}, line {row.line}: {count} values found, {count - 1} expected. If the rows "
            'begin with row names, begin the header with "" and a separator'
        )


def _with_columns(
    separator: str, names: list[str] | None, rows: list[Record], first_line: int
) -> Layout:
    """The unnamed columns on the left are a margin, or the row names that pandas and R write."""
    width = len(names or rows[0].cells)
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    if names is None:
        margin, last = 0, max(used)
        blank = list(range(last + 1, width))
    else:
        margin = next((at for at, name in enumerate(names) if name not in ("", "Unnamed: 0")), 0)
        blank = [at for at in range(margin, width) if not names[at] and at not in used]
    kept = sorted(set(range(margin, width)) - set(blank))
    return Layout(separator, width, kept, names and [names[at] for at in kept], blank, first_line)
