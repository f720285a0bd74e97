"""Our classes under MOA's own tasks, command line and GUI."""

import os
import subprocess
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from conftest import drifting

import pymoa_arknn as pm
from pymoa_arknn import _runtime
from pymoa_arknn._jvm import java_class
from pymoa_arknn.cli import main

STREAM = drifting("-n 450 -c 6")
EVALUATOR = "PrequentialMultiLabelPerformanceEvaluator"


def test_the_papers_command_runs_on_a_bare_java(cli, tmp_path):
    pm.convert(STREAM, tmp_path / "Scene.arff")
    command = [_runtime.find().launcher, "-cp", cli("classpath").stdout.strip(), "moa.DoTask"]
    command += ["EvaluatePrequentialMultiLabel", "-e", f"({EVALUATOR})"]
    command += ["-s", "(MultiTargetArffFileStream -c 6 -f Scene.arff)"]
    command += ["-l", "(moa.classifiers.multilabel.ARkNN)", "-f", "100", "-d", "results.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    theirs, ours = pd.read_csv(tmp_path / "results.csv"), pm.evaluate("ARkNN", STREAM).curve
    kinds = ["Example-Based", "Micro-Averaged", "Macro-Averaged"]
    assert theirs.columns[3:15].tolist() == [
        "Subset Accuracy",
        "Hamming Score",
        "Example-Based Accuracy",
        *(f"{kind} {name}" for kind in kinds for name in ("Precision", "Recall", "F-Measure")),
    ]
    precision, recall = ours["faded_precision"], ours["faded_recall"]
    for column, expected in {
        "Subset Accuracy": ours["faded_subset_accuracy"],
        "Example-Based Accuracy": ours["faded_accuracy"],
        "Example-Based F-Measure": 2 * precision * recall / (precision + recall),
        "Macro-Averaged Recall": ours["faded_macro_recall"],
    }.items():
        assert theirs[column].tolist() == pytest.approx(expected.tolist())
    assert (theirs["model cost (RAM-Hours)"] > 0).all()


def test_a_plain_task_has_right_figures_under_moas_column_names(cli, tmp_path):
    moa_first = reversed(cli("classpath").stdout.strip().split(os.pathsep))
    command = [_runtime.find().launcher, "-cp", os.pathsep.join(moa_first), "moa.DoTask"]
    command += [f"EvaluatePrequentialMultiLabel -l multilabel.ARkNN -s ({STREAM}) -d results.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    last = pd.read_csv(tmp_path / "results.csv").iloc[-1]
    expected = pm.evaluate("ARkNN", STREAM).summary[["precision", "recall", "f_measure"]]
    assert last[["Precision", "Recall", "F-Measure"]].tolist() == pytest.approx(expected.tolist())


@pytest.mark.parametrize(("view", "prefix"), [("Cumulative", ""), ("Window -w 50", "window_")])
def test_run_task_returns_the_curve(view, prefix):
    curve = pm.run_task(
        f"EvaluatePrequentialMultiLabel -l multilabel.ARkNN -s ({STREAM}) -f 100"
        f" -e (MultiLabelEvaluator -v {view})"
    )
    expected = pm.evaluate("ARkNN", STREAM, window=50).curve
    for metric in ("accuracy", "ranking_loss", "macro_f_measure"):
        assert curve[metric].tolist() == pytest.approx(expected[prefix + metric].tolist())


def test_a_task_uses_our_evaluator_unless_it_names_another():
    task = f"EvaluatePrequentialMultiLabel -l ARkNN -s ({STREAM})"
    last, expected = pm.run_task(task).iloc[-1], pm.evaluate("ARkNN", STREAM).summary
    for metric in ("precision", "recall"):
        assert last[metric] == pytest.approx(expected[metric])
    assert "Exact Match" in pm.run_task(f"{task} -e BasicMultiLabelPerformanceEvaluator")


@pytest.mark.parametrize("task", ["EvaluatePrequential -l kNN", "EvaluateModel -m kNN"])
def test_a_short_task_gives_a_result(task):
    curve = pm.run_task(f"{task} -s generators.SEAGenerator -i 50")
    assert curve["learning evaluation instances"].tolist() == [50]


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("EvaluatePrequentialMultiLabel -l ARkNN", "needs a stream"),
        (f"EvaluatePrequentialMultiLabel -l kNN -s ({STREAM})", "it is single-label"),
        (f"EvaluateModelMultiLabel -m ARkNN -s ({STREAM})", "votes for only one label"),
    ],
)
def test_a_task_that_cannot_work_says_why(task, cause):
    with pytest.raises(pm.InputError, match=cause):
        pm.run_task(task)


@pytest.mark.parametrize(
    "reader", ["MultiTargetArffFileStream", "generators.multilabel.MultilabelArffFileStream -l 6"]
)
def test_a_meka_files_last_feature_is_not_taken_for_its_label(reader, tmp_path):
    pm.convert(STREAM, tmp_path / "a.arff")
    with pytest.raises(pm.InputError, match=r"-C 6.*MekaArffFileStream"):
        pm.run_task(f"EvaluatePrequentialMultiLabel -l ARkNN -s ({reader} -f {tmp_path}/a.arff)")


def test_the_moa_command_reports_success_and_failure(capsys):
    task = "EvaluatePrequentialMultiLabel -l multilabel.ARkNN -f 100 -s "
    assert main(["moa", task + f"({STREAM})"]) == 0
    assert capsys.readouterr().out.startswith("learning evaluation instances,")
    assert main(["moa", task + "(MekaArffFileStream -f absent.arff)"]) == 2
    assert "absent.arff" in capsys.readouterr().err
    assert main(["moa", "NoSuchTask"]) == 2


@pytest.mark.skipif(bool(find_spec("capymoa")), reason="CapyMOA has the class path that is scanned")
def test_the_guis_choosers_find_our_classes_in_the_shipped_jars():
    def offered(interface):
        discovery = java_class("moa.core.AutoClassDiscovery")
        return {str(c.getName()) for c in discovery.findClassesOfType("moa", java_class(interface))}

    multi = offered("moa.classifiers.MultiLabelClassifier")
    single = offered("moa.classifiers.MultiClassClassifier")
    for name in pm.learners.NAMES:
        kind = getattr(pm, name)
        assert kind._java_class in (multi if kind._multi_label else single)
    assert {"moa.streams.MekaArffFileStream", f"moa.streams.{drifting()}"} <= offered(
        "moa.streams.MultiTargetInstanceStream"
    )
    assert {f"moa.evaluation.{EVALUATOR}", "moa.evaluation.MultiLabelEvaluator"} <= offered(
        "moa.evaluation.MultiTargetPerformanceEvaluator"
    )


@pytest.fixture
def in_runs(tmp_path):
    """A stream whose class only the previous row can tell, as its features are noise."""
    noise = np.random.default_rng(0).random((1500, 3))
    pm.convert((noise, pd.Series(np.arange(1500) // 50 % 3).astype(str)), tmp_path / "runs.arff")
    return f"MekaArffFileStream -f {tmp_path / 'runs.arff'}"


def test_a_prequential_task_tells_a_learner_that_rows_follow_each_other(in_runs):
    evaluator = "BasicClassificationPerformanceEvaluator"
    curve = pm.run_task(f"EvaluatePrequential -l lazy.ARkNNPlus -s ({in_runs}) -e {evaluator}")
    expected = 100 * pm.evaluate("ARkNNPlus", in_runs).summary["accuracy"]
    assert curve["classifications correct (percent)"].iloc[-1] == pytest.approx(expected)
    assert expected > 90
