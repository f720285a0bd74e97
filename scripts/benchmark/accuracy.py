"""The tables of docs/learners/arknn-plus.md.

python -m scripts.benchmark.accuracy DATA [--tables means drift]

DATA has the folders meka/ and more/ (NAME.arff.gz), drift/ (NAME.csv.gz) and text/ (NAME.jsonl.gz).
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

import pymoa_arknn as pm
from pymoa_arknn.data import load
from pymoa_arknn.study.paper import METRICS, TABLE_4

from . import common
from .common import GENERATOR

OURS = "ARkNNPlus"
LIMIT = 30_000
HALVES = {
    "tuning": (
        *("Birds", "CAL500", "Corel5k", "Emotions", "Enron", "Genbase", "Langlog", "Ohsumed"),
        *("Scene", "Slashdot", "Water-Quality", "Yeast", "Yelp"),
    ),
    "held out": (
        *("20NG", "Bibtex", "CHD49", "Corel16k", "Flags", "GnegativePseAAC", "Imdb", "Medical"),
        *("PlantPseAAC", "Reuters-K500", "Stackex-chess", "Tmc2007", "VirusGO"),
    ),
}
MORE = {
    "tuning": ("Delicious", "Diatoms", "Foodtruck", "Stackex-cooking", "Thyroid", "Yahoo-Arts"),
    "held out": (
        *("EukaryoteGO", "ImCLEF07A", "Rcv1-sub2"),
        *("Stackex-chemistry", "Stackex-philosophy", "Yahoo-Business"),
    ),
}
CLASSES = {
    "tuning": (
        *("Electricity", "Weather", "Outdoor", "MovingSquares", "TransientChessboard"),
        *("SEA", "MovingRBF"),
    ),
    "held out": (
        *("Covertype", "GasSensor", "Spam", "Keystroke", "Luxembourg", "InterchangingRBF"),
        "RotatingHyperplane",
    ),
}
TEXTS = {"tuning": ("RustIssues", "Blogmarks", "GoEmotions"), "held out": ("Reuters", "Netflix")}
CLASS_RIVALS = (
    *("kNN", "lazy.SAMkNN"),
    *("meta.AdaptiveRandomForest -s 30", "meta.StreamingRandomPatches -s 30"),
)
SETS = [name for half in HALVES.values() for name in half]
PARTS = (
    "LABELSETS",
    "NEIGHBOURS",
    "LINEAR_MODEL",
    "TRENDS",
    "RELEVANCE",
    "TREE",
    "CUES",
    "REHEARSAL",
    "AGEING",
)
DRIFTS = ("Abrupt", "Gradual", "Recurring")
FORMS = {"dense": "", "sparse": "-a 1000 -z 20 -v Binary"}
RIVER_SETS = (
    *("Emotions", "Slashdot", "Water-Quality", "Yeast", "Yelp"),
    *("20NG", "CHD49", "Flags", "Tmc2007", "VirusGO"),
)
RIVER_LIMIT = 1000

Table = Iterator[list[object]]


@cache
def summary(
    learner: str, file: Path, limit: int | None = LIMIT, **protocol: Any
) -> "pd.Series[float]":
    return pm.evaluate(learner, file, limit=limit, **protocol).summary


def scores(data: Path, learner: str, **protocol: Any) -> pd.DataFrame:
    """A row for each set, and a column for each metric."""
    return pd.DataFrame({s: summary(learner, _file(data, s), **protocol) for s in SETS}).T


def _file(data: Path, name: str) -> Path:
    return next(data.glob(f"[dmt]*/{name}.*.gz"))


def _triple(frame: pd.DataFrame, sets: Iterable[str] = SETS) -> str:
    return " / ".join(map(_share, frame.loc[list(sets), list(METRICS)].mean()))


def _share(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")


def means(data: Path) -> Table:
    yield ["sets", "order", OURS, "ARkNN"]
    for order, protocol in {"file": {}, "shuffled": {"shuffle": 1}}.items():
        frames = [scores(data, learner, **protocol) for learner in (OURS, "ARkNN")]
        for half, sets in (HALVES | {"all 26": SETS}).items():
            yield [half, order, *(_triple(frame, sets) for frame in frames)]


def more(data: Path) -> Table:
    yield ["sets, shuffled", OURS, "ARkNN"]
    for half, sets in MORE.items():
        frames = (
            pd.DataFrame({s: summary(learner, _file(data, s), shuffle=1) for s in sets}).T
            for learner in (OURS, "ARkNN")
        )
        yield [half, *(_triple(frame, sets) for frame in frames)]


def classes(data: Path, learners: Iterable[str] = (OURS,)) -> Table:
    yield [
        "set",
        "half",
        *(f"{one}, {rows} rows" for one in learners for rows in ("20,000", "all")),
    ]
    for half, sets in CLASSES.items():
        for name in sets:
            found = (
                summary(learner, _file(data, name), limit, labels="class:class")["accuracy"]
                for learner in learners
                for limit in (20_000, None)
            )
            yield [name, half, *map(_share, found)]


def class_rivals(data: Path) -> Table:
    return classes(data, CLASS_RIVALS)


def text(data: Path) -> Table:
    yield ["set", "half", "F"]
    for half, sets in TEXTS.items():
        for name in sets:
            yield [name, half, _share(summary(OURS, _file(data, name), labels="tags")["f_measure"])]


def macro(data: Path, rivals: Iterable[str] = TABLE_4) -> Table:
    learners = (f"{OURS} -g MacroFMeasure", *rivals)
    yield ["set, shuffled", *learners]
    for name in (*SETS, *MORE["tuning"], *MORE["held out"]):
        found = (summary(one, _file(data, name), shuffle=1)["macro_f_measure"] for one in learners)
        yield [name, *map(_share, found)]


def rivals(data: Path) -> Table:
    yield ["learner", *HALVES, "average ranks", "sets where ARkNNPlus is more accurate"]
    frames = {learner: scores(data, learner) for learner in (OURS, *TABLE_4)}
    tables = {m: pd.DataFrame({name: one[m] for name, one in frames.items()}) for m in METRICS}
    ranks = [table.rank(axis=1, ascending=False).mean() for table in tables.values()]
    beaten = tables["accuracy"].lt(frames[OURS]["accuracy"], axis=0).drop(columns=OURS)
    for learner, frame in frames.items():
        halves = [_triple(frame, sets) for sets in HALVES.values()]
        wins = "" if learner == OURS else int(beaten[learner].sum())
        yield [learner, *halves, " / ".join(f"{rank[learner]:.1f}" for rank in ranks), wins]
    yield ["all eight at once", "", "", "", int(beaten.all(axis=1).sum())]


def goals(data: Path) -> Table:
    metrics = [*METRICS, "hamming_score", "macro_f_measure"]
    yield ["goal", *metrics]
    for goal in (
        "Balanced",
        "SubsetAccuracy",
        "Accuracy",
        "FMeasure",
        "HammingScore",
        "MacroFMeasure",
    ):
        yield [goal, *map(_share, scores(data, f"{OURS} -g {goal}")[metrics].mean())]


def ablation(data: Path) -> Table:
    columns = [f"{half}, {order}" for half in HALVES for order in ("file order", "shuffled")]
    yield ["without", *columns, "generated drift"]
    for part in ("NOTHING", *PARTS):
        found = [_trial("without", part, _streams(data, sets)) for sets in HALVES.values()]
        found.append(_trial("without", part, _generated("-n 10000 -p 2000 -r 101"))[:2])
        pairs = [figures[at : at + 2] for figures in found for at in range(0, len(figures), 2)]
        yield [part.lower().replace("_", " "), *(" / ".join(map(_share, pair)) for pair in pairs)]


def _streams(data: Path, sets: Iterable[str]) -> list[str]:
    return [common.our_stream(str(_file(data, name))) for name in sets]


def _generated(options: str) -> list[str]:
    return [f"{GENERATOR} {options} {form} -d {kind}" for form in FORMS.values() for kind in DRIFTS]


def _trial(name: str, subject: str, streams: Iterable[str]) -> list[float]:
    return common.run_java("PlusTrials", name, subject, LIMIT, *streams)


def calibration(data: Path) -> Table:
    yield ["probability", *(f"{tenth / 10:.1f}+".removeprefix("0") for tenth in range(10))]
    bins = _trial("calibration", OURS, _streams(data, HALVES["held out"]))
    for offset, title in ((1, "mean forecast"), (2, "came true")):
        yield [title, *(_share(bins[at + offset] / bins[at]) for at in range(0, len(bins), 3))]


def drift(_: Path) -> Table:
    yield ["stream", "drift", OURS, "ARkNN", "least lead"]
    for form, options in FORMS.items():
        for kind in DRIFTS:
            ours, theirs = (_after_changes(one, f"{options} -d {kind}") for one in (OURS, "ARkNN"))
            yield [
                form,
                kind.lower(),
                *map(_share, (ours.mean(), theirs.mean(), min(ours - theirs))),
            ]


def _after_changes(learner: str, options: str) -> "pd.Series[float]":
    """The accuracy in the 500 rows after each of three changes, on three streams."""
    found = []
    for seed in (101, 102, 103):
        stream = f"{GENERATOR} -n 15500 -r {seed} {options}"
        curve = pm.evaluate(learner, stream, every=500, window=500).curve.set_index("rows")
        found += list(curve["window_accuracy"][[5500, 10500, 15500]])
    return pd.Series(found)


def labels(data: Path) -> Table:
    learners = (OURS, "ARkNN")
    conditions: dict[str, dict[str, float]] = {
        "100 rows late": {"delay": 100},
        "on a tenth of rows": {"labelled_fraction": 0.1},
    }
    yield ["labels", "data", *learners]
    for title, protocol in conditions.items():
        frames = [scores(data, learner, **protocol)["accuracy"] for learner in learners]
        for half, sets in HALVES.items():
            yield [title, half, *(_share(frame[list(sets)].mean()) for frame in frames)]
        yield [title, "generated", *(_share(_on_streams(one, protocol)) for one in learners)]


def _on_streams(learner: str, protocol: dict[str, Any]) -> float:
    streams = _generated("-r 101")
    return fmean(pm.evaluate(learner, one, **protocol).summary["accuracy"] for one in streams)


def river(data: Path) -> Table:
    from river import linear_model, multioutput, neighbors, optim, preprocessing

    makers: dict[str, Callable[[], Any]] = {
        "River's logistic regression": lambda: linear_model.LogisticRegression(optim.SGD(0.3)),
        "River's kNN": lambda: neighbors.KNNClassifier(engine=neighbors.LazySearch(200)),
    }
    yield ["learner", "subset accuracy / accuracy / F"]
    ours = {name: summary(OURS, _file(data, name), limit=RIVER_LIMIT) for name in RIVER_SETS}
    yield [OURS, _triple(pd.DataFrame(ours).T, RIVER_SETS)]
    for title, make in makers.items():
        theirs = {
            name: prequential(
                preprocessing.MaxAbsScaler() | multioutput.PerOutputClassifier(make()),
                _file(data, name),
            )
            for name in RIVER_SETS
        }
        yield [title, _triple(pd.DataFrame(theirs).T, RIVER_SETS)]


def prequential(model: Any, file: Path) -> dict[str, float]:
    """Tests then trains a River model, and scores it as evaluate does."""
    from sklearn import metrics

    features, truth = load(file, limit=RIVER_LIMIT)
    codes = features.apply(
        lambda column: column.cat.codes if column.dtype == "category" else column
    )
    predicted = []
    for x, y in zip(codes.to_dict("records"), truth.astype(bool).to_dict("records"), strict=True):
        sparse = {name: value for name, value in x.items() if value}
        answer = model.predict_one(sparse)
        predicted.append([bool(answer.get(label)) for label in y])
        model.learn_one(sparse, y)
    pair = truth.to_numpy(bool)[1:], predicted[1:]
    return {
        "subset_accuracy": metrics.accuracy_score(*pair),
        "accuracy": metrics.jaccard_score(*pair, average="samples", zero_division=1),
        "f_measure": metrics.f1_score(*pair, average="samples", zero_division=1),
    }


def main() -> None:
    every: tuple[Callable[[Path], Table], ...] = (
        means,
        more,
        classes,
        class_rivals,
        text,
        macro,
        rivals,
        river,
    )
    every += (ablation, goals, calibration, drift, labels)
    tables = {table.__name__: table for table in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", nargs="+", choices=list(tables), default=list(tables))
    args = parser.parse_args()
    for name in args.tables:
        rows = tables[name](args.data)
        print(f"\n{name}\n")
        printed = common.Table(list(map(str, next(rows))))
        for row in rows:
            printed.add(*row)


if __name__ == "__main__":
    main()
