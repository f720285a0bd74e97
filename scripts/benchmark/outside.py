"""The CPU time of ``evaluate`` on Python learners, as a multiple of two other loops' time.

python -m scripts.benchmark.outside DATA/Yeast.arff.gz DATA/Electricity.csv.gz=class:class
All three start from the same DataFrames. The plain loop counts only exact matches.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from river import evaluate, linear_model, metrics, multioutput, preprocessing, stream, tree
from sklearn.neural_network import MLPClassifier

import pymoa_arknn as pm

from . import common

SCIKIT_LEARN_ROWS = 500  # It takes milliseconds a row.


class NearestRow:
    """A learner such as a researcher writes in a notebook."""

    def __init__(self) -> None:
        self.rows: list[np.ndarray] = []
        self.targets: list[Any] = []

    def learn_one(self, x: dict[str, float], y: Any) -> None:
        self.rows = [*self.rows[-99:], np.fromiter(x.values(), float)]
        self.targets = [*self.targets[-99:], y]

    def predict_one(self, x: dict[str, float]) -> Any:
        if not self.rows:
            return None
        distances = np.linalg.norm(np.array(self.rows) - np.fromiter(x.values(), float), axis=1)
        return self.targets[distances.argmin()]


def learners(multi_label: bool) -> Iterator[tuple[str, Callable[[], Any]]]:
    def wrapped(model: Any) -> Any:
        return multioutput.PerOutputClassifier(model) if multi_label else model

    yield "nearest row", NearestRow
    yield (
        "logistic",
        lambda: preprocessing.StandardScaler() | wrapped(linear_model.LogisticRegression()),
    )
    if not multi_label:
        yield "Hoeffding tree", tree.HoeffdingTreeClassifier
    yield "MLPClassifier", partial(MLPClassifier, 16, random_state=0)


def plain_loop(make: Callable[[], Any], X: Any, Y: Any) -> int:
    model, hits = make(), 0
    if hasattr(model, "learn_one"):
        targets = Y.tolist() if Y.ndim == 1 else Y.to_dict("records")
        for x, y in zip(X.to_dict("records"), targets, strict=True):
            hits += model.predict_one(x) == y
            model.learn_one(x, y)
        return hits
    X, Y = X.to_numpy(), Y.to_numpy(int)
    model.partial_fit(X[:1], Y[:1], classes=np.unique(Y) if Y.ndim == 1 else np.arange(Y.shape[1]))
    for row in range(1, len(X)):
        hits += (model.predict(X[row : row + 1]) == Y[row]).all()
        model.partial_fit(X[row : row + 1], Y[row : row + 1])
    return hits


def rivers_loop(make: Callable[[], Any], X: Any, Y: Any) -> None:
    metric = metrics.Accuracy() if Y.ndim == 1 else metrics.multioutput.ExactMatch()
    evaluate.progressive_val_score(stream.iter_pandas(X, Y), make(), metric)


def least_seconds(runs: list[Callable[[], object]], repeats: int) -> list[float]:
    """The runs take turns, so that a busy spell cannot favour one."""

    def seconds(run: Callable[[], object]) -> float:
        start = time.thread_time()
        run()
        return time.thread_time() - start

    return list(np.min([[seconds(run) for run in runs] for _ in range(repeats)], axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", help="each a source, or SOURCE=LABELS")
    parser.add_argument("--limit", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    table = common.Table(["data", "learner", "µs a row", "to a plain loop", "to River's"])
    for given in args.sources:
        source, _, labels = given.partition("=")
        X, Y = pm.data.load(source, labels or None, limit=args.limit)
        Y = Y.cat.codes if Y.ndim == 1 else Y.astype(bool)
        for name, make in learners(Y.ndim == 2):
            rows = len(X) if hasattr(make(), "learn_one") else SCIKIT_LEARN_ROWS
            x, y = X[:rows], Y[:rows]
            runs = [partial(pm.evaluate, make, (x, y)), partial(plain_loop, make, x, y)]
            if type(make()).__module__.startswith("river"):
                runs.append(partial(rivers_loop, make, x, y))
            ours, *others = least_seconds(list(runs), args.repeats)
            ratios = [*(ours / other for other in others), ""][:2]
            table.add(common.set_name(source), name, 1e6 * ours / len(x), *ratios)


if __name__ == "__main__":
    main()
