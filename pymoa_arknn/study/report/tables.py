"""Tables, and their forms as CSV and Markdown. In each, users' text stays text."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pandas as pd

from ..._csv import as_text
from ..ties import levelled

GAP = "\N{EN DASH}"

PLUS_MINUS = "\N{PLUS-MINUS SIGN}"

Show = Callable[[float], str]


class Entry(NamedTuple):
    """One cell of a table."""

    value: Any
    text: str
    best: bool = False
    shade: float = 0  # From 0 to 1: how good it is among its peers.
    spread: float = math.nan  # The standard deviation over the repeats, which ends its text.

    @classmethod
    def words(cls, text: str) -> "Entry":
        return cls(text, text)

    @classmethod
    def number(cls, value: float, show: Show, spread: float = math.nan) -> "Entry":
        if pd.isna(value):
            return BLANK
        text = show(value) + ("" if math.isnan(spread) else f" {PLUS_MINUS} {show(spread)}")
        return cls(value, text, spread=spread)


BLANK = Entry(math.nan, GAP)


def contest(
    values: Iterable[float],
    show: Show,
    lower_is_better: bool = False,
    spreads: Iterable[float] = repeat(math.nan),
) -> list[Entry]:
    """Figures that compete: shaded by rank, and the best marked."""
    figures = list(values)
    series = pd.Series(levelled(figures))
    beaten = (series.rank(method="max", ascending=not lower_is_better) - 1).fillna(-1)
    rivals = series.count() - 1 if series.nunique() > 1 else math.inf
    return [
        Entry.number(value, show, spread)._replace(best=n == rivals, shade=max(0, n) / rivals)
        for value, spread, n in zip(figures, spreads, beaten, strict=False)
    ]


class Column(NamedTuple):
    title: str
    group: str = ""
    is_text: bool = False

    @property
    def full_title(self) -> str:
        return f"{self.group}: {self.title}" if self.group else self.title


@dataclass(frozen=True)
class Table:
    """Its ``name`` is that of its files; a table without one is only for the page."""

    name: str
    title: str
    note: str
    columns: list[Column]
    rows: list[list[Entry]]
    footer_rows: int = 0

    @classmethod
    def of_columns(
        cls, name: str, title: str, note: str, columns: dict[Column, list[Entry]], footer: int = 0
    ) -> "Table":
        rows = [list(row) for row in zip(*columns.values(), strict=True)]
        return cls(name, title, note, list(columns), rows, footer)

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The headings above the columns' own, each with its width; empty if there are none."""
        names = [column.group for column in self.columns]
        return [(name, len(list(run))) for name, run in groupby(names)] if any(names) else []

    def with_column(self, column: Column, entries: list[Entry]) -> "Table":
        rows = [[*row, entry] for row, entry in zip(self.rows, entries, strict=True)]
        return replace(self, columns=[*self.columns, column], rows=rows)

    def csv(self) -> str:
        """The spreads, if there are any, are in columns of their own, after all the others."""
        titles = [column.full_title for column in self.columns]
        values = pd.DataFrame([[entry.value for entry in row] for row in self.rows], columns=titles)
        spreads = pd.DataFrame(
            [[entry.spread for entry in row] for row in self.rows], columns=titles
        )
        spreads = spreads.dropna(axis=1, how="all").add_suffix(" (std)")
        return csv(pd.concat([values, spreads], axis=1))

    def text(self) -> str:
        """For a terminal."""
        lines = [[column.title for column in self.columns]]
        lines += [[entry.text for entry in row] for row in self.rows]
        formats = [
            f"{{:{'<' if column.is_text else '>'}{max(map(len, texts))}}}"
            for column, *texts in zip(self.columns, *lines, strict=True)
        ]
        return "\n".join("  ".join(formats).format(*line) for line in lines)

    def markdown(self) -> str:
        lines = [
            [markdown(column.full_title) for column in self.columns],
            ["---" if column.is_text else "---:" for column in self.columns],
            *(
                [("**{}**" if e.best else "{}").format(markdown(e.text)) for e in row]
                for row in self.rows
            ),
        ]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def words(texts: Iterable[Any]) -> list[Entry]:
    return [Entry.words(str(text)) for text in texts]


def numbers(values: Iterable[float], show: Show) -> list[Entry]:
    return [Entry.number(value, show) for value in values]


def csv(frame: pd.DataFrame) -> str:
    """A spreadsheet would run text such as ``=1+1``; a leading apostrophe keeps it text."""

    def inert(value: Any) -> Any:
        return as_text(value) if isinstance(value, str) else value

    safe = frame.apply(lambda one: one if pd.api.types.is_numeric_dtype(one) else one.map(inert))
    return str(safe.rename(columns=inert).to_csv(index=False, lineterminator="\r\n"))


def markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", " ".join(text.split()))
    return re.sub("<(?! )", "&lt;", text.replace("&", "&amp;"))
