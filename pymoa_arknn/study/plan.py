"""What a study is to measure, and with what."""

import os
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._run import Protocol
from ..data import Source
from ..errors import InputError
from . import datasets, metrics
from .grid import Entrant

_REPEATS = {"seed": "--seeds", "shuffle": "--shuffle"}


@dataclass(frozen=True)
class Plan:
    sources: dict[str, Source]
    entrants: list[Entrant]
    protocols: list[Protocol]  # One for each repeat.
    reading: dict[str, Any] = field(default_factory=dict)  # Keywords for open_stream.
    limit: int | None = None
    metrics: list[str] = field(default_factory=list)
    tune: bool = False
    paper_folder: Path | None = None  # Set if it is the paper's study, of the sets in that folder.

    def check(self) -> None:
        if not (self.sources and self.entrants and self.protocols):
            raise InputError("a study needs at least one data set, one learner and one seed")
        for protocol in self.protocols:
            protocol._replace(limit=self.limit).check()
        metrics.check(self.metrics)
        if self.tune:
            metrics.check_tuning(self.metrics, self.common_options, bool(self.grids))

    @property
    def grids(self) -> dict[str, dict[str, dict[str, Any]]]:
        grids: dict[str, dict[str, dict[str, Any]]] = {}
        for one in self.entrants:
            if one.grid:
                grids.setdefault(one.grid, {})[one.name] = one.options
        return grids

    @property
    def common_options(self) -> dict[str, Any]:
        """The options that all runs have, where they are not at their defaults."""
        return {
            name: value
            for name, value in self.protocols[0]._asdict().items()
            if name not in _REPEATS and value != Protocol._field_defaults[name]
        }

    def command(self, out: Path) -> str:
        """For a shell. Data and learners that came from memory are given by their names."""
        if self.paper_folder:
            words = ["reproduce", "--data-dir", str(self.paper_folder)]
        else:
            words = ["compare", "--data", *map(self._spelt_source, self.sources)]
            words += ["--learner", *dict.fromkeys(one.spelling for one in self.entrants)]
            words += self._flags()
        return shlex.join(["python", "-m", "pymoa_arknn", *words, "--out", str(out)])

    def _spelt_source(self, name: str) -> str:
        source = self.sources[name]
        if not datasets.is_named(source):
            return name
        text: str = os.fspath(source)
        return text if name in (text, datasets.stem(text)) else f"{name}={text}"

    def _flags(self) -> list[str]:
        words = []
        for name, flag in _REPEATS.items():
            seeds = dict.fromkeys(getattr(protocol, name) for protocol in self.protocols)
            words += [] if None in seeds else [flag, *map(str, seeds)]
        words += ["--metric", *self.metrics] if self.metrics else []
        options = self.reading | {"limit": self.limit, "tune": self.tune} | self.common_options
        for name, value in options.items():
            flag = f"--{name.replace('_', '-')}"
            if value is not None and value is not False:
                words += [flag] if value is True else [flag, _spelt(value)]
        return words


def _spelt(value: Any) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{name}={kind}" for name, kind in value.items())
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return ",".join(map(str, value)) if is_list else str(value)


@dataclass(frozen=True)
class Resources:
    """Where and how to run; none of it changes a metric."""

    jobs: int | None
    timeout: float | None
    scheduler: str | None
    progress: bool

    def check(self) -> None:
        for name, value in (("jobs", self.jobs), ("timeout", self.timeout)):
            if value is not None and not value > 0:
                raise InputError(f"{name} must be above 0, not {value}")
