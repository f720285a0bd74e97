"""Single-label evaluation, against scikit-learn and MOA's own evaluator."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, cohen_kappa_score, precision_recall_fscore_support

import pymoa_arknn as pm
from pymoa_arknn import _jvm

RBF = "generators.RandomRBFGenerator -a 6 -c 4"
METRICS = ["accuracy", "kappa", "kappa_temporal"]


def test_metrics_agree_with_scikit_learn(tmp_path):
    random = np.random.default_rng(3)
    truth = np.repeat(random.choice(3, size=200, p=[0.5, 0.3, 0.2]), 3)
    frame = pd.DataFrame({"x": truth + random.normal(size=600) / 2})
    frame["kind"] = pd.Categorical.from_codes(truth, ["a", "b", "c"])
    result = pm.evaluate("kNN", frame, labels="class:kind", window=50, predictions=tmp_path / "p")
    # The first row counts: an empty model answers with the first class, as does "no change".
    predicted = np.insert(np.loadtxt(tmp_path / "p", dtype=int), 0, 0)
    previous = np.insert(truth[:-1], 0, 0)

    for prefix, rows in {"": slice(None), "window_": slice(-50, None)}.items():
        accuracy = accuracy_score(truth[rows], predicted[rows])
        unchanged = accuracy_score(truth[rows], previous[rows])
        kappa = cohen_kappa_score(truth[rows], predicted[rows])
        found = [result.summary[prefix + metric] for metric in METRICS]
        assert found == pytest.approx([accuracy, kappa, (accuracy - unchanged) / (1 - unchanged)])
    per_class = result.labels[["precision", "recall", "f_measure", "support"]].to_numpy().T
    assert per_class == pytest.approx(np.array(precision_recall_fscore_support(truth, predicted)))


def under_moas_task(learner, stream, rows):
    command = (
        f"EvaluatePrequential -l ({learner}) -s ({stream}) -i {rows} -f {rows}"
        " -e BasicClassificationPerformanceEvaluator"
    )
    parser = _jvm.java_class("moa.options.ClassOption")
    task = parser.cliStringToObject(command, _jvm.java_class("moa.tasks.Task"), None)
    task.prepareForUse()
    curve = task.doTask()
    names = str(curve.headerToString()).split(",")
    titles = ["classifications correct", "Kappa Statistic", "Kappa Temporal Statistic"]
    return [curve.getMeasurement(0, names.index(f"{title} (percent)")) / 100 for title in titles]


@pytest.mark.parametrize(
    ("learner", "stream"),
    [
        ("lazy.kNN -w 100", RBF),
        ("lazy.SAMkNN", "generators.SEAGenerator"),
        ("trees.HoeffdingTree -g 50", "generators.AgrawalGenerator"),
        ("meta.AdaptiveRandomForest -s 3", "generators.RandomTreeGenerator"),
        ("bayes.NaiveBayes", "generators.TextGenerator -a 50"),
        ("lazy.WindowedKNN", "generators.LEDGenerator"),
        ("lazy.CS_kNN", "generators.HyperplaneGenerator -t 0.01"),
        ("lazy.HT_kNN", "generators.TextGenerator -a 300"),
        ("lazy.PCA_kNN", "generators.WaveformGenerator"),
        ("meta.CSB_kNN -s 3", f"ConceptDriftStream -s ({RBF}) -d ({RBF} -r 2) -p 300 -w 20"),
    ],
)
def test_learners_and_generators_score_as_under_moas_own_task(learner, stream):
    summary = pm.evaluate(learner, stream, limit=600).summary
    assert list(summary[METRICS]) == pytest.approx(under_moas_task(learner, stream, 600))


@pytest.mark.parametrize("stream", [RBF, "generators.TextGenerator -a 40"])
def test_knn_scores_as_moas_knn(stream):
    ours, theirs = (
        pm.evaluate(f"{name} -k 5 -w 100", stream, limit=1000).summary["accuracy"]
        for name in ("kNN", "lazy.kNN")
    )
    assert ours == pytest.approx(theirs, abs=0.001)


@pytest.mark.parametrize(
    ("learner", "data", "message"),
    [
        ("CSkNN", None, "is a single-label learner, but the data is multi-label"),
        ("trees.HoeffdingTree", None, "is a single-label learner"),
    ],
)
def test_a_learner_of_the_wrong_kind_is_told_so(learner, data, message):
    with pytest.raises(pm.InputError, match=message):
        pm.evaluate(learner, data, limit=10)


def test_the_command_line_reads_a_file_with_a_class_column(cli, tmp_path):
    rows = "".join(f"{i % 3},{'abc'[i % 3]}\n" for i in range(100))
    arff = tmp_path / "three.arff"
    arff.write_text(f"@relation r\n@attribute x numeric\n@attribute c {{a,b,c}}\n@data\n{rows}")
    done = cli("evaluate", "--data", arff, "--learner", "kNN -k 1", "--json")
    summary = json.loads(done.stdout)
    # Only the first b and the first c are new to it.
    assert (summary["rows"], summary["accuracy"]) == (100, pytest.approx(0.98))
    assert summary["kappa"] > 0.9
    assert min(summary["learner_seconds"], summary["ram_hours"], summary["model_bytes"]) > 0


@pytest.mark.parametrize("name", ["kNN", "ARkNNPlus"])
def test_the_first_answer_of_a_new_model_does_not_follow_that_rows_class(name):
    X = np.arange(12.0).reshape(6, 2)
    for y in (list("cabcab"), list("bacbac")):
        assert getattr(pm, name)().test_then_train(X, y)[0] == "a"
