"""How figures look. They are drawn at the size at which a paper prints them, and need no colour.

All lengths are in inches. Figures are drawn inside ``style()``, without pyplot's global state.
"""

import base64
import io
import math
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from fontTools.subset import Options, Subsetter  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import EngFormatter, FuncFormatter

from ..grid import CONTROL

# Just within the column and the page of LaTeX's two-column article. IEEE's and ACM's are wider.
COLUMN, PAGE = 3.15, 6.45
INK, MUTED = "#1c2430", "#5d6675"
LINE_HEIGHT = 0.15

# Okabe and Ito's colours, then Tol's: both sets are safe for the colour-blind.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#332288"),
    *("#999933", "#882255", "#44aa99", "#aa4499", "#117733", "#997700"),
)
_MARKERS = "os^DvPX<>*p"
_DASHES = ("solid", (0, (4, 1.5)), (0, (5, 1.2, 1, 1.2)))
_LONGEST_NAME = 36
_LEGEND_HANDLE = 0.44
# Around each panel, for its ticks, labels and title.
_LEFT, _BELOW, _RIGHT, _TITLE = 0.52, 0.36, 0.1, 0.17

# Keywords of a matplotlib line.
Look = dict[str, Any]


def looks(names: Sequence[str]) -> dict[str, Look]:
    """Each learner's look in every figure. Markers and dashes tell them apart in greyscale."""
    styles = zip(names, cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES), cycle((True, False)))
    return {
        name: {
            "color": colour,
            "marker": marker,
            "linestyle": dashes,
            "markerfacecolor": colour if is_filled else "white",
        }
        for name, colour, marker, dashes, is_filled in styles
    } | {CONTROL: {"color": MUTED, "marker": ".", "linestyle": "dotted"}}


@contextmanager
def style() -> Iterator[None]:
    settings: dict[Any, Any] = {
        "font.size": 8,
        # It comes with matplotlib, suits a paper's text, and is embedded in a third of the time
        # that the default font takes. The others have its widths, for viewers of an SVG file.
        "font.family": "serif",
        "font.serif": ["STIXGeneral", "Times New Roman", "Liberation Serif"],
        "text.parse_math": False,  # Names such as "$x$" are the user's.
        "text.color": INK,
        "lines.linewidth": 0.9,
        "lines.markersize": 3.5,
        "lines.markeredgewidth": 0.7,
        "axes.edgecolor": MUTED,
        "axes.linewidth": 0.6,
        "axes.labelcolor": INK,
        "axes.labelpad": 2.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e4e7ec",
        "grid.linewidth": 0.5,
        "svg.fonttype": "none",
        "svg.hashsalt": "study",
        "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    }
    for axis in ("xtick", "ytick"):
        settings |= {f"{axis}.color": MUTED, f"{axis}.major.size": 2, f"{axis}.major.pad": 2}
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # The user's own, such as a tight bounding box, would resize them.
        matplotlib.rcParams.update(settings)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def page_fonts(text: str) -> dict[str, str]:
    """The figures' font in each weight, cut down to this text's letters and in Base64.

    A browser without it would set their labels wider than the room that they have.
    """
    fonts = {}
    for weight in ("normal", "bold"):
        font = TTFont(findfont(FontProperties(weight=weight)), recalcTimestamp=False)
        subsetter = Subsetter(Options(drop_tables=["FFTM", "GDEF", "GPOS", "GSUB"]))
        subsetter.populate(text=text)
        subsetter.subset(font)
        font.save(file := io.BytesIO())
        fonts[weight] = base64.b64encode(file.getvalue()).decode()
    return fonts


def short(name: str, longest: int = _LONGEST_NAME) -> str:
    """Options come last, so the middle is what goes."""
    half = longest // 2
    name = " ".join(name.split())
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def shortened(names: Iterable[object], longest: int = _LONGEST_NAME) -> list[str]:
    """Where cutting the middle would make names alike, the part in which they differ stays."""
    whole = [" ".join(str(name).split()) for name in names]
    cut = [short(name, longest) for name in whole]

    def distinct(name: str, usual: str) -> str:
        alike = [other for other, its in zip(whole, cut, strict=True) if its == usual]
        if len(alike) == 1:
            return usual
        same = next(
            (at for at, letters in enumerate(zip(*alike, strict=False)) if len(set(letters)) > 1), 0
        )
        head = longest // 3
        return f"{name[:head]}…{name[max(0, same - 4) :][: longest - head - 2]}…"

    return list(map(distinct, whole, cut))


def widest(texts: Iterable[str]) -> float:
    font = FontProperties()
    sizes = (text_to_path.get_text_width_height_descent(text, font, False) for text in texts)
    return max((size[0] for size in sizes), default=0) / 70  # Points, with some to spare.


def add_axes(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    wide, high = figure.get_size_inches()
    return figure.add_axes((left / wide, bottom / high, width / wide, height / high))


class Legend:
    """Rows of entries across the top of a figure, where they cover nothing."""

    def __init__(self, handles: Mapping[str, Any], width: float) -> None:
        self._handles = list(handles.values())
        self._names = shortened(handles)
        widths = [widest([name]) + _LEGEND_HANDLE for name in self._names]
        self._rows = 1
        while self._rows < len(widths):
            columns = np.array_split(widths, math.ceil(len(widths) / self._rows))
            if sum(map(max, columns)) <= width:
                break
            self._rows += 1
        self.height = self._rows * LINE_HEIGHT + 0.05

    @classmethod
    def of_lines(cls, lines: Mapping[str, Look], width: float) -> "Legend":
        return cls({name: Line2D([], [], **look) for name, look in lines.items()}, width)

    def draw(self, figure: Figure) -> None:
        if self._handles:
            spacing = {"columnspacing": 1, "handletextpad": 0.5, "labelspacing": 0.3}
            figure.legend(
                self._handles,
                self._names,
                loc="upper center",
                ncols=math.ceil(len(self._names) / self._rows),
                frameon=False,
                handlelength=2.4,
                borderpad=0,
                borderaxespad=0.3,
                **spacing,
            )


def panels(titles: Sequence[str], lines: Mapping[str, Look]) -> tuple[Figure, list[Axes]]:
    """One panel is a column wide, and several share a page. A legend of the lines is above them."""
    across = len(titles) if len(titles) <= 3 else 2 if len(titles) == 4 else 3
    down, width = math.ceil(len(titles) / across), COLUMN if across == 1 else PAGE
    legend = Legend.of_lines(lines, width)
    wide, high = width / across, 2.0 if down == 1 else 1.8 if down == 2 else 1.5
    figure = Figure(figsize=(width, down * high + legend.height))
    legend.draw(figure)
    made = []
    for place, title in enumerate(shortened(titles, int(13 * (wide - _LEFT)))):
        row, column = divmod(place, across)
        corner = column * wide + _LEFT, (down - row - 1) * high + _BELOW
        above = _TITLE if title else 0.05
        axes = add_axes(figure, *corner, wide - _LEFT - _RIGHT, high - _BELOW - above)
        axes.set_title(title, loc="left", y=1, pad=3, fontsize=8.5, fontweight="bold")
        axes.locator_params(nbins=4)
        axes.xaxis.set_major_formatter(FuncFormatter(compact))
        axes.yaxis.set_major_formatter(FuncFormatter(compact))
        axes.grid(axis="y")
        made.append(axes)
    return figure, made


def compact(value: float, _place: int | None = None) -> str:
    """A tick's label, in few characters at any size."""
    if value and not 1e-3 <= abs(value) < 1e3:
        return str(EngFormatter(sep="")(value))
    return f"{value:.4g}".replace("-", "\N{MINUS SIGN}")
