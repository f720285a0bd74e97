"""Tables, and their forms as CSV, Markdown and LaTeX. In each, users' text stays text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pandas as pd

from ..._csv import as_text

GAP = "\N{EN DASH}"

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # They would bind to a \\ before.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        GAP: "--",
    }
)


class Entry(NamedTuple):
    """One cell of a table."""

    value: Any
    text: str
    best: bool = False
    shade: float = 0  # From 0 to 1: how good it is among its peers.

    @classmethod
    def words(cls, text: str) -> "Entry":
        return cls(text, text)

    @classmethod
    def number(cls, value: float, show: Callable[[float], str]) -> "Entry":
        return cls(value, GAP if pd.isna(value) else show(value))


def contest(
    values: Iterable[float], show: Callable[[float], str], lower_is_better: bool = False
) -> list[Entry]:
    """Figures that compete: shaded by rank, and the best marked."""
    series = pd.Series(list(values), dtype=float)
    beaten = (series.rank(method="max", ascending=not lower_is_better) - 1).fillna(-1)
    rivals = series.count() - 1 if series.nunique() > 1 else float("inf")
    return [
        Entry.number(value, show)._replace(best=count == rivals, shade=max(0, count) / rivals)
        for value, count in zip(series, beaten, strict=True)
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

    def csv(self) -> str:
        values = [[entry.value for entry in row] for row in self.rows]
        return csv(pd.DataFrame(values, columns=[column.full_title for column in self.columns]))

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
            *(self._cells(row, markdown, "**{}**") for row in self.rows),
        ]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def latex(self) -> str:
        """A ``tabular`` for the booktabs package."""

        def line(cells: Iterable[str]) -> str:
            return " & ".join(cells) + r" \\"

        alignment = "".join("l" if column.is_text else "r" for column in self.columns)
        spans = [rf"\multicolumn{{{width}}}{{c}}{{{latex(name)}}}" for name, width in self.groups]
        body = [line(self._cells(row, latex, r"\textbf{{{}}}")) for row in self.rows]
        if self.footer_rows:
            body.insert(-self.footer_rows, r"\midrule")
        lines = [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            *([line(spans)] if spans else []),
            line(latex(column.title) for column in self.columns),
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
        ]
        return "\n".join(lines) + "\n"

    @staticmethod
    def _cells(row: list[Entry], escape: Callable[[str], str], bold: str) -> list[str]:
        return [(bold if entry.best else "{}").format(escape(entry.text)) for entry in row]


def words(texts: Iterable[Any]) -> list[Entry]:
    return [Entry.words(str(text)) for text in texts]


def numbers(values: Iterable[float], show: Callable[[float], str]) -> list[Entry]:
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


def latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
