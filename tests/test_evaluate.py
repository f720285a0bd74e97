import numpy as np
import pandas as pd
import pytest
from conftest import drifting
from sklearn import metrics

import pymoa_arknn as pm

STREAM = drifting("-n 650 -p 300")


def predictions(path, labels=8):
    lines = path.read_text().splitlines()
    return np.array([[str(label) in line.split() for label in range(labels)] for line in lines])


def test_summary_curve_and_labels_describe_the_written_predictions(tmp_path):
    result = pm.evaluate("ARkNN -w 100", STREAM, window=200, predictions=tmp_path / "p")
    truth, predicted = pm.data.load(STREAM)[1][1:], predictions(tmp_path / "p")

    assert result.curve["rows"].tolist() == [100, 200, 300, 400, 500, 600, 650]
    assert result.summary[result.curve.columns].to_dict() == result.curve.iloc[-1].to_dict()
    assert result.summary["subset_accuracy"] == metrics.accuracy_score(truth, predicted)
    assert result.summary["window_subset_accuracy"] == pytest.approx(
        metrics.accuracy_score(truth[-200:], predicted[-200:])
    )
    precision, recall, f, support = metrics.precision_recall_fscore_support(truth, predicted)
    np.testing.assert_allclose(
        result.labels.drop(columns="g_mean"), np.column_stack([support, precision, recall, f])
    )
    rare = np.argsort(support)[:4]
    assert result.summary["rare_f_measure"] == pytest.approx(f[rare].mean())
    assert result.summary["macro_g_mean"] == pytest.approx(result.labels["g_mean"].mean())
    assert result.labels.index.tolist() == truth.columns.tolist()


def test_ram_hours_are_size_times_time():
    curve = pm.evaluate("ARkNN", STREAM).curve
    hours = curve["learner_seconds"].diff().fillna(curve["learner_seconds"]) / 3600
    assert curve["ram_hours"].iloc[-1] > 0
    np.testing.assert_allclose(curve["ram_hours"], (curve["model_bytes"] / 2**30 * hours).cumsum())


def test_a_long_curve_is_thinned_unless_told_how_often():
    stream = drifting("-n 450000 -a 2 -c 2")
    rows = pm.evaluate("Previous", stream).curve["rows"]
    assert rows.tolist() == list(range(400, 450_001, 400))
    assert len(pm.evaluate("Previous", stream, every=100).curve) == 4500


def test_the_limit_comes_before_the_shuffle():
    def run(seed):
        return pm.evaluate("SLI", STREAM, limit=200, shuffle=seed)

    first_rows = pm.data.load(STREAM, limit=200)[0]
    window = run(1).model.window()[first_rows.columns]
    assert sorted(window["x1"]) == sorted(first_rows["x1"])
    assert window["x1"].tolist() != first_rows["x1"].tolist()
    assert run(1).summary["accuracy"] == run(1).summary["accuracy"] != run(2).summary["accuracy"]


def test_delayed_labels_arrive_that_many_rows_late(tmp_path):
    result = pm.evaluate("Previous", STREAM, delay=10, predictions=tmp_path / "p")
    truth, predicted = pm.data.load(STREAM)[1].to_numpy(), predictions(tmp_path / "p")
    assert not predicted[:10].any()
    np.testing.assert_array_equal(predicted[10:], truth[:-11])
    assert list(result.model.predict_one(np.zeros(30)).values()) == truth[-1].tolist()


def test_a_fraction_of_the_labels_arrives():
    def window(seed):
        return pm.evaluate("SLI -w 1000", STREAM, labelled_fraction=0.2, seed=seed).model.window()

    assert 100 < len(window(1)) < 160
    assert window(1).equals(window(1))
    assert not window(1).equals(window(2))


def test_a_learner_object_goes_on_from_where_it_is(tmp_path):
    X, Y = pm.data.load(STREAM)
    pm.evaluate("ARkNN -k 5", STREAM, predictions=tmp_path / "whole")
    model = pm.ARkNN(k=5)
    pm.evaluate(model, (X[:300], Y[:300]), predictions=tmp_path / "first")
    pm.evaluate(model, (X[300:], Y[300:]), predictions=tmp_path / "second")
    halves = (tmp_path / "first").read_text() + (tmp_path / "second").read_text()
    assert halves == (tmp_path / "whole").read_text()


@pytest.mark.parametrize("as_object", [False, True])
def test_the_trained_model_answers_in_the_terms_of_its_data(as_object):
    X, y = np.eye(3), [10, 2, 7]
    single, multi = (pm.kNN(k=1), pm.SLI(k=1)) if as_object else ("kNN -k 1", "SLI -k 1")
    assert pm.evaluate(single, (X, y)).model.predict(X).tolist() == y
    assert pm.evaluate(multi, (X, X)).model.predict(X).tolist() == X.tolist()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"learner": "ARkNN -k 0"}, "ARkNN -k 0"),
        ({"learner": "kNN"}, "single-label learner"),
        ({"learner": 3}, "a learner is a command"),
        ({"limit": 0}, "limit must be"),
        ({"limit": 2.5}, "limit must be a whole number"),
        ({"labelled_fraction": 2}, "labelled_fraction must be"),
        ({"data": (np.zeros((0, 2)), np.zeros((0, 2)))}, "no rows"),
    ],
)
def test_bad_arguments_are_named(keywords, message):
    with pytest.raises(pm.InputError, match=message):
        pm.evaluate(**keywords)


def test_the_plot_draws_the_curve():
    result = pm.evaluate("ARkNN", STREAM)
    lines = {line.get_label(): line for line in result.plot().axes[0].lines}
    np.testing.assert_array_equal(lines["accuracy"].get_ydata(), result.curve["window_accuracy"])


def scores_around_a_change(drift):
    """Accuracy in steps of 250 rows from 750 to 2,250, of a model that saw the first 750."""
    X, Y = pm.data.load(drifting(f"-n 2250 -p 1000 -w 1000 -e 0.2 -d {drift}"))
    right = (pm.SLI().fit(X[:750], Y[:750]).predict(X[750:]) == Y[750:]).all(axis=1)
    return pd.Series(right.to_numpy()).groupby(lambda row: row // 250).mean().tolist()


def test_the_generator_drifts_as_asked():
    assert min(scores_around_a_change("None")) > 0.9
    abrupt, recurring = scores_around_a_change("Abrupt"), scores_around_a_change("Recurring")
    assert abrupt[0] > 0.9 > 0.2 > max(abrupt[1:])
    assert min(recurring[0], recurring[5]) > 0.9 > 0.2 > max(recurring[1:5])
    for slow in map(scores_around_a_change, ["Gradual", "Incremental"]):
        assert slow[1] > 0.75 > slow[3] > slow[4]


def test_the_generator_is_seeded():
    def rows(seed):
        return pm.data.load(drifting(f"-n 50 -a 500 -z 9 -v Binary -r {seed}"))[0]

    assert rows(1).equals(rows(1))
    assert not rows(1).equals(rows(2))
    assert set(np.unique(rows(1))) == {0, 1}
    assert rows(1).sum(axis=1).between(1, 9).all()


def test_shuffle_false_keeps_the_order():
    plain, unshuffled, shuffled = (
        pm.evaluate("ARkNN", limit=500, shuffle=how).summary["accuracy"] for how in (None, False, 0)
    )
    assert plain == unshuffled != shuffled


def test_an_unscored_prefix_is_learned_and_scored_apart(tmp_path):
    result = pm.evaluate("ARkNN", STREAM, unscored=250, predictions=tmp_path / "p")
    truth, predicted = pm.data.load(STREAM)[1][1:], predictions(tmp_path / "p")
    rest = metrics.accuracy_score(truth[249:], predicted[249:])
    assert result.summary[["subset_accuracy", "window_subset_accuracy"]].tolist() == [rest, rest]
    assert result.prefix["accuracy"] == pm.evaluate("ARkNN", STREAM, limit=250).summary["accuracy"]
    assert result.curve["accuracy"].isna().tolist() == [True] * 2 + [False] * 5


def test_random_delays_follow_the_seed():
    def accuracy(delay, seed):
        return pm.evaluate("ARkNN", STREAM, delay=delay, seed=seed).summary["accuracy"]

    assert accuracy((20, 200), 1) == accuracy("20..200", 1) != accuracy("20..200", 2)
    assert accuracy(200, 1) < accuracy((20, 200), 1) < accuracy(20, 1) == accuracy((20, 20), 2)
