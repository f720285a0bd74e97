"""Opens a folder that has cells but no study.json, which version 0.2.0 did not write.

A cell knows its data set only by a digest, and a folder can hold the cells of many studies. So the
names, their order and the choice of cells come from the last report's files. Where there is no
report, as after an interrupted first run, the newest cells make up the study.
"""

import csv
import html
import re
from itertools import product
from pathlib import Path
from typing import Any

from .._csv import as_text
from ..errors import InputError
from .cells import FAILED, Failure, Measured
from .datasets import Facts
from .findings import Findings, Run, lost_cell
from .grid import CONTROL
from .store import Store

_CONTROLS = (CONTROL, "functions.NoChange")
_REPEATS = ("seed", "shuffle")
_DIGEST = "Digest of the rows"
_NOT_RUN = Failure(FAILED, "the study ended before this cell had a result")

# By their keys, the newest first.
Cells = dict[str, Measured]


def recover(out: Path) -> Findings:
    cells = dict(reversed(list(Store(out).every_cell())))
    if not cells:
        raise InputError(f"{out} holds no study: it has no stored cells")
    listed = {row["Data set"]: row for row in _rows(out / "tables" / "data_sets.csv")}
    runs = [_reported(row, listed, cells, out) for row in _rows(out / "runs.csv") if listed]
    newest = cells[next((run.key for run in runs if run.key), next(iter(cells)))]
    cells = {key: cell for key, cell in cells.items() if _setup(cell) == _setup(newest)}
    if runs:
        facts = {name: _listed_facts(row, newest) for name, row in listed.items()}
    else:
        facts = {cell["data"][:8]: _facts(cell) for cell in reversed(cells.values())}
        runs = _every_run(cells, facts)
    learners = list(dict.fromkeys(run.learner for run in runs))
    if CONTROL not in learners:
        places = dict.fromkeys((run.data, run.seed, run.shuffle) for run in runs)
        runs += [_run(data, CONTROL, seed, shuffle, facts, cells) for data, seed, shuffle in places]
        order = list(dict.fromkeys(run.data for run in runs))
        runs.sort(key=lambda run: order.index(run.data))
    return Findings(_command(out), learners, {}, _setup(newest)[-1], facts, runs, [], tune=False)


def _rows(path: Path) -> list[dict[str, str]]:
    """Without the apostrophes that keep a spreadsheet from running a name."""
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            {name: text[1:] if as_text(text[1:]) == text else text for name, text in row.items()}
            for row in csv.DictReader(file, restval="")
        ]


def _setup(cell: Measured) -> tuple[str, bool, dict[str, Any]]:
    """What all the cells of one study have in common."""
    options = {name: value for name, value in cell["options"].items() if name not in _REPEATS}
    return cell["build"], cell["paper_scores"], options


def _repeat(cell: Measured) -> tuple[int | None, int | None]:
    return cell["options"].get("seed"), cell["options"].get("shuffle")


def _name(cell: Measured) -> str:
    """Two versions of a user's learner differ only in the digest of their code."""
    name = f"{cell['learner']} {cell.get('code', '')[:6]}".strip()
    return CONTROL if name in _CONTROLS else name


def _reported(
    row: dict[str, str], listed: dict[str, dict[str, str]], cells: Cells, out: Path
) -> Run:
    """The run behind a row of runs.csv. Its figures tell it from its like in other studies."""
    seed, shuffle = (int(row[name]) if row[name] else None for name in _REPEATS)
    place = row["data"], row["learner"], seed, shuffle
    if row["status"] != "ok":
        return Run(*place, Failure(row["status"], row["message"]))
    telling = [name for name in ("learner_seconds", "accuracy", "window_accuracy") if row[name]]
    for key, cell in cells.items():
        if (
            row["learner"] in (cell["learner"], _name(cell))
            and _repeat(cell) == (seed, shuffle)
            and cell["data"].startswith(listed[row["data"]][_DIGEST])
            and all(cell["summary"][name] == float(row[name]) for name in telling)
        ):
            return Run(*place, cell, key)
    raise lost_cell(out, row["learner"], row["data"])


def _every_run(cells: Cells, facts: dict[str, Facts]) -> list[Run]:
    learners = sorted({_name(cell) for cell in cells.values()} - {CONTROL}) or [CONTROL]
    repeats = sorted({_repeat(cell) for cell in cells.values()}, key=str)
    every = product(facts, learners, repeats)
    return [_run(data, learner, *repeat, facts, cells) for data, learner, repeat in every]


def _run(
    data: str,
    learner: str,
    seed: int | None,
    shuffle: int | None,
    facts: dict[str, Facts],
    cells: Cells,
) -> Run:
    for key, cell in cells.items() if data in facts else ():
        is_its_data = cell["data"].startswith(facts[data].digest)
        if is_its_data and _name(cell) == learner and _repeat(cell) == (seed, shuffle):
            return Run(data, learner, seed, shuffle, cell, key)
    return Run(data, learner, seed, shuffle, _NOT_RUN)


def _facts(cell: Measured) -> Facts:
    summary = cell["summary"]
    is_multi_label = "subset_accuracy" in summary
    return Facts(int(summary["rows"]), None, len(cell["labels"]), is_multi_label, cell["data"])


def _listed_facts(row: dict[str, str], example: Measured) -> Facts:
    rows, features, labels = (int(row[name]) for name in ("Rows", "Features", "Labels"))
    return Facts(rows, features, labels, _facts(example).multi_label, row[_DIGEST])


def _command(out: Path) -> str:
    page = out / "report.html"
    found = re.search("<pre>(.*?)</pre>", page.read_text("utf-8") if page.exists() else "", re.S)
    return html.unescape(found[1]) if found else ""
