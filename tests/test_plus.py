"""ARkNNPlus as users meet it: against ARkNN on generated streams, and on the benchmark sets."""

import csv
import subprocess

import pandas as pd
import pytest
from conftest import drifting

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
