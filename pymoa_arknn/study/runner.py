"""Carries out a study: reads the data, runs the cells that are not yet stored, and reports."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import _jvm, _run, outside
from ..errors import InputError
from . import datasets, environment, folder, store
from .cells import BAD_INPUT, Cell, Failure, Outcome, longest_first
from .datasets import DataSet
from .findings import Findings, Run
from .grid import CONTROL
from .plan import Plan, Resources
from .recipes import Recipe
from .workers import run_locally, run_on_cluster

if TYPE_CHECKING:
    from .results import Study

# For each data set, learner, seed and shuffle: the cell, or why it cannot run.
Places = dict[tuple[str, str, int | None, int | None], Cell | Failure]


def carry_out(plan: Plan, resources: Resources, out: Path) -> "Study":
    plan.check()
    resources.check()
    _protect_inputs(plan, out)
    data = {name: _read(name, plan) for name in plan.sources}
    readable = {name: one for name, one in data.items() if isinstance(one, DataSet)}
    learners = [one.name for one in plan.entrants]
    places: Places = dict(_places(plan, data))
    _refuse_or_warn([cell for place, cell in places.items() if place[1] in learners], resources)
    with folder.claimed(out):
        outcomes, computed = _outcomes(places, readable, resources, store.Store(out))
        runs = [
            Run(*place, outcomes[cell], store.key(cell, environment.build()))
            if isinstance(cell, Cell)
            else Run(*place, cell)
            for place, cell in places.items()
        ]
        findings = Findings(
            command=plan.command(out),
            learners=learners,
            grids=plan.grids,
            protocol=plan.common_options,
            facts={name: one.facts for name, one in readable.items()},
            runs=runs,
            metrics=plan.metrics,
            tune=plan.tune,
        )

        from . import report
        from .results import Study

        study = Study(findings, out, computed)
        report.write(study)
    return study


def _protect_inputs(plan: Plan, out: Path) -> None:
    written = {os.path.realpath(out / f"{name}.csv") for name in folder.FRAMES}
    for source in filter(datasets.is_named, plan.sources.values()):
        path = os.path.realpath(source)
        if path in written or Path(path).parent == (out / "tables").resolve():
            raise InputError(f"{source} could be overwritten by the results; use another folder")


def _read(name: str, plan: Plan) -> DataSet | Failure:
    try:
        reading = plan.protocols[0].reading(plan.reading)
        data = datasets.read(name, plan.sources[name], reading, plan.limit)
        _try_protocol(name, data, plan.protocols[0])
    except InputError as error:
        return Failure.of(error)
    except OSError as error:
        return Failure(BAD_INPUT, f"{name}: {error.strerror or error}")
    return data


def _try_protocol(name: str, data: DataSet, protocol: _run.Protocol) -> None:
    """A drift or a time column that does not fit the data gets one message, not one a cell."""
    if protocol.drift or protocol.time or protocol.unscored >= data.facts.rows:
        stream = datasets.Replay(data.blocks).open()
        try:
            _run.run(outside.new_model(CONTROL, stream, None), stream, protocol)
        except InputError as error:
            raise InputError(f"{name}: {str(error).removeprefix(': ')}") from None


def _places(plan: Plan, data: dict[str, DataSet | Failure]) -> Iterator[Any]:
    named = {one.name: _recipe(one.learner) for one in plan.entrants}
    recipes = named | {CONTROL: Recipe(CONTROL)}
    for (name, rows), (learner, recipe) in product(data.items(), recipes.items()):
        for protocol in plan.protocols:
            place = name, learner, protocol.seed, protocol.shuffle
            if isinstance(rows, Failure) or isinstance(recipe, Failure):
                yield place, rows if isinstance(rows, Failure) else recipe
            else:
                scores, timed = plan.paper_folder is not None, learner in named
                cell = Cell(rows.facts.digest, recipe, protocol, scores, timed)
                yield place, _refusal(recipe, rows) or cell


def _recipe(learner: Any) -> Recipe | Failure:
    try:
        return Recipe.of(learner)
    except Exception as error:  # Importing a user's module runs their code.
        return Failure.of(error)


def _refusal(recipe: Recipe, data: DataSet) -> Failure | None:
    """A typing mistake should not wait for its turn.

    A user's own code runs only in workers. It may crash, and this process may hold an older build.
    """
    try:
        if not recipe.code:
            _run.new_model(recipe.command, data.schema)
    except Exception as error:
        return Failure.of(error)
    return None


def _refuse_or_warn(asked: list[Cell | Failure], resources: Resources) -> None:
    refusals = list(dict.fromkeys(cell for cell in asked if isinstance(cell, Failure)))
    if all(isinstance(cell, Failure) and cell.status == BAD_INPUT for cell in asked):
        raise InputError(refusals[0].message)
    for refusal in refusals if resources.progress else ():
        print(f"{refusal.traceback}error: {refusal.message}", file=sys.stderr)


def _outcomes(
    places: Places, data: dict[str, DataSet], resources: Resources, stored: store.Store
) -> tuple[dict[Cell, Outcome], int]:
    """Every cell's outcome, and how many of them had to be run."""
    from tqdm import tqdm

    build = environment.build()
    cells = {cell: place for place, cell in places.items() if isinstance(cell, Cell)}
    outcomes: dict[Cell, Outcome] = {
        cell: found for cell in cells if (found := stored.load(store.key(cell, build)))
    }
    missing = [cell for cell in cells if cell not in outcomes]
    if not missing:
        return outcomes, 0
    if resources.progress and (outdated := stored.outdated(missing, build)):
        print(
            f"Another version of pymoa_arknn measured {outdated:,} of the stored cells. They are "
            "run again, so that all scores and times come from the same code. The 'report' "
            "command gives a stored study's report without running anything.",
            file=sys.stderr,
        )
    watched = resources.progress and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    bar = tqdm(
        total=len(cells), initial=len(outcomes), unit=" cells", leave=False, disable=not watched
    )
    shown = set()  # One fault often fails every cell of a learner.
    with closing(_start(missing, data, resources)) as finishing, bar:
        for cell, outcome in finishing:
            outcomes[cell] = outcome
            if not isinstance(outcome, Failure):
                stored.save(cell, build, outcome)
            elif resources.progress:
                name, learner = cells[cell][:2]
                trace = "" if outcome.traceback in shown else outcome.traceback
                shown.add(trace)
                line = f"{outcome.status}: {learner} on {name}: {outcome.message}"
                bar.write(f"{line}\n{trace}".rstrip(), file=sys.stderr)
            bar.update()
    return outcomes, len(missing)


def _start(cells: list[Cell], data: dict[str, DataSet], resources: Resources) -> Any:
    blocks = {one.facts.digest: one.blocks for one in data.values()}
    cells = longest_first(cells, {one.facts.digest: one.facts.rows for one in data.values()})
    if resources.scheduler is None:
        return run_locally(cells, blocks, resources.timeout, resources.jobs or _jvm.cores())
    return run_on_cluster(cells, blocks, resources.timeout, resources.scheduler)
