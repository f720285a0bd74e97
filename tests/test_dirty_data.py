"""What users see of the range guard. The Java contract suite holds every learner to the same."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pymoa_arknn as pm

ROWS = 3000
random = np.random.default_rng(0)
CLEAN = random.random((ROWS, 6))
LABELS = (CLEAN[:, :2] > 0.5).astype(int)
CHANCE = random.random(CLEAN.shape)


def late_accuracy(model, X, Y=LABELS):
    return (np.asarray(model.test_then_train(X, Y)) == Y).all(axis=1)[-1000:].mean()


def changed(cells, value, X=CLEAN):
    X = X.copy()
    X[cells] = value
    return X


DIRTY = {
    "an outlier": changed((100, 0), 9999),
    "a mild outlier": changed((100, 0), 9),
    "a sentinel": changed(CHANCE < 0.001, -9999),
    "a sensor that starts stuck": changed((slice(300), 0), -9999),
    "a burst of noise": changed((slice(500, 560), 0), 1e5 * CHANCE[:60, 0]),
    "an offset": CLEAN + 1.7e9,
    "a small offset": CLEAN + 8,
    "a column that starts empty": changed((slice(300), 0), np.nan, CLEAN + 300),
    "a change of level": CLEAN + 1e4 * (np.arange(ROWS) > 200)[:, None],
}
CASES = [("ARkNN", dirt) for dirt in DIRTY]
CASES += [("MLSAMPkNN", "an outlier"), ("Compressed", "a mild outlier")]


@pytest.mark.parametrize(("learner", "dirt"), CASES)
def test_accuracy_returns_to_that_on_clean_data(learner, dirt):
    make = getattr(pm, learner)
    assert late_accuracy(make(), DIRTY[dirt]) > late_accuracy(make(), CLEAN) - 0.03


def test_literal_ranges_keep_an_outlier_as_the_papers_do():
    assert late_accuracy(pm.ARkNN(ranges="Literal"), DIRTY["an outlier"]) < 0.55


def test_sentinels_in_binary_features_are_ignored():
    words = (np.random.default_rng(1).random((ROWS, 200)) < 0.03).astype(float)
    words[:, :2] = LABELS
    dirty = changed(np.random.default_rng(2).random(words.shape) < 0.001, -9999, words)
    assert late_accuracy(pm.ARkNN(), dirty) > late_accuracy(pm.ARkNN(), words) - 0.03


def test_frequent_spikes_can_still_decide_a_label():
    fault = CHANCE[:, 0] < 0.05
    X = changed((fault, 2), 1000 + 1000 * CHANCE[fault, 1])
    Y = np.c_[fault, LABELS[:, 1]].astype(int)
    found = np.asarray(pm.MLSAMPkNN().test_then_train(X, Y))[-1000:, 0]
    assert found[fault[-1000:]].mean() > 0.9


@pytest.mark.parametrize("row", [0, 2, 60])
def test_one_blank_cell_costs_a_short_table_nothing(row):
    X = CLEAN[:120, :2] * [1, 3] + [0, 298]
    y = LABELS[:120, 1]
    clean = (pm.kNN().test_then_train(X, y) == y).mean()
    assert (pm.kNN().test_then_train(changed((row, 1), np.nan, X), y) == y).mean() > clean - 0.02


def test_the_window_shows_offsets_and_gaps_as_they_were_given():
    X = changed((30, 1), np.nan, CLEAN[:40] + 1.7e9)
    window = pm.SLI().fit(X, LABELS[:40]).window()
    assert_array_equal(window.filter(regex=r"^x?\d$").to_numpy(float)[:, :6], X)


def test_weights_count_only_as_ratios():
    weights = 1 + CHANCE[:500, 0]
    small, large = (
        pm.ARkNN().fit(CLEAN[:500], LABELS[:500], sample_weight=scale * weights)
        for scale in (1e-6, 1e6)
    )
    assert_allclose(small.predict_proba(CLEAN[500:600]), large.predict_proba(CLEAN[500:600]))
    assert (small.predict(CLEAN[500:]) == LABELS[500:]).all(axis=1).mean() > 0.7


@pytest.mark.parametrize("learner", ["ARkNN", "ODM"])
def test_a_cosine_of_one_feature_is_refused(learner):
    with pytest.raises(pm.InputError, match=r"cosine.*only one feature"):
        getattr(pm, learner)().fit(CLEAN[:100, :1], LABELS[:100])
