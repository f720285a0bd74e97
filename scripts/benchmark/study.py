"""The wall time of a whole ``compare`` of users' learners, beside the loops that it replaces.

python -m scripts.benchmark.study DATA/Yeast.arff.gz [--dask]
The study's time includes its worker processes, all metrics and the report. The loops start from
parsed DataFrames and count only exact matches, which must equal the study's subset accuracy.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numpy as np
from river import base, evaluate, linear_model, metrics, multioutput, preprocessing, stream
from sklearn.neural_network import MLPClassifier

import pymoa_arknn as pm

from . import common


class Neighbours(base.MultiLabelClassifier):
    """It lives in __main__, as a notebook's class does."""

    def __init__(self, k: int = 5, size: int = 500) -> None:
        self.k, self.size, self.rows, self.labels = k, size, [], []

    def learn_one(self, x: dict[str, float], y: dict[str, bool]) -> None:
        self.rows = [*self.rows[1 - self.size :], np.fromiter(x.values(), float)]
        self.labels = [*self.labels[1 - self.size :], y]

    def predict_one(self, x: dict[str, float]) -> dict[str, bool]:
        if not self.rows:
            return {}
        distances = np.linalg.norm(np.array(self.rows) - np.fromiter(x.values(), float), axis=1)
        near = [self.labels[i] for i in distances.argsort()[: self.k]]
        return {label: 2 * sum(y[label] for y in near) > len(near) for label in near[0]}


class ForRiver(base.MultiLabelClassifier):
    """River's own wrapper of scikit-learn takes only one label."""

    def __init__(self, model: Any) -> None:
        self.model, self.names = model, []

    def learn_one(self, x: dict[str, float], y: dict[str, bool]) -> None:
        self.names = list(y)
        self.model.partial_fit([[*x.values()]], [[*map(int, y.values())]], classes=range(len(y)))

    def predict_one(self, x: dict[str, float]) -> dict[str, bool]:
        answers = self.model.predict([[*x.values()]])[0] > 0 if self.names else []
        return dict(zip(self.names, answers, strict=True))


def learners() -> dict[str, Any]:
    logistic = multioutput.PerOutputClassifier(linear_model.LogisticRegression())
    return {
        "Notebook": Neighbours(),
        "River": preprocessing.StandardScaler() | logistic,
        "MLP": MLPClassifier(random_state=0),
        "ARkNNPlus": pm.ARkNNPlus(),
    }


def exact_matches(model: Any, X: Any, Y: Any) -> float:
    """The share of the rows, from the second on."""
    hits = []
    in_order = {"lag": 1} if isinstance(model, pm.Learner) else {}
    if hasattr(model, "learn_one"):
        for x, y in zip(X.to_dict("records"), Y.to_dict("records"), strict=True):
            answer = model.predict_one(x, **in_order)
            hits.append(all(answer.get(label, False) == y[label] for label in y))
            model.learn_one(x, y, **in_order)
        return float(np.mean(hits[1:]))
    X, Y = X.to_numpy(), Y.to_numpy(int)
    model.partial_fit(X[:1], Y[:1], classes=np.arange(Y.shape[1]))
    for row in range(1, len(X)):
        hits.append((model.predict(X[row : row + 1]) == Y[row]).all())
        model.partial_fit(X[row : row + 1], Y[row : row + 1])
    return float(np.mean(hits))


def rivers_loop(model: Any, X: Any, Y: Any) -> None:
    model = model if hasattr(model, "learn_one") else ForRiver(model)
    metric = metrics.multioutput.ExactMatch()
    metric.works_with = lambda _: True
    evaluate.progressive_val_score(stream.iter_pandas(X, Y), model, metric)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def study_seconds(sources: list[str], expected: list[list[float]], dask: bool) -> float:
    with tempfile.TemporaryDirectory() as out, ExitStack() as stack:
        address = None
        if dask:
            from distributed import LocalCluster

            cluster = LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0")
            address = stack.enter_context(cluster).scheduler_address
        seconds, study = timed(lambda: pm.compare(learners(), sources, out, scheduler=address))
        np.testing.assert_allclose(study.table("subset_accuracy"), expected, rtol=1e-12)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", help="multi-label, with numeric features")
    parser.add_argument("--dask", action="store_true", help="also on a local Dask cluster")
    args = parser.parse_args()
    data = [(X.astype(float), Y.astype(bool)) for X, Y in map(pm.data.load, args.sources)]

    def each(loop: Callable[[Any, Any, Any], Any]) -> list[list[Any]]:
        return [[loop(model, X, Y) for model in learners().values()] for X, Y in data]

    plain, expected = timed(lambda: each(exact_matches))
    rivers, _ = timed(lambda: each(rivers_loop))
    table = common.Table(["run", "seconds", "to a plain loop", "to River's"])
    for name, dask in (("compare", False), ("compare on Dask", True))[: 1 + args.dask]:
        seconds = study_seconds(args.sources, expected, dask)
        table.add(name, seconds, seconds / plain, seconds / rivers)


if __name__ == "__main__":
    main()
