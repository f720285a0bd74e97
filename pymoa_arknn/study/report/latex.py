"""Tables as LaTeX that fits a two-column paper, and the floats that hold tables and figures.

A table gets the largest type in which it fits a column, or else the page. One that is wider still
is set in blocks, one below another. Widths are estimated here, so TeX also shrinks the result if
it is too large for the place where the user puts it.
"""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from .tables import GAP, PLUS_MINUS, Entry, Table

# In points, for LaTeX's two-column article. The height leaves room for a caption.
_COLUMN, _PAGE, _HEIGHT = 229, 469, 480
_MOST_WAITING = 36  # LaTeX can hold only so many floats that it has not yet placed.
_PADDING = 6  # Between two columns.
_LINE_OF_TEXT, _LINE_OF_TITLE = 34, 11  # Characters, after which each is wrapped.

_ESCAPES = str.maketrans(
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
        PLUS_MINUS: r"$\pm$",
    }
)
_SHRINK = r"""\ifdefined\resizebox
\ifdim\wd0>\linewidth\setbox0\hbox{\resizebox{\linewidth}{!}{\box0}}\fi
\ifdim\dimexpr\ht0+\dp0>.88\textheight\setbox0\hbox{\resizebox*{!}{.88\textheight}{\box0}}\fi
\fi"""


class _Type(NamedTuple):
    command: str
    em: float
    line: float


_TYPES = _Type("small", 9.25, 11), _Type("footnotesize", 8.5, 9.5), _Type("scriptsize", 8, 8)


class _Layout(NamedTuple):
    type: _Type
    blocks: list[list[int]]  # The columns of each, with the first in all of them.
    is_wide: bool


def escape(text: str) -> str:
    """pdfLaTeX knows Greek letters, which names of settings often have, only in formulas."""
    text = " ".join(text.split()).translate(_ESCAPES)
    return re.sub("[α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ]", lambda found: _greek(found[0]), text)  # noqa: RUF001


def _greek(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return f"$\\{name.title() if letter.isupper() else name.lower()}$"


def table(source: Table) -> str:
    """For within a ``table`` or ``table*``. It needs booktabs and, to shrink, graphicx."""
    layout = _layout(source)
    blocks = "\\\\ \\noalign{\\medskip}\n".join(_tabular(source, one) for one in layout.blocks)
    if len(layout.blocks) > 1:
        blocks = f"\\begin{{tabular}}{{@{{}}c@{{}}}}\n{blocks}\\end{{tabular}}"
    return (
        f"\\noindent{{\\{layout.type.command}\\setlength{{\\tabcolsep}}{{{_PADDING / 2:g}pt}}%\n"
        f"\\setbox0\\hbox{{%\n{blocks}}}%\n{_SHRINK}\n\\box0}}\n"
    )


def table_float(source: Table) -> str:
    caption = ". ".join(filter(None, (source.title, source.note)))
    body = (
        f"{_caption('tab', source.name, caption)}\\smallskip\n\\input{{tables/{source.name}.tex}}"
    )
    return _float("table", _layout(source).is_wide, body)


def figure_float(name: str, caption: str, inches: Sequence[float]) -> str:
    width, height = (72.27 * length for length in inches)
    size = r"[height=.88\textheight]" if height > _HEIGHT else ""
    body = f"\\includegraphics{size}{{figures/{name}.pdf}}\n{_caption('fig', name, caption)}"
    return _float("figure", width > _COLUMN, body)


def article(title: str, lead: str, floats: Iterable[str]) -> str:
    lines = [
        r"\documentclass[twocolumn]{article}",
        r"\usepackage{booktabs,graphicx}",
        r"\begin{document}",
        r"\suppressfloats[t]",
        rf"\section*{{\raggedright {escape(title)}}}",
        rf"{{\raggedright {escape(lead)}\par}}",
    ]
    for place, one in enumerate(floats, 1):
        lines += ["", one, *([r"\clearpage"] if place % _MOST_WAITING == 0 else [])]
    return "\n".join([*lines, r"\end{document}", ""])


def _caption(kind: str, name: str, text: str) -> str:
    """Names in it may be too long to hyphenate, so its lines may be loose."""
    return rf"\sloppy\caption{{{escape(text)}}}\label{{{kind}:{name}}}"


def _float(kind: str, is_wide: bool, body: str) -> str:
    kind += "*" if is_wide else ""
    return f"\\begin{{{kind}}}[tp]\n\\centering\n{body}\n\\end{{{kind}}}"


def _layout(source: Table) -> _Layout:
    ems = [_column_ems(source, place) for place in range(len(source.columns))]
    lines = 4 + sum(max(len(_wrapped(entry.text)) for entry in row) for row in source.rows)
    for room, types in ((_COLUMN, _TYPES[:2]), (_PAGE, _TYPES)):
        for size in types:
            if len(blocks := _blocks(ems, size, room)) == 1 and lines * size.line <= _HEIGHT:
                return _Layout(size, blocks, room == _PAGE)
    _, middle, least = _TYPES
    fits = len(_blocks(ems, middle, _PAGE)) * lines * middle.line <= _HEIGHT
    size = middle if fits else least
    return _Layout(size, _blocks(ems, size, _PAGE), is_wide=True)


def _blocks(ems: list[float], size: _Type, room: float) -> list[list[int]]:
    """The fewest blocks, of about as many columns each, that fit the room."""
    widths, others = [em * size.em + _PADDING for em in ems], range(1, len(ems))
    for count in others:
        step = math.ceil(len(others) / count)
        blocks = [[0, *others[start : start + step]] for start in range(0, len(others), step)]
        if step == 1 or all(sum(widths[at] for at in block) <= room for block in blocks):
            return blocks
    return [[0]]


def _column_ems(source: Table, place: int) -> float:
    title = max(map(_ems, _title_lines(source, place)))
    return max([title, *(_entry_ems(row[place]) for row in source.rows)])


def _entry_ems(entry: Entry) -> float:
    main, _, spread = _parts(entry)
    bold = 1.15 if entry.best else 1
    return bold * max(map(_ems, _wrapped(main))) + (0.8 * _ems(f"M{spread}") if spread else 0)


def _ems(text: str) -> float:
    """About the width of a text in Computer Modern."""
    return sum(
        0.3 if c in " .,:;()-il" else 0.76 if c.isupper() or c in "mw" else 0.5 for c in text
    )


def _parts(entry: Entry) -> tuple[str, str, str]:
    has_spread = not math.isnan(entry.spread)
    return entry.text.partition(f" {PLUS_MINUS} ") if has_spread else (entry.text, "", "")


def _wrapped(text: str, width: int = _LINE_OF_TEXT) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False) or [""]


def _title_lines(source: Table, place: int) -> list[str]:
    """Broken between words, unless a word is very long."""
    title = source.columns[place].title
    longest_word = max(map(len, title.split()), default=0)
    return _wrapped(title, min(max(_LINE_OF_TITLE, longest_word), 2 * _LINE_OF_TITLE))


def _stacked(lines: list[str], side: str, anchor: str) -> str:
    text = r"\\".join(map(escape, lines))
    stack = rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"
    return stack if len(lines) > 1 else text


def _cell(entry: Entry) -> str:
    main, _, spread = _parts(entry)
    text = _stacked(_wrapped(main), "l", "t")
    text = rf"\textbf{{{text}}}" if entry.best else text
    return text + (rf"\textsubscript{{$\pm${escape(spread)}}}" if spread else "")


def _tabular(source: Table, places: list[int]) -> str:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    sides = {at: "l" if source.columns[at].is_text else "r" for at in places}
    body = [line(_cell(row[at]) for at in places) for row in source.rows]
    if source.footer_rows:
        body.insert(-source.footer_rows, r"\midrule")
    lines = [rf"\begin{{tabular}}{{{''.join(sides.values())}}}", r"\toprule"]
    if source.groups:
        spans, rules, start = [], "", 1
        for name, run in groupby(source.columns[at].group for at in places):
            width = len(list(run))
            spans.append(rf"\multicolumn{{{width}}}{{c}}{{{escape(name)}}}")
            rules += rf"\cmidrule(lr){{{start}-{start + width - 1}}}" if name else ""
            start += width
        lines.append(line(spans) + rules)
    lines.append(line(_stacked(_title_lines(source, at), sides[at], "b") for at in places))
    return "\n".join([*lines, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"])
