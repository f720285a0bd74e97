"""Writes all that a study leaves in its folder, apart from the cells."""

from ...errors import InputError
from .. import findings, folder, metrics
from ..metrics import RAM_HOURS, TIME
from ..results import Study
from . import claims, document, insights, notices, scores, style, tables
from .document import Group, Part, Text, Verbatim
from .scores import DATA_SET, LEARNER, count
from .tables import Column, Table, numbers, words

_ALWAYS_WRITTEN = ("results", "runs", "labels", "curves")


def write(study: Study) -> None:
    """The study's folder must be claimed."""
    for name in study.findings.metrics:
        if study.has("rows") and not study.has(name):
            raise InputError(
                f"no learner of this study has a value of {name}; its cells are stored, so name "
                "other metrics and nothing is run again"
            )
    files: dict[str, str | bytes] = {findings.FILE: study.findings.to_json()}
    for name in folder.FRAMES:
        if len(frame := getattr(study, name)) or name in _ALWAYS_WRITTEN:
            files[f"{name}.csv"] = tables.csv(frame)
    title, opening = "Comparison of stream learners", []
    with style.style():
        if claims.apply_to(study):
            title, opening = "Reproduction of the ARkNN paper", claims.sections(study)
            files["reproduction.md"] = claims.markdown(study, opening)
        contents = {"Failures": _failures(study), **_results(study)}
        contents["Repeating this study"] = _provenance(study)
        own = [Group("section", name, parts) for name, parts in contents.items() if parts]
        files |= document.files(title, _introduction(study), [*opening, *own])
    folder.publish(study.out, files)


def _introduction(study: Study) -> str:
    rows = sum(facts.rows for facts in study.findings.facts.values())
    text = (
        f"{count(len(study.learners), 'learner')} on {count(len(study.data), 'data set')}, "
        f"{count(rows, 'row')} in all. Each row is predicted and scored, then trained on."
    )
    if unscored := study.findings.protocol.get("unscored"):
        text += f" The first {count(unscored, 'row')} of each set are not scored."
    if study.repeats > 1:
        text += f" Every figure is the mean of {study.repeats} runs."
    return text


def _results(study: Study) -> dict[str, list[Part]]:
    if not study.has("rows"):
        return {}
    chosen = scores.chosen(study)
    drift = [metric for metric in metrics.DRIFT[:2] if study.has(metric.name)]
    tabs = [scores.by_metric(study, metric) for metric in scores.with_costs([*chosen, *drift])]
    has_means = not study.ranking(scores.lead(study).name).scores.empty
    overview = [scores.overview(study)] if has_means else []
    stacked = scores.with_costs(chosen, (TIME, RAM_HOURS))
    return {
        "Summary": [*overview, *notices.of(study)],
        "Drift": insights.drift(study),
        "Ranks": scores.stacked_ranks(study, "stacked_ranks", stacked),
        "Results and tests": [Group("tabs", "", tabs)],
        "Settings": insights.settings(study),
        "Score and cost": insights.costs(study) if has_means else [],
        "Learning curves": insights.curves(study),
        "Labels": insights.labels(study),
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
    traced = failures[failures["traceback"] != ""].drop_duplicates("traceback")
    tracebacks = [
        Group("folded", f"Traceback of {learner} on {data}", [Verbatim(traceback)])
        for data, learner, traceback in traced[["data", "learner", "traceback"]].to_numpy()
    ]
    return [Text(text, title), Table.of_columns("", "", "", columns), *tracebacks]


def _provenance(study: Study) -> list[Part]:
    data = study.data
    data_sets = {DATA_SET: words(data.index)}
    for name in ("rows", "features", "labels"):
        data_sets[Column(name.title())] = numbers(data[name], metrics.whole)
    data_sets[Column("Digest of the rows", is_text=True)] = words(data["digest"].str[:16])
    settings = {name: "; ".join(seen.unique()) for name, seen in study.environments.items()}
    settings["Seeds"] = _seeds(study, "seed") or "each learner's default"
    settings["Shuffle seeds"] = _seeds(study, "shuffle") or "none: rows in their order"
    setup = {
        Column("Setting", is_text=True): words(settings),
        Column("Value", is_text=True): words(settings.values()),
    }
    return [
        *([Verbatim(study.findings.command)] if study.findings.command else []),
        Table.of_columns("", "Versions and seeds", "", setup),
        Table.of_columns("data_sets", "Data sets", "", data_sets),
    ]


def _seeds(study: Study, field: str) -> str:
    seeds = dict.fromkeys(getattr(run, field) for run in study.findings.runs)
    return " ".join(str(seed) for seed in seeds if seed is not None)
