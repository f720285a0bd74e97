"""OMK, ODM, the controls and MOA's own learners, as users meet them."""

import json
from collections import Counter

import numpy as np
import pytest
from conftest import drifting

import pymoa_arknn as pm

STREAM = drifting("-n 1500")
STOCK = ["BR", "iSOUPTree", "AMRules", "MLNaiveBayes", "MLPerceptron"]


@pytest.fixture(scope="module")
def easy(tmp_path_factory):
    """A file in which each of three labels shows in one feature, and its labelsets."""
    random = np.random.default_rng(1)
    labels = random.random((900, 3)) < [0.3, 0.5, 0.7]
    features = np.c_[labels + random.normal(0, 0.15, labels.shape), np.ones(len(labels))]
    lines = ["@relation 'easy: -C 3'"]
    lines += [f"@attribute y{j} {{0,1}}" for j in range(3)]
    lines += [f"@attribute x{i} numeric" for i in range(4)] + ["@data"]
    for y, x in zip(labels.astype(int), features, strict=True):
        lines.append(",".join(map(str, [*y, *x])))
    path = tmp_path_factory.mktemp("rivals") / "easy.arff"
    path.write_text("\n".join(lines) + "\n")
    return path, [" ".join(map(str, np.flatnonzero(y))) for y in labels]


def predictions(learner, source, folder):
    pm.evaluate(learner, source, predictions=folder / "predictions")
    return (folder / "predictions").read_text().splitlines()


def test_previous_repeats_the_last_labelset(easy, tmp_path):
    path, labelsets = easy
    assert predictions("Previous", path, tmp_path) == labelsets[:-1]


def test_majority_predicts_a_commonest_labelset_so_far(easy, tmp_path):
    path, labelsets = easy
    seen = Counter()
    for last, predicted in zip(
        labelsets[:-1], predictions("Majority", path, tmp_path), strict=True
    ):
        seen[last] += 1
        assert seen[predicted] == max(seen.values())


@pytest.mark.parametrize("learner", ["OMK -i 100", "ODM -i 100", "BR -l (kNN -k 3)", *STOCK])
def test_learners_beat_the_controls(learner, easy):
    def accuracy(name):
        return pm.evaluate(name, easy[0]).summary["accuracy"]

    assert accuracy(learner) > max(accuracy("Previous"), accuracy("Majority")) + 0.2


@pytest.mark.parametrize("learner", ["OMK", "ODM"])
def test_the_seed_matters_only_once_there_are_clusters(learner, tmp_path):
    first, second = (predictions(f"{learner} -i 200 -s {s}", STREAM, tmp_path) for s in (1, 2))
    assert first[:200] == second[:200]
    assert first != second


def test_a_learner_that_prints_leaves_the_json_clean(cli, easy):
    done = cli("evaluate", "--data", easy[0], "--limit", 20, "--learner", "AMRules -v 5", "--json")
    assert json.loads(done.stdout)["rows"] == 20
    assert "Train" in done.stderr


def test_a_learner_that_throws_ends_in_one_message(cli, easy):
    done = cli("evaluate", "--data", easy[0], "--learner", "BR -l trees.LimAttHoeffdingTree")
    assert (done.returncode, done.stdout) == (2, "")
    said = [line for line in done.stderr.splitlines() if not line.startswith("WARNING")]
    assert len(said) == 1
    assert "BR failed while training" in said[0]


@pytest.mark.parametrize("learner", ["OMK -i 100", "ODM -i 100", "Previous", "Majority"])
def test_learners_run_on_every_benchmark_set(learner, shared):
    sets = sorted((shared / "data" / "meka").glob("*.arff.gz"))
    assert len(sets) == 26
    for source in sets:
        summary = pm.evaluate(learner, source, limit=190).summary
        assert summary["rows"] == 190
        assert summary["hamming_score"] > 0.55, source.name
