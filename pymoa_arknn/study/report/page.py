"""Writes all that a study leaves in its folder, apart from the cells."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..._run import Protocol
from ..datasets import is_named
from ..metrics import RAM_HOURS, SIZE, TIME
from ..results import Study
from ..runner import FRAMES
from . import document, figures, sections, tables
from .document import Command, Group, Part, Text
from .sections import DATA_SET, LEARNER, count
from .tables import Column, Table, numbers, words


def write(
    study: Study,
    title: str = "Comparison of stream learners",
    opening: Callable[[Study], Sequence[Group]] = lambda _: (),
    arguments: Sequence[str] = (),
) -> None:
    """``opening`` gives sections to put first, and ``arguments`` the command, if not compare."""
    for name in FRAMES:
        document.write_file(study.out / f"{name}.csv", tables.csv(getattr(study, name)))
    lead = (
        f"{count(len(study.learners), 'learner')} on {count(len(study.data), 'data set')}, "
        f"{count(int(study.data['rows'].sum()), 'row')} in all. "
        "Each row is predicted and scored, then trained on."
    )
    if len(study.plan.protocols) > 1:
        lead += f" Every figure is the mean of {len(study.plan.protocols)} runs."
    with figures.style():
        contents = {"Failures": _failures(study), **_findings(study)}
        contents["Repeating this study"] = _provenance(study, arguments or _arguments(study))
        own = [Group("section", name, parts) for name, parts in contents.items() if parts]
        document.write(study.out, title, lead, [*opening(study), *own])


def _findings(study: Study) -> dict[str, list[Part]]:
    if study.labels.empty:
        return {}
    ranked = (*sections.scores(study), TIME, RAM_HOURS)
    tabs = Group("tabs", "", [sections.by_metric(study, metric) for metric in (*ranked, SIZE)])
    has_means = not study.ranking().scores.empty
    overview = [sections.overview(study)] if has_means else []
    return {
        "Summary": [*overview, *sections.notices(study)],
        "Ranks": sections.stacked_ranks(study, "stacked_ranks", ranked),
        "Results and tests": [tabs],
        "Accuracy and cost": sections.costs(study) if has_means else [],
        "Learning curves": sections.curves(study),
        "Labels": sections.labels(study),
    }


def _failures(study: Study) -> list[Part]:
    failures = study.failures.drop_duplicates(["data", "learner"])
    if failures.empty:
        return []
    columns = {
        DATA_SET: words(failures["data"]),
        LEARNER: words(failures["learner"]),
        Column("What happened", is_text=True): words(
            failures["status"] + ": " + failures["message"]
        ),
    }
    text = (
        "Means, ranks and tests leave out a learner that finished nothing, and the data sets that "
        "any other learner did not finish. The same command tries these cells again."
    )
    title = f"{count(len(failures), 'cell')} gave no result"
    return [Text(text, title), Table.of_columns("", "", "", columns)]


def _provenance(study: Study, arguments: Sequence[str]) -> list[Part]:
    data, whole = study.data, "{:,}".format
    data_sets = {DATA_SET: words(data.index)}
    for name in ("rows", "features", "labels"):
        data_sets[Column(name.title())] = numbers(data[name], whole)
    data_sets[Column("Digest of the rows", is_text=True)] = words(data["digest"].str[:16])
    settings = {name: "; ".join(seen.unique()) for name, seen in study.environments.items()}
    settings["Seeds"] = " ".join(_seeds(study, "seed")) or "each learner's default"
    settings["Shuffle seeds"] = " ".join(_seeds(study, "shuffle")) or "none: rows in their order"
    setup = {
        Column("Setting", is_text=True): words(settings),
        Column("Value", is_text=True): words(settings.values()),
    }
    return [
        Command(shlex.join(["python", "-m", "pymoa_arknn", *arguments, "--out", str(study.out)])),
        Table.of_columns("", "Versions and seeds", "", setup),
        Table.of_columns("data_sets", "Data sets", "", data_sets),
    ]


def _seeds(study: Study, field: str) -> list[str]:
    seeds = dict.fromkeys(getattr(protocol, field) for protocol in study.plan.protocols)
    return [str(seed) for seed in seeds if seed is not None]


def _arguments(study: Study) -> list[str]:
    """Data that came from memory is given by its name."""
    plan = study.plan
    sources = [
        os.fspath(source) if is_named(source) else name for name, source in plan.sources.items()
    ]
    arguments = ["compare", "--data", *sources, "--learner", *plan.learners]
    for flag, field in (("--seeds", "seed"), ("--shuffle", "shuffle")):
        if seeds := _seeds(study, field):
            arguments += [flag, *seeds]
    if plan.labels is not None:
        is_list = isinstance(plan.labels, Iterable) and not isinstance(plan.labels, str)
        names: Any = plan.labels if is_list else [plan.labels]
        arguments += ["--labels", ",".join(map(str, names))]
    protocol = plan.protocols[0]._replace(limit=plan.limit)
    for field in ("limit", "delay", "labelled_fraction", "window"):
        if getattr(protocol, field) != Protocol._field_defaults[field]:
            arguments += [f"--{field.replace('_', '-')}", str(getattr(protocol, field))]
    return arguments
