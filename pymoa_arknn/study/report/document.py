"""The parts of a report, and how they become a page and files."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from markupsafe import Markup
from matplotlib.figure import Figure

from ..._files import replacing
from .tables import Table

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass(frozen=True)
class Picture:
    """Its ``name`` is that of its files; a picture without one is only for the page."""

    name: str
    caption: str
    figure: Figure
    on_page: bool = True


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
    legend: dict[str, tuple[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Command:
    text: str


Part = Table | Picture | Text | Group | Command


def write(out: Path, title: str, lead: str, sections: Sequence[Group]) -> None:
    """Writes report.html, and each named table and picture in every form."""
    written = set()
    drawings = {}

    def save(path: Path, content: str | bytes) -> None:
        written.add(path)
        path.parent.mkdir(exist_ok=True)
        write_file(path, content)

    for part in leaves(sections):
        if isinstance(part, Table) and part.name:
            save(out / "tables" / f"{part.name}.csv", part.csv())
            save(out / "tables" / f"{part.name}.md", part.markdown())
            save(out / "tables" / f"{part.name}.tex", part.latex())
        elif isinstance(part, Picture):
            svg = _render(part, "svg")
            # Matplotlib has escaped the text.
            drawings[part] = Markup(svg[svg.index(b"<svg") :].decode())
            if part.name:
                save(out / "figures" / f"{part.name}.svg", svg)
                save(out / "figures" / f"{part.name}.pdf", _render(part, "pdf"))
    _remove_stale(out, written)
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("report.html").render(
        title=title, lead=lead, sections=sections, drawings=drawings
    )
    write_file(out / "report.html", page)


def leaves(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Group):
            yield from leaves(part.parts)
        else:
            yield part


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(
            content.encode(errors="replace") if isinstance(content, str) else content
        )


def _render(picture: Picture, form: str) -> bytes:
    file = io.BytesIO()
    picture.figure.savefig(
        file,
        format=form,
        bbox_inches="tight" if picture.name else None,
        metadata=_NO_METADATA if form == "svg" else {"CreationDate": None},
    )
    return file.getvalue()


def _remove_stale(out: Path, written: set[Path]) -> None:
    """An earlier study's figure must not pass for this one's. Only files that we wrote go."""
    listing = out / "cells" / "written.txt"
    earlier = listing.read_text().split() if listing.exists() else []
    names = sorted(path.relative_to(out).as_posix() for path in written)
    for folder in ("tables", "figures"):
        for path in (out / folder).glob("*"):
            if f"{folder}/{path.name}" in earlier and path not in written:
                path.unlink()
    write_file(listing, "\n".join(names) + "\n")
