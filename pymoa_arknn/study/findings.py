"""What a study found, and its form on disk: study.json, which refers to the stored cells."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from .cells import Failure, Outcome
from .datasets import Facts
from .store import Store

FILE = "study.json"
FORMAT = 1


class Run(NamedTuple):
    data: str
    learner: str
    seed: int | None
    shuffle: int | None
    outcome: Outcome
    key: str = ""  # Of its stored cell.


class Findings(NamedTuple):
    """All that a report needs. It holds no data and no learner, so any release can read it."""

    command: str  # The shell command that repeats the study.
    learners: list[str]
    grids: dict[str, dict[str, dict[str, Any]]]  # For each grid, its learners and their options.
    protocol: dict[str, Any]  # The options that every run has.
    facts: dict[str, Facts]  # Of the data sets that could be read.
    runs: list[Run]  # The control's among them.
    metrics: list[str]  # Those to rank and table; if none, the usual ones.
    tune: bool  # Whether each grid counts as one learner, at its best setting on the prefix.

    def to_json(self) -> str:
        stored = {"format": FORMAT} | self._asdict()
        stored["facts"] = {name: facts._asdict() for name, facts in self.facts.items()}
        stored["runs"] = [_stored_run(run) for run in self.runs]
        return json.dumps(stored) + "\n"

    @classmethod
    def read(cls, out: Path) -> "Findings":
        path = out / FILE
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("format") == FORMAT:
                stored["facts"] = {name: Facts(**facts) for name, facts in stored["facts"].items()}
                stored["runs"] = [_loaded_run(run, out) for run in stored["runs"]]
                return cls(**stored)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path} is damaged; run the study again to mend it") from None
        raise InputError(
            f"{path} was written by a later version of pymoa_arknn; upgrade to open it"
        )


def _stored_run(run: Run) -> dict[str, Any]:
    place = {"data": run.data, "learner": run.learner, "seed": run.seed, "shuffle": run.shuffle}
    if isinstance(run.outcome, Failure):
        return place | {"failure": run.outcome._asdict()}
    return place | {"cell": run.key}


def _loaded_run(stored: dict[str, Any], out: Path) -> Run:
    place = stored["data"], stored["learner"], stored["seed"], stored["shuffle"]
    if "failure" in stored:
        return Run(*place, Failure(**stored["failure"]))
    measured = Store(out).load(stored["cell"])
    if measured is None:
        raise lost_cell(out, stored["learner"], stored["data"])
    return Run(*place, measured, stored["cell"])


def lost_cell(out: Path, learner: str, data: str) -> InputError:
    return InputError(
        f"{out / 'cells'}: the cell of {learner} on {data} is missing or damaged; "
        "run the study again to mend it"
    )
