"""The parts of a report, and how they become a page and files."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import jinja2
from markupsafe import Markup
from matplotlib.figure import Figure

from . import latex
from .style import COLUMN, page_fonts
from .tables import Table

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass(frozen=True)
class Picture:
    """Its ``name`` is that of its files."""

    name: str
    caption: str
    figure: Figure

    @property
    def is_wide(self) -> bool:
        return self.figure.get_figwidth() > COLUMN


@dataclass(frozen=True)
class Text:
    """A paragraph; with a title, a notice."""

    text: str
    title: str = ""


@dataclass(frozen=True)
class Group:
    """Parts that are laid out together, as the template's ``layout`` of that name does it."""

    layout: str
    title: str
    parts: Sequence["Part"]


@dataclass(frozen=True)
class Verbatim:
    """A command or a traceback."""

    text: str


Part = Table | Picture | Text | Group | Verbatim


def files(title: str, lead: str, sections: Sequence[Group]) -> dict[str, str | bytes]:
    """Each named table and picture in every form, then report.tex and report.html."""
    made: dict[str, str | bytes] = {}
    drawings = {}
    for part in leaves(sections):
        if isinstance(part, Table) and part.name:
            made[f"tables/{part.name}.csv"] = part.csv()
            made[f"tables/{part.name}.md"] = part.markdown()
            made[f"tables/{part.name}.tex"] = latex.table(part)
        elif isinstance(part, Picture):
            made[f"figures/{part.name}.svg"] = svg = _render(part, "svg")
            made[f"figures/{part.name}.pdf"] = _render(part, "pdf")
            # Matplotlib has escaped the text.
            drawings[part] = Markup(svg[svg.index(b"<svg") :].decode())
    made["report.tex"] = latex.article(title, lead, _floats(sections))
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made["report.html"] = templates.get_template("report.html").render(
        title=title,
        lead=lead,
        sections=sections,
        drawings=drawings,
        fonts=page_fonts("".join(drawings.values())),
    )
    return made


def leaves(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Group):
            yield from leaves(part.parts)
        else:
            yield part


def _floats(parts: Sequence[Part]) -> Iterator[str]:
    """A table without a title, such as a long list of tests, is not meant for a paper."""
    for part in leaves(parts):
        if isinstance(part, Table) and part.name and part.title:
            yield latex.table_float(part)
        elif isinstance(part, Picture):
            yield latex.figure_float(part.name, part.caption, list(part.figure.get_size_inches()))


def _render(picture: Picture, form: str) -> bytes:
    file = io.BytesIO()
    metadata = _NO_METADATA if form == "svg" else {"CreationDate": None}
    picture.figure.savefig(file, format=form, metadata=metadata)
    return file.getvalue()
