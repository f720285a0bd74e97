"""Data in: files, benchmark sets, MOA streams, standard input and Python objects, read as rows."""

from .sources import Columns, Labels, Source, open_stream
from .tools import convert, describe, load

__all__ = ["Columns", "Labels", "Source", "convert", "describe", "load", "open_stream"]
