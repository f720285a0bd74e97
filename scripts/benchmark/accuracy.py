"""The accuracy tables of docs/learners/arknn-plus.md. The tables of rivals take an hour.

python -m scripts.benchmark.accuracy DATA [--tables means classes]
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import jaccard_score

import pymoa_arknn as pm
from pymoa_arknn import _bridge, _jvm, _run
from pymoa_arknn._protocol import Protocol
from pymoa_arknn.data.sources import finish, open_stream
from pymoa_arknn.learners.fitted import Sparse
from pymoa_arknn.study.paper import METRICS, TABLE_4

from . import common, sets
from .sets import CLASSES, MORE, PAPER, TEXTS, every

OURS = "ARkNNPlus"
LIMIT = 30_000
CLASS_LIMIT = 20_000
FORESTS = ("meta.AdaptiveRandomForest -s {}", "meta.StreamingRandomPatches -s {}")
CLASS_RIVALS = ("kNN", "lazy.SAMkNN", *(forest.format(30) for forest in FORESTS))
GENERATORS = ("Agrawal", "RandomTree", "LED", "Waveform", "STAGGER")
MACRO_RIVALS = (*TABLE_4, "SLI", "FAD", "QBR", "ABR", "PRU", "Compressed", "Previous", "Majority")
MOA_RIVALS = ("BR", "iSOUPTree", "AMRules", "MLNaiveBayes", "MLPerceptron")
BATCH_SETS = ("Diatoms", "ImCLEF07A", "Thyroid", "Tmc2007", "Yahoo-Arts", "Enron")

Table = Iterator[list[object]]


@cache
def summary(
    data: Path, name: str, learner: str = OURS, limit: int | None = LIMIT, **protocol: Any
) -> "pd.Series[float]":
    source = sets.file(data, name)
    return pm.evaluate(learner, source, labels=sets.labels(name), limit=limit, **protocol).summary


def _means(data: Path, names: Iterable[str], metrics: Iterable[str] = METRICS, **run: Any) -> str:
    found = pd.DataFrame([summary(data, name, **run) for name in names])
    return " / ".join(map(_share, found[list(metrics)].mean()))


def _share(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")


def _arrays(data: Path, name: str) -> tuple[Any, Any]:
    return pm.data.load(sets.file(data, name), sets.labels(name), limit=LIMIT)


def _accuracy(truth: pd.DataFrame, predicted: pd.DataFrame) -> float:
    both = truth.to_numpy(bool), predicted[truth.columns].to_numpy(bool)
    return float(jaccard_score(*both, average="samples", zero_division=1))


def means(data: Path) -> Table:
    yield ["sets", "order", OURS, "ARkNN"]
    for halves, shuffle in ((PAPER, None), (PAPER, 1), (MORE, 1)):
        for half, names in (halves | {"all": tuple(every(halves))}).items():
            found = (_means(data, names, learner=one, shuffle=shuffle) for one in (OURS, "ARkNN"))
            yield [f"{len(names)}, {half}", "shuffled" if shuffle else "file", *found]


def goals(data: Path) -> Table:
    metrics = [*METRICS, "hamming_score", "macro_f_measure"]
    yield ["goal", " / ".join(metrics)]
    for goal in ("Balanced", "SubsetAccuracy", "Accuracy", "FMeasure", "HammingScore"):
        yield [goal, _means(data, every(PAPER), metrics, learner=f"{OURS} -g {goal}")]
    yield ["macro", _means(data, every(PAPER), metrics, learner=f"{OURS} -g MacroFMeasure")]


def late(data: Path) -> Table:
    yield ["labels", OURS, "ARkNN"]
    for protocol in ({"delay": 100}, {"labelled_fraction": 0.1}):
        learners = (OURS, "ARkNN")
        yield [protocol, *(_means(data, every(PAPER), learner=one, **protocol) for one in learners)]


def frozen(data: Path) -> Table:
    """Trained on a quarter, a half and three quarters, and frozen for the next quarter."""
    yield ["set", "accuracy"]
    for name in BATCH_SETS:
        X, Y = _arrays(data, name)
        quarters = np.array_split(np.random.default_rng(1).permutation(len(X)), 4)
        model, scores = pm.ARkNNPlus(), []
        for trained, tested in pairwise(quarters):
            model.partial_fit(X.iloc[trained], Y.iloc[trained])
            scores.append(_accuracy(Y.iloc[tested], model.predict(X.iloc[tested])))
        yield [name, _share(fmean(scores))]


def order(data: Path) -> Table:
    """Fit on up to 3,000 random rows in some order, and asked about up to 1,000 others."""
    yield ["set", "shuffled", "grouped, as a share", "in runs of 20", "grouped, partial_fit"]
    for name in every(PAPER):
        X, Y = _arrays(data, name)
        draw = np.random.default_rng(1)
        rows = draw.permutation(len(X))[:4000]
        tested, trained = np.split(rows, [len(rows) // 4])
        grouped = trained[np.lexsort(Y.iloc[trained].to_numpy().T)]
        runs = np.array_split(grouped, len(grouped) // 20)
        in_runs = np.concatenate([runs[at] for at in draw.permutation(len(runs))])
        models = [
            pm.ARkNNPlus().fit(X.iloc[one], Y.iloc[one]) for one in (trained, grouped, in_runs)
        ]
        models.append(pm.ARkNNPlus().partial_fit(X.iloc[grouped], Y.iloc[grouped]))
        mixed, *others = (_accuracy(Y.iloc[tested], one.predict(X.iloc[tested])) for one in models)
        yield [name, _share(mixed), *(_share(other / mixed) for other in others)]


def classes(data: Path) -> Table:
    yield ["set", "half", "20,000 rows", "all rows"]
    for half, names in CLASSES.items():
        for name in names:
            found = (summary(data, name, limit=limit)["accuracy"] for limit in (CLASS_LIMIT, None))
            yield [name, half, *map(_share, found)]


def class_rivals(data: Path) -> Table:
    told = [f"meta.TemporallyAugmentedClassifier -l ({one.format(30)})" for one in FORESTS]
    large = [forest.format(100) for forest in FORESTS]
    yield ["set", "the best rival", "that one on all rows", "100 trees", "told the previous class"]

    def best(name: str, learners: Iterable[str]) -> tuple[float, str]:
        return max((summary(data, name, one, CLASS_LIMIT)["accuracy"], one) for one in learners)

    for name in every(CLASSES):
        score, rival = best(name, CLASS_RIVALS)
        whole = summary(data, name, rival, None)["accuracy"]
        yield [name, *map(_share, (score, whole, best(name, large)[0], best(name, told)[0]))]


def generators(_: Path, rivals: Iterable[str] = CLASS_RIVALS) -> Table:
    yield ["stream", OURS, *rivals]
    for name in GENERATORS:
        stream = f"generators.{name}Generator"
        runs = (pm.evaluate(one, stream, limit=CLASS_LIMIT) for one in (OURS, *rivals))
        yield [name, *(_share(run.summary["accuracy"]) for run in runs)]


def text(data: Path) -> Table:
    yield ["set", "half", "F"]
    for half, names in TEXTS.items():
        for name in names:
            yield [name, half, _share(summary(data, name)["f_measure"])]


def macro(data: Path, rivals: Iterable[str] = MACRO_RIVALS) -> Table:
    learners = (f"{OURS} -g MacroFMeasure", *rivals)
    yield ["set, shuffled", *learners]
    for name in every(PAPER, MORE):
        found = (summary(data, name, one, shuffle=1)["macro_f_measure"] for one in learners)
        yield [name, *map(_share, found)]


def macro_of_moa(data: Path) -> Table:
    """MOA's own learners are slow, so they get 1,000 rows of the narrower sets."""
    learners = (f"{OURS} -g MacroFMeasure", *MOA_RIVALS)
    yield ["set, shuffled", *learners]
    for name in every(PAPER, MORE):
        facts = pm.describe(sets.file(data, name), limit=1)
        if facts["features"] * facts["labels"] <= 20_000:
            found = (summary(data, name, one, 1000, shuffle=1) for one in learners)
            yield [name, *(_share(one["macro_f_measure"]) for one in found)]


def sizes(data: Path) -> Table:
    yield ["set", "MB after all rows"]
    for name in every(PAPER, MORE, CLASSES, TEXTS):
        yield [name, summary(data, name, limit=None)["model_bytes"] / 1e6]


def calibration(data: Path) -> Table:
    """By how much each tenth's forecasts were too high, pooled over the held-out sets."""
    yield ["sets", *(f"{tenth / 10:.1f}+" for tenth in range(10))]
    for title, groups in {"many labels": (PAPER, MORE), "one class": (CLASSES,)}.items():
        errors, counts = np.zeros(10), np.zeros(10)
        for name in (name for halves in groups for name in halves["held out"]):
            X, y = _arrays(data, name)
            model, answers = pm.ARkNNPlus(), _bridge.answers("SCORES")
            model._train(X, y, None, classes=None, answers=answers)
            forecasts = np.asarray(model._fitted.matrix(Sparse.of(answers), np.float64, X))
            truth = y[list(model.classes_)] if y.ndim == 2 else pd.get_dummies(y)[model.classes_]
            tenths = np.minimum(9, 10 * forecasts).astype(int).ravel()
            errors += np.bincount(tenths, (forecasts - np.asarray(truth, float)).ravel(), 10)
            counts += np.bincount(tenths, minlength=10)
        yield [title, *(f"{error:+.3f}" for error in errors / counts)]


def ablation(data: Path) -> Table:
    """On the first 5,000 rows of the tuning sets."""
    groups = {"many labels, shuffled": PAPER, "one class": CLASSES, "text": TEXTS}
    yield ["without", *groups]
    parts = list(_jvm.java_class("arknn.learn.plus.Part").values())
    for part in (None, *parts):
        kept = _jvm.java_class("java.util.Set").of(*(one for one in parts if one != part))
        found = (
            fmean(_accuracy_with(kept, data, name, halves is PAPER) for name in halves["tuning"])
            for halves in groups.values()
        )
        yield [str(part).lower(), *map(_share, found)]


def _accuracy_with(parts: Any, data: Path, name: str, shuffled: bool) -> float:
    java, defaults = _jvm.java_class, pm.ARkNNPlus()
    protocol = Protocol(limit=5000, shuffle=1 if shuffled else None)
    with open_stream(sets.file(data, name), sets.labels(name)) as stream:
        schema = stream.schema()
        learner = java("arknn.learn.plus.ARkNNPlusLearner")(
            java("arknn.data.Shape").of(schema),
            defaults.k,
            defaults.window_size,
            java("arknn.learn.plus.Goal").BALANCED,
            parts,
        )
        rows = _run._arranged(stream, protocol)
        run = java("arknn.eval.Prequential")(
            learner, True, rows, _run._to_java(protocol, schema), None
        )
        finish(run)
        run.finish()
    return float(run.curve()[-1][list(run.columns()).index("accuracy")])


def main() -> None:
    quick: tuple[Callable[[Path], Table], ...] = (means, goals, late, frozen, order, classes, text)
    others = (sizes, calibration, ablation, generators, class_rivals, macro, macro_of_moa)
    tables = {table.__name__: table for table in (*quick, *others)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", nargs="+", choices=list(tables), default=list(tables))
    args = parser.parse_args()
    warnings.simplefilter("ignore", pm.InputWarning)
    for name in args.tables:
        rows = tables[name](args.data)
        print(f"\n{name}\n")
        printed = common.Table(list(map(str, next(rows))))
        for row in rows:
            printed.add(*row)


if __name__ == "__main__":
    main()
