"""Learners written in Python, and predictions made elsewhere, against plain loops."""

import json
import os
import signal
import sys
import time
from collections import deque
from functools import partial
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from conftest import drifting
from river import linear_model, multioutput, naive_bayes, preprocessing, tree
from sklearn import metrics
from sklearn.linear_model import SGDClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

import pymoa_arknn as pm
from pymoa_arknn.cli import main

STREAM = drifting("-n 230 -a 5 -c 3 -p 120")
COSTS = ["learner_seconds", "ram_hours", "model_bytes"]
RANKS = ["ranking_loss", "one_error", "coverage", "average_precision"]


@pytest.fixture(scope="module")
def data():
    return pm.data.load(STREAM)


class Repeater:
    """As the Previous control, and it keeps all that it is shown."""

    def __init__(self, seed=None):
        self.seed, self.asked, self.taught = seed, [], []

    def predict_one(self, x):
        self.asked.append(x)
        return self.taught[-1][1] if self.taught else None

    def learn_one(self, x, y):
        self.taught.append((x, y))


def river_loop(model, X, ys, delay=0):
    waiting, answers = deque(), []
    for x, y in zip(X.to_dict("records"), ys, strict=True):
        answers.append(model.predict_one(x))
        waiting.append((x, y))
        if len(waiting) > delay:
            model.learn_one(*waiting.popleft())
    return answers


def scaled(classifier):
    return preprocessing.StandardScaler() | classifier


@pytest.mark.parametrize("delay", [0, 130])
def test_a_river_pipeline_scores_as_in_a_plain_loop(data, delay):
    def make():
        return scaled(multioutput.ClassifierChain(linear_model.LogisticRegression()))

    X, Y = data
    answers = river_loop(make(), X, Y.astype(bool).to_dict("records"), delay)
    predicted = [[answer.get(label, False) for label in Y] for answer in answers[1:]]
    expected = metrics.jaccard_score(Y[1:], predicted, average="samples", zero_division=1)
    assert pm.evaluate(make, STREAM, delay=delay).summary["accuracy"] == pytest.approx(expected)


@pytest.mark.parametrize("names", [[0, 1], ["DOWN", "UP"], [2, 1]])
def test_a_binary_river_classifier_takes_any_two_classes(data, names):
    X, y = data[0], data[1].iloc[:, 1].astype(bool)
    right = np.equal(river_loop(scaled(linear_model.LogisticRegression()), X, y), y)
    classes = pd.Series(np.take(names, y))
    result = pm.evaluate(scaled(linear_model.LogisticRegression()), (X, classes), unscored=20)
    assert result.summary["accuracy"] == pytest.approx(right[20:].mean())


@pytest.mark.parametrize(
    ("make", "classes"),
    [
        (lambda: MLPClassifier(4, learning_rate_init=0.1, random_state=0), np.arange(3)),
        (lambda: MultiOutputClassifier(SGDClassifier("log_loss", random_state=0)), [[0, 1]] * 3),
    ],
)
def test_scikit_learn_scores_as_in_a_plain_loop(data, make, classes):
    X, Y = (part.to_numpy()[:60] for part in data)
    model, predicted, scores = make().partial_fit(X[:1], Y[:1], classes=classes), [], []
    for row in range(1, len(X)):
        predicted.append(model.predict(X[[row]])[0])
        p = np.array(model.predict_proba(X[[row]]))
        scores.append(p[0] if p.ndim == 2 else p[:, 0, 1])
        model.partial_fit(X[[row]], Y[[row]])
    found = pm.evaluate(make(), STREAM, limit=60, probabilities=True).summary
    assert found["subset_accuracy"] == pytest.approx(metrics.accuracy_score(Y[1:], predicted))
    assert found["ranking_loss"] == pytest.approx(metrics.label_ranking_loss(Y[1:], scores))


@pytest.mark.parametrize(
    "options",
    [{}, {"delay": (3, 150), "labelled_fraction": 0.5, "shuffle": 2, "drift": "SwapLabels"}],
)
def test_a_python_learner_meets_the_same_loop_as_its_java_twin(options, tmp_path):
    ours = pm.evaluate("Previous", STREAM, predictions=tmp_path / "java", **options)
    theirs = pm.evaluate(Repeater, STREAM, predictions=tmp_path / "python", **options)
    assert (tmp_path / "python").read_text() == (tmp_path / "java").read_text()
    assert theirs.summary[RANKS].isna().all()
    same = [name for name in ours.summary.index if not name.endswith((*COSTS, *RANKS))]
    assert theirs.summary[same].tolist() == ours.summary[same].tolist()
    assert theirs.learner == "Repeater"


@pytest.mark.parametrize(
    "make", [naive_bayes.GaussianNB, Repeater, partial(SGDClassifier, random_state=0)]
)
def test_a_lone_label_is_a_class_to_a_single_label_learner(data, make):
    table = data[0].assign(y=data[1].iloc[:, 1])[:80]
    as_label, as_class = (
        pm.evaluate(make, table, labels=spec, unscored=9).summary for spec in ("y", "class:y")
    )
    assert "hamming_score" in as_label and "kappa" in as_class
    assert as_label["accuracy"] == as_class["accuracy"]


ARFF = """@relation r
@attribute size numeric
@attribute colour {red,green,blue}
@attribute flag {0,1}
@attribute kind {3,5}
@data
2,red,1,3
4,blue,0,5
?,?,0,3
"""


def test_rows_come_in_each_librarys_own_form(tmp_path):
    class Matrices:
        def __init__(self):
            self.seen = []

        def partial_fit(self, X, y, classes=None):
            self.seen.append((X.tolist(), y.tolist()))

        def predict(self, X):
            return [3]

    (tmp_path / "a.arff").write_text(ARFF)
    assert pm.evaluate(Repeater, tmp_path / "a.arff", labels="class:kind").model.taught == [
        ({"size": 2, "colour": "red", "flag": 1}, 3),
        ({"size": 4, "colour": "blue", "flag": 0}, 5),
        ({"flag": 0}, 3),
    ]
    assert pm.evaluate(Matrices, tmp_path / "a.arff", labels="class:kind").model.seen == [
        ([[2, 1, 0, 0, 1]], [3]),
        ([[4, 0, 0, 1, 0]], [5]),
        ([[3, 0, 0, 0, 0]], [3]),
    ]


def test_a_rows_weight_goes_to_a_learner_that_takes_one(tmp_path):
    class Weigher(Repeater):
        def learn_one(self, x, y, w=1):
            super().learn_one(w, y)

    (tmp_path / "a.arff").write_text(ARFF.replace("0,5", "0,5,{2.5}"))
    weigher = pm.evaluate(Weigher, tmp_path / "a.arff", labels="class:kind").model
    assert weigher.taught == [(1, 3), (2.5, 5), (1, 3)]


def test_very_wide_rows_leave_out_their_zeros():
    wide = drifting("-n 30 -a 6000 -z 5 -c 2")
    X = pm.data.load(wide)[0]
    expected = [row[row != 0].to_dict() for _, row in X.iterrows()]
    assert pm.evaluate(Repeater, wide).model.asked == expected
    model = pm.evaluate(MultiOutputClassifier(SGDClassifier()), wide).model
    assert set(np.flatnonzero(model.estimators_[0].coef_)) <= set(np.flatnonzero(X.any()))


def test_time_and_memory_are_the_learners_own():
    class Hoarder(Repeater):
        def learn_one(self, x, y):
            self.taught.append((np.ones(10_000), y))
            end = time.thread_time() + 0.001
            while time.thread_time() < end:
                pass

    summary = pm.evaluate(Hoarder, STREAM, limit=100).summary
    assert summary["model_bytes"] == pytest.approx(8e6, rel=0.02)
    assert summary["learner_seconds"] >= 0.09
    assert summary["ram_hours"] == pytest.approx(
        8e6 / 2**30 * summary["learner_seconds"] / 3600, 0.02
    )


def test_a_factory_gets_the_seed_and_may_make_one_of_ours():
    assert pm.evaluate(Repeater, STREAM, seed=7).model.seed == 7
    result = pm.evaluate(lambda: pm.ARkNN(k=5), STREAM)
    assert result.summary["accuracy"] == pm.evaluate("ARkNN -k 5", STREAM).summary["accuracy"]


def test_a_learners_crash_comes_out_as_itself():
    class Broken(Repeater):
        def learn_one(self, x, y):
            return x["absent"]

    with pytest.raises(KeyError, match="absent") as caught:
        pm.evaluate(Broken, STREAM)
    assert "learn_one" in [entry.name for entry in caught.traceback]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_keeps_what_a_python_learner_has_done():
    class Interrupted(Repeater):
        def learn_one(self, x, y):
            super().learn_one(x, y)
            if len(self.taught) == 150:
                os.kill(os.getpid(), signal.SIGINT)

    result = pm.evaluate(Interrupted, STREAM, delay=5)
    assert result.interrupted
    assert 50 <= result.summary["rows"] <= 155


def test_the_command_line_imports_a_learner(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_tagger.py").write_text(
        "class Always:\n"
        "    def __init__(self, tags=()): self.tags = tags\n"
        "    def learn_one(self, x, y): pass\n"
        "    def predict_one(self, x): return set(self.tags)\n"
    )
    learner = f"{tmp_path / 'my_tagger.py'}:Always -tags \"['label2']\""
    assert main(["evaluate", "--data", STREAM, "--learner", learner, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["macro_recall"] == pytest.approx(1 / 3)
    assert found["ranking_loss"] is None


@pytest.mark.parametrize(
    ("learner", "source", "message"),
    [
        (DecisionTreeClassifier(), STREAM, "cannot learn row by row"),
        (SGDClassifier, STREAM, "MultiOutputClassifier"),
        (scaled(tree.HoeffdingTreeClassifier()), STREAM, "river.multioutput"),
        (linear_model.LogisticRegression, "generators.RandomRBFGenerator -c 3", "OneVsRest"),
        (linear_model.LinearRegression, (np.eye(9) + 1, np.arange(9) % 3), "a prediction is 0"),
        (multioutput.ClassifierChain, STREAM, "cannot be made without model"),
        ("no_such_module:Learner", STREAM, "no module named no_such_module"),
        ("river.tree:Absent", STREAM, "nothing named Absent"),
        ("river.tree:HoeffdingTreeClassifier -depth 3", STREAM, "no parameter named depth"),
    ],
)
def test_a_learner_that_cannot_run_says_why(learner, source, message):
    with pytest.raises(pm.InputError, match=message):
        pm.evaluate(learner, source, limit=50)


@pytest.mark.skipif(not find_spec("capymoa"), reason="CapyMOA is not installed")
def test_capymoas_classifiers_score_as_in_its_own_loop(python):
    python("""
        from functools import partial
        from capymoa.classifier import HoeffdingTree, SGDClassifier
        from capymoa.stream.generator import SEA
        import pymoa_arknn as pm

        for make in partial(HoeffdingTree, grace_period=20), SGDClassifier:
            stream, hits = SEA(), []
            learner = make(stream.get_schema())
            for _, row in zip(range(300), stream):
                hits.append(learner.predict(row) == row.y_index)
                learner.train(row)
            for given in make, make(stream.get_schema()):
                result = pm.evaluate(given, "generators.SEAGenerator", limit=300, unscored=9)
                assert abs(result.summary["accuracy"] - sum(hits[9:]) / 291) < 1e-9
                assert result.summary["model_bytes"] > 1000
    """)


@pytest.mark.parametrize("stream", [STREAM, "generators.RandomRBFGenerator -c 3"])
def test_a_predictions_file_scores_as_its_run_did(stream, tmp_path, capsys):
    run = pm.evaluate(None, stream, limit=200, unscored=1, predictions=tmp_path / "p")
    arguments = ["--data", stream, "--limit", "200", "--unscored", "1", "--json"]
    assert main(["score", *arguments, "--predictions", str(tmp_path / "p")]) == 0
    found = json.loads(capsys.readouterr().out)
    same = [name for name in run.summary.index if not name.endswith((*COSTS, *RANKS))]
    assert [found[name] for name in same] == run.summary[same].tolist()
    assert found["learner_seconds"] is None


@pytest.mark.parametrize("stream", [STREAM, "generators.RandomRBFGenerator -c 3"])
def test_each_output_of_predict_can_be_scored(stream, tmp_path):
    data, model = tmp_path / "data.arff", pm.evaluate(None, stream, limit=50).model
    pm.convert(stream, data, limit=100)
    model.save(tmp_path / "model")
    expected = pm.score(data, model.predict(pm.data.load(data)[0])).summary["accuracy"]
    for name, options in {"a.csv": [], "b.csv": ["--probabilities"], "c.jsonl": ["--tags"]}.items():
        paths = ["--model", tmp_path / "model", "--data", data, "--output", tmp_path / name]
        assert main(["predict", *map(str, paths), *options]) == 0
        assert pm.score(data, tmp_path / name).summary["accuracy"] == expected > 0.5


def test_predictions_may_be_probabilities_tables_or_sets(data):
    Y = data[1]
    P = pd.DataFrame(np.random.default_rng(0).random(Y.shape), columns=Y.columns)
    sets = [set(row.index[row >= 0.5]) for _, row in P.iterrows()]
    for given in P, P.iloc[:, ::-1], P.to_numpy(), P.to_dict("records"):
        found = pm.score(Y, given).summary
        assert found["hamming_score"] == pytest.approx(1 - metrics.hamming_loss(Y, P >= 0.5))
        assert found["ranking_loss"] == pytest.approx(metrics.label_ranking_loss(Y, P))
    assert pm.score(STREAM, sets, probabilities=P).summary[found.index].equals(found)
    assert np.isnan(pm.score(Y, sets).summary["ranking_loss"])


def test_unnamed_columns_are_in_the_sorted_order_of_tags_and_classes():
    for truth in ["b", "c", "a"], [10, 30, 2], [{"b"}, {"c"}, {"a"}]:
        assert pm.score(truth, np.eye(3)[[1, 2, 0]]).summary["accuracy"] == 1
    assert pm.score([{0, 1}, {1}, {0}], [[0, 1], [1], [0]]).summary["accuracy"] == 1


def test_a_predicted_tag_that_the_data_lacks_is_wrong():
    result = pm.score([{"a"}, {"a", "b"}], [{"a", "typo"}, {"a", "b"}])
    assert result.summary["accuracy"] == 0.75
    assert result.labels["precision"].to_dict() == {"a": 1, "b": 1, "typo": 0}


def test_classes_get_scikit_learns_macro_scores():
    truth, predicted = np.random.default_rng(0).choice(list("abc"), (2, 200), p=[0.6, 0.3, 0.1])
    found = pm.score(truth, predicted).summary
    recalls = metrics.recall_score(truth, predicted, average=None)
    others = [metrics.recall_score(truth != name, predicted != name) for name in "abc"]
    assert found["macro_f_measure"] == pytest.approx(
        metrics.f1_score(truth, predicted, average="macro")
    )
    assert found["g_mean"] == pytest.approx(recalls.prod() ** (1 / 3))
    assert found["macro_g_mean"] == pytest.approx(np.sqrt(recalls * others).mean())


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (np.zeros((9, 3)), "9 predictions for 230 rows"),
        (np.zeros((230, 2)), "2 columns .* 3 labels"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(data, predictions, message):
    with pytest.raises(pm.InputError, match=message):
        pm.score(data[1], predictions)
