"""ARkNNPlus as users meet it: against ARkNN on generated streams, and on the benchmark sets."""

import csv
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import drifting
from service_client import TOPICS, tickets

import pymoa_arknn as pm
from pymoa_arknn import _runtime

FORMS = {"dense": "", "sparse": "-a 1000 -z 20 -v Binary"}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("drift", ["Abrupt", "Gradual", "Recurring"])
def test_is_ahead_of_arknn_after_each_change(form, drift):
    data = drifting(f"-n 9500 -p 3000 -d {drift} {FORMS[form]}")
    ours, theirs = (
        pm.evaluate(learner, data, every=500, window=500)
        .curve.set_index("rows")
        .loc[[3500, 6500, 9500], "window_accuracy"]
        for learner in ("ARkNNPlus", "ARkNN")
    )
    assert (ours > theirs).all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("labels", [{"delay": 100}, {"labelled_fraction": 0.1}])
def test_is_ahead_of_arknn_with_late_or_rare_labels(form, labels):
    data = drifting(f"-n 12000 {FORMS[form]}")
    ours, theirs = (pm.evaluate(one, data, **labels).summary for one in ("ARkNNPlus", "ARkNN"))
    assert ours["accuracy"] > theirs["accuracy"] + 0.01


def test_each_goal_does_well_on_its_own_metric():
    goals = {
        "subset_accuracy": "SubsetAccuracy",
        "accuracy": "Accuracy",
        "f_measure": "FMeasure",
        "hamming_score": "HammingScore",
    }
    data = drifting("-n 10000 -a 8 -k 3 -e 0.8 -d None")
    scores = pd.DataFrame(
        {
            metric: pm.evaluate(f"ARkNNPlus -g {goal}", data).summary
            for metric, goal in goals.items()
        }
    )
    for metric in goals:
        others = scores.loc[metric].drop(metric)
        assert scores.loc[metric, metric] > max(others.max() - 0.003, others.min() + 0.01)


def test_learns_from_the_order_of_labels_alone():
    """The features say nothing, and two labels take turns."""
    features = pd.DataFrame({"x": [1.0] * 2000})
    labels = pd.DataFrame({"a": [1, 0] * 1000, "b": [0, 1] * 1000})
    assert pm.evaluate("ARkNNPlus", (features, labels)).summary["subset_accuracy"] > 0.95


def test_every_metric_is_the_same_without_the_vector_module_or_the_optimiser():
    task = (
        "EvaluatePrequentialMultiLabel -l (multilabel.ARkNNPlus -w 200) -e MultiLabelEvaluator "
        f"-s ({drifting('-n 3000 -p 700 -a 300 -z 25 -c 40')}) -f 3000"
    )
    java, *flags = _runtime.command("moa.DoTask", task)
    plain = ["-XX:TieredStopAtLevel=1", *(one for one in flags if "incubator.vector" not in one)]
    curves = []
    for arguments in (flags, plain):
        lines = subprocess.check_output([java, *arguments], text=True).strip().splitlines()
        curves.append(next(csv.DictReader(lines[-2:])))
    assert float(curves[0]["accuracy"]) > 0.4
    for metric in ("accuracy", "ranking_loss", "coverage", "average_precision"):
        assert curves[0][metric] == curves[1][metric]


@pytest.mark.parametrize("name", ["Emotions", "Enron", "Flags", "Medical", "VirusGO"])
def test_beats_arknn_on_benchmark_sets(shared, name):
    file = shared / "data" / "meka" / f"{name}.arff.gz"
    ours, theirs = (pm.evaluate(one, file).summary for one in ("ARkNNPlus", "ARkNN"))
    assert ours["accuracy"] > theirs["accuracy"] + 0.03


def test_wrong_tags_that_are_corrected_later_do_little_harm():
    events = tickets(400)

    def taught(model, some):
        for event in some:
            model.learn_one(event["row"], set(event["tags"]), id=event["id"])
        return model

    def accuracy(model):
        return sum(set(model.tag_one(e["row"])) == set(e["tags"]) for e in events[300:]) / 100

    corrected = pm.ARkNNPlus()
    for at, event in enumerate(events[:300]):
        corrected.learn_one(event["row"], {min(TOPICS)}, id=event["id"])
        taught(corrected, events[max(0, at - 5) : max(0, at - 4)])
    taught(corrected, events[295:300])
    clean = accuracy(taught(pm.ARkNNPlus(), events[:300]))
    assert accuracy(corrected) >= clean - 0.1 >= 0.6


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_a_table_sorted_by_label_serves_independent_rows(method):
    draw = np.random.default_rng(1)
    classes = np.concatenate([np.sort(draw.integers(4, size=800)), draw.integers(4, size=400)])
    Y = np.eye(4, dtype=int)[classes]
    X = Y + draw.normal(scale=0.35, size=Y.shape)
    model = getattr(pm.ARkNNPlus(), method)(X[:800], Y[:800])
    assert (model.predict(X[800:]) == Y[800:]).all(axis=1).mean() > 0.88


def test_the_macro_goal_finds_rare_labels():
    draw = np.random.default_rng(1)
    X = draw.normal(size=(3000, 6))
    Y = (X + draw.normal(size=X.shape) > [0, 1, 2, 2.5, 3, 3]).astype(int)
    balanced, macro = (
        pm.evaluate(f"ARkNNPlus -g {goal}", (X, Y)).summary["macro_f_measure"]
        for goal in ("Balanced", "MacroFMeasure")
    )
    assert macro > balanced + 0.02


def test_one_short_name_serves_one_class_here_and_in_moa():
    stream = "generators.RandomTreeGenerator"
    assert pm.evaluate("ARkNNPlus", stream, limit=5000).summary["accuracy"] > 0.76
    curve = pm.run_task(f"EvaluatePrequential -l ARkNNPlus -s {stream} -i 5000 -f 5000")
    assert curve["classifications correct (percent)"].iloc[-1] > 80


def test_a_model_of_format_1_keeps_its_rows_and_answers_nearly_as_before(tmp_path):
    """It was trained on the first 1,500 rows. The answers are those for the other 300."""
    with zipfile.ZipFile(Path(__file__).parent / "models" / "format-1-plus.zip") as archive:
        archive.extractall(tmp_path)
    saved = np.load(tmp_path / "rows.npz")
    X, Y = saved["X"], saved["Y"]
    model = pm.load(tmp_path / "plus.model")
    assert model.window()["weight"].tolist() == saved["weights"].tolist()
    assert (model.predict(X[1500:]) == saved["answers"]).mean() > 0.93
    model.partial_fit(X[1500:1700], Y[1500:1700])
    before = (saved["answers"][200:] == Y[1700:]).mean()
    assert (model.predict(X[1700:]) == Y[1700:]).mean() >= before - 0.01


def test_sure_forecasts_come_true_when_labels_in_runs_are_late(shared):
    X, Y = pm.data.load(shared / "data" / "meka" / "Scene.arff.gz")
    rows, labels = X.to_dict("records"), Y.astype(bool).to_dict("records")
    model, outcomes = pm.ARkNNPlus(), []
    for at, row in enumerate(rows):
        forecast = model.predict_proba_one(row, lag=101)
        outcomes += [labels[at][label] for label, p in forecast.items() if p[True] > 0.9]
        if at >= 100:
            model.learn_one(rows[at - 100], labels[at - 100], lag=101)
    assert len(outcomes) > 100
    assert np.mean(outcomes) > 0.85
