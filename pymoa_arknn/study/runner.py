"""Carries out a study: reads the data, then runs and stores the cells that are not yet stored."""

import os
import sys
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from .. import _jvm, _run
from ..data import Labels, Source
from ..errors import InputError
from . import datasets, environment, grid
from .datasets import DataSet, Facts
from .grid import CONTROL, Cell, Failure, Outcome
from .store import Store
from .workers import run_locally, run_on_cluster

FRAMES = ("results", "runs", "labels", "curves")  # Attributes of a Study, and its CSV files.


@dataclass(frozen=True)
class Plan:
    """What to measure."""

    sources: dict[str, Source]
    learners: list[str]
    protocols: list[_run.Protocol]  # One for each repeat.
    labels: Labels = None
    limit: int | None = None
    paper_scores: bool = False


@dataclass(frozen=True)
class Resources:
    """Where and how to run; none of it changes a metric."""

    jobs: int | None
    timeout: float | None
    scheduler: str | None
    progress: bool


class Run(NamedTuple):
    data: str
    learner: str
    protocol: _run.Protocol
    outcome: Outcome


class Findings(NamedTuple):
    plan: Plan
    facts: dict[str, Facts]  # Of the data sets that could be read.
    runs: list[Run]  # The control's among them.
    computed: int  # Cells run now.
    reused: int  # Cells that were already stored.


def carry_out(plan: Plan, resources: Resources, out: Path) -> Findings:
    _check(plan, resources)
    _protect_inputs(plan, out)
    data = {name: _read(name, plan) for name in plan.sources}
    readable = {name: one for name, one in data.items() if isinstance(one, DataSet)}
    _require_one_kind(readable)
    places = {
        (name, learner, protocol): _cell(data[name], learner, protocol, plan)
        for name, learner, protocol in product(data, [*plan.learners, CONTROL], plan.protocols)
    }
    asked = [cell for (_, learner, _), cell in places.items() if learner in plan.learners]
    refusals = list(dict.fromkeys(cell.message for cell in asked if isinstance(cell, Failure)))
    if not any(isinstance(cell, Cell) for cell in asked):
        raise InputError(refusals[0])
    if resources.progress:
        for message in refusals:
            print(f"error: {message}", file=sys.stderr)

    (out / "cells").mkdir(parents=True, exist_ok=True)
    store = Store(out / "cells", environment.build())
    cells = dict.fromkeys(cell for cell in places.values() if isinstance(cell, Cell))
    outcomes: dict[Cell, Outcome] = {cell: found for cell in cells if (found := store.load(cell))}
    missing = [cell for cell in cells if cell not in outcomes]
    if missing:
        if resources.progress and (outdated := store.outdated(missing)):
            print(
                f"Another version of pymoa_arknn measured {outdated:,} of the stored cells. "
                "They are run again, so that all scores and times come from the same code.",
                file=sys.stderr,
            )
        outcomes |= _compute(missing, len(cells), readable, resources, store)
    runs = [
        Run(*place, outcomes[cell] if isinstance(cell, Cell) else cell)
        for place, cell in places.items()
    ]
    facts = {name: one.facts for name, one in readable.items()}
    return Findings(plan, facts, runs, len(missing), len(cells) - len(missing))


def _check(plan: Plan, resources: Resources) -> None:
    if not (plan.sources and plan.learners and plan.protocols):
        raise InputError("a study needs at least one data set, one learner and one seed")
    for protocol in plan.protocols:
        protocol._replace(limit=plan.limit).check()
    for name, value in (("jobs", resources.jobs), ("timeout", resources.timeout)):
        if value is not None and not value > 0:
            raise InputError(f"{name} must be above 0, not {value}")


def _protect_inputs(plan: Plan, out: Path) -> None:
    written = {os.path.realpath(out / f"{name}.csv") for name in FRAMES}
    for source in filter(datasets.is_named, plan.sources.values()):
        path = os.path.realpath(source)
        if path in written or Path(path).parent == (out / "tables").resolve():
            raise InputError(f"{source} could be overwritten by the results; use another folder")


def _read(name: str, plan: Plan) -> DataSet | Failure:
    try:
        return datasets.read(name, plan.sources[name], plan.labels, plan.limit)
    except InputError as error:
        return Failure.of(error)
    except OSError as error:
        return Failure(grid.BAD_INPUT, f"{name}: {error.strerror or error}")


def _require_one_kind(data: dict[str, DataSet]) -> None:
    example = {one.facts.multi_label: name for name, one in data.items()}
    if len(example) > 1:
        raise InputError(
            f"{example[True]} is multi-label and {example[False]} is single-label; "
            "they share no learner, so compare them in separate studies"
        )


def _cell(
    data: DataSet | Failure, learner: str, protocol: _run.Protocol, plan: Plan
) -> Cell | Failure:
    """The cell, or why it cannot run: a typing mistake should not wait for its turn."""
    if isinstance(data, Failure):
        return data
    if learner == CONTROL and not data.facts.multi_label:
        learner = "functions.NoChange"
    try:
        _run.new_model(learner, data.schema)
    except Exception as error:
        return Failure.of(error)
    return Cell(data.facts.digest, learner, protocol, plan.paper_scores)


def _compute(
    cells: list[Cell], total: int, data: dict[str, DataSet], resources: Resources, store: Store
) -> dict[Cell, Outcome]:
    from tqdm import tqdm

    names = {one.facts.digest: name for name, one in data.items()}
    blocks = {one.facts.digest: one.blocks for one in data.values()}
    cells = grid.longest_first(cells, {one.facts.digest: one.facts.rows for one in data.values()})
    if resources.scheduler is None:
        finishing = run_locally(cells, blocks, resources.timeout, resources.jobs or _jvm.cores())
    else:
        finishing = run_on_cluster(cells, blocks, resources.timeout, resources.scheduler)
    watched = resources.progress and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    bar = tqdm(
        total=total, initial=total - len(cells), unit=" cells", leave=False, disable=not watched
    )
    outcomes = {}
    with closing(finishing), bar:
        for cell, outcome in finishing:
            outcomes[cell] = outcome
            if not isinstance(outcome, Failure):
                store.save(cell, outcome)
            elif resources.progress:
                where = f"{cell.learner} on {names[cell.digest]}"
                bar.write(f"{outcome.status}: {where}: {outcome.message}", file=sys.stderr)
            bar.update()
    return outcomes
