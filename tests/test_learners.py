"""The learners as Python objects. Every generated class is tested."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from conftest import drifting
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.metrics.pairwise import cosine_distances
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pymoa_arknn as pm
from pymoa_arknn._jvm import java_class

every_learner = pytest.mark.parametrize("name", pm.learners.NAMES)


@pytest.fixture(scope="module")
def data():
    return pm.data.load(drifting("-n 160 -a 40 -z 8 -c 4 -v Signed"))


def case(name, data):
    """A new learner, features, and labels or classes to suit it."""
    X, Y = data
    kind = getattr(pm, name)
    return kind(), X, Y if kind._multi_label else Y.idxmax(axis=1)


@every_learner
def test_frames_arrays_sparse_matrices_and_single_rows_agree(name, data):
    model, X, Y = case(name, data)
    classes = None if Y.ndim == 2 else sorted(set(Y))
    expected = np.asarray(model.test_then_train(X, Y, classes))
    for features in (X.to_numpy(), scipy.sparse.csr_array(X)):
        assert_array_equal(clone(model).test_then_train(features, Y.to_numpy(), classes), expected)

    by_row = clone(model).start(X.columns, model.classes_)
    targets = Y.to_dict("records") if Y.ndim == 2 else Y
    for x, y, answer in zip(X.to_dict("records"), targets, expected, strict=True):
        found = by_row.predict_one({key: x[key] for key in reversed(x) if x[key]}, lag=1)
        assert (list(found.values()) if Y.ndim == 2 else found) == np.asarray(answer).tolist()
        by_row.learn_one(x, y, lag=1)
    assert_array_equal(by_row.predict_proba(X), model.predict_proba(X))
    chances = by_row.predict_proba_one(X.iloc[0]).values()
    found = [chance[True] for chance in chances] if Y.ndim == 2 else list(chances)
    assert_allclose(found, np.asarray(model.predict_proba(X[:1]))[0])
    assert by_row.n_features_in_ == X.shape[1]


@every_learner
def test_a_pickled_learner_continues_exactly(name, data):
    model, X, Y = case(name, data)
    model.fit(X[:80], Y[:80])
    restored = pickle.loads(pickle.dumps(model))
    assert_array_equal(
        restored.test_then_train(X[80:], Y[80:]), model.test_then_train(X[80:], Y[80:])
    )
    assert_array_equal(restored.predict_proba(X), model.predict_proba(X))


def test_parameters_become_options():
    model = pm.Compressed(base_learner=pm.ARkNN(k=5, vote="Equal"))
    assert model.command == "Compressed -l (ARkNN -k 5 -v Equal)"
    assert model.set_params(base_learner__k=7).base_learner.k == 7
    assert repr(clone(model)) == "Compressed(base_learner=ARkNN(k=7, vote='Equal'))"
    assert pm.Compressed(unit_length=np.True_).command == "Compressed -u"
    assert "window_size (-w): The most rows kept." in pm.ARkNN.__doc__
    with pytest.raises(pm.InputError, match="no parameter 'n'"):
        model.set_params(n=1)
    with pytest.raises(pm.InputError, match="ARkNN -k 0"):
        pm.ARkNN(k=0).fit([[1]], [[1]])


@every_learner
def test_the_window_and_the_seed_have_one_keyword(name):
    keywords = getattr(pm, name)().get_params()
    assert not {"limit", "max_window_size", "random_seed_option"} & set(keywords)


def test_a_pickle_holds_parameters_under_their_options_names():
    model = pm.kNN()
    model.__setstate__({"params": {"k": 2, "limit": 70}, "model": None})
    assert model.command == "kNN -k 2 -w 70"
    assert repr(pickle.loads(pickle.dumps(model))) == "kNN(k=2, window_size=70)"


def test_a_number_is_a_features_name_if_features_have_such_names():
    by_id = pm.SLI()
    by_id.learn_one({5: 1.0, 9: 2.0}, [1, 0])
    by_id.learn_one({0: 7.0}, [0, 1])
    assert by_id.window()[["5", "0"]].to_numpy().tolist() == [[1, 0], [0, 7]]
    by_place = pm.SLI().start(["a", "b"], 2)
    by_place.learn_one({1: 7.0}, [0, 1])
    by_place.learn_one({"1": 3.0}, [0, 1])  # As text, it is a word like any other.
    assert by_place.window()[["a", "b", "1"]].to_numpy().tolist() == [[0, 7, 0], [0, 0, 3]]


def test_every_form_of_a_row_is_stored_alike():
    model = pm.SLI().start(["a", "b", "c"], ["p", "q"])
    for x, y in [
        ({"c": 3, "a": None}, {"q": True, "p": False}),
        ([np.nan, 0, 3], [0, 1]),
        ({"a": pd.NA, "c": 3.0}, {"q"}),
        (np.array([np.nan, 0, 3]), np.array([[0, 1]])),
        (pd.Series({"b": 0, "c": 3, "a": np.nan}), pd.Series({"q": 1, "p": 0})),
        (scipy.sparse.csr_array([[np.nan, 0, 3]]), (False, True)),
    ]:
        model.learn_one(x, y)
    assert_array_equal(model.window()[[*"pqbc"]], [[0, 1, 0, 3]] * 6)


def test_a_class_that_no_row_has_shown_is_never_an_answer():
    model = pm.MoaLearner("functions.Perceptron")  # It starts with random votes for each class.
    model.learn_one([0.0, 1.0], "a")
    model.learn_one([1.0, 0.0], "b")
    rows = np.random.default_rng(1).normal(size=(20, 2))
    chances = model.predict_proba(rows)
    assert_allclose(chances.sum(axis=1), 1)
    expected = model.classes_[chances.argmax(axis=1)].tolist()
    assert model.predict(rows).tolist() == expected == list(map(model.predict_one, rows))


def test_names_and_types_survive_into_the_output(data):
    X, Y = data
    rows = X[10:20]
    predicted = pm.ARkNN().fit(X, Y.set_axis([3, "b", 1, "=a"], axis=1)).predict(rows)
    assert (predicted.columns.tolist(), predicted.index.tolist()) == (
        [3, "b", 1, "=a"],
        list(range(10, 20)),
    )
    assert isinstance(
        pm.ARkNN().fit(X.to_numpy(), Y.to_numpy()).predict(rows.to_numpy()), np.ndarray
    )
    for classes in ([10, 9], [True, False], ["b", "a"]):
        y = np.array(classes)[Y.iloc[:, 0]]
        model = pm.kNN(k=1).fit(X, y)
        assert model.classes_.tolist() == sorted(classes)
        assert model.predict(rows).tolist() == y[10:20].tolist()


def test_the_score_reads_labels_as_training_does():
    X = np.eye(4)
    Y = pd.DataFrame({"p": [1, 1, 0, 0], "q": [0, 1, 0, 1]})
    model = pm.SLI(k=1).fit(X, Y)
    truth = Y.assign(q=[0, 1, 0, 0])
    tags = pd.Series([["p"], ["q", "p"], [], []])
    forms = [truth[["q", "p"]], np.where(truth, "yes", "no"), scipy.sparse.csr_array(truth), tags]
    assert [model.score(X, form) for form in forms] == [0.75] * 4
    assert model.score(X, truth, sample_weight=[1, 1, 1, 2]) == 0.6
    assert model.score(X, [[1, np.nan], [np.nan, np.nan], [0, 0], [0, 0]]) == 2 / 3
    assert pm.SLI(k=1).fit(X, Y[["p"]].to_numpy()).score(X, Y["p"].to_numpy()) == 1

    model = pm.kNN(k=1).fit(X, [1, 2, 3, 4])
    assert model.score(X, [[1], [2], [3], [5]]) == 0.75
    assert model.score(X, [1, np.nan, 3, 3]) == 2 / 3


def test_a_row_of_a_mixed_frame_is_read_as_the_frame_is():
    X = pd.DataFrame({"id": list("abcdefghij"), "paid": ["yes", "no"] * 5, "size": range(10)})
    X["colour"] = ["red", "red", "blue", "blue", "green"] * 2
    model = pm.kNN(k=3).fit(X, list("uvvuuvvvuu"))
    by_row = [list(model.predict_proba_one(row).values()) for _, row in X.iterrows()]
    assert by_row == model.predict_proba(X).tolist()
    assert model.explain(X[2:3]).loc[0, ["distance", "paid", "size"]].tolist() == [0, 1, 2]


def test_scikit_learn_searches_a_pipeline():
    X, Y = pm.data.load(drifting("-n 160 -c 4"))
    for model, y in ((pm.ARkNN(), Y), (pm.CSkNN(), Y.idxmax(axis=1))):
        pipeline = make_pipeline(StandardScaler(), model)
        key = f"{pipeline.steps[-1][0]}__k"
        search = GridSearchCV(pipeline, {key: [5, 150]}, cv=2, error_score="raise").fit(X, y)
        assert search.best_params_ == {key: 5}
        assert search.predict_proba(X).shape == (160, len(search.classes_))


def test_river_scores_both_kinds(data):
    from river import evaluate, metrics

    X, Y = data
    rows = X.to_dict("records")
    stream = zip(rows, Y.astype(bool).to_dict("records"), strict=True)
    exact = evaluate.progressive_val_score(stream, pm.ARkNN(), metrics.multioutput.ExactMatch())
    assert exact.get() == pytest.approx(pm.evaluate("ARkNN", data).summary["subset_accuracy"])

    # The classes show themselves one by one.
    for model in (pm.kNN(), pm.MoaLearner("bayes.NaiveBayes")):
        stream = zip(rows, Y.idxmax(axis=1), strict=True)
        scores = metrics.Accuracy() + metrics.CrossEntropy()
        assert evaluate.progressive_val_score(stream, model, scores).get()[0] > 0.3
        assert model.classes_.tolist() == sorted(set(Y.idxmax(axis=1)))


def test_explain_and_window_show_the_stored_rows():
    X, Y = pm.data.load(drifting("-n 60 -c 3 -a 5"))
    model = pm.FAD(window_size=50).fit(X, Y)
    window = model.window()
    assert window["age"].tolist() == list(range(49, -1, -1))
    assert_allclose(window["weight"], 0.995 ** window["age"])
    assert_array_equal(window[[*Y, *X]], pd.concat([Y, X], axis=1)[10:])

    neighbours = model.explain(X.iloc[0])
    distances = cosine_distances(X[:1] / X.max(), X[10:] / X.max())[0]
    assert_allclose(neighbours["distance"], np.sort(distances)[:3])
    assert_array_equal(neighbours[X.columns], X[10:].iloc[np.argsort(distances)[:3]])


@every_learner
def test_neighbours_are_rows_of_the_window(name):
    model, X, Y = case(name, pm.data.load(drifting("-n 70 -a 3 -c 3")))
    model.fit(X, Y)
    if not issubclass(java_class(model._java_class), java_class("arknn.adapt.LearnerFactory")):
        with pytest.raises(pm.InputError, match="cannot show"):
            model.window()
        return
    window, neighbours = model.window(), model.explain(X[:1])
    assert len(neighbours.merge(window.drop_duplicates())) == len(neighbours)
    projected = hasattr(model, "output_feature_dimension") or name == "CSBkNN"
    assert window.columns[-1] == ("z39" if projected else "x3")


def test_threads_change_no_result():
    X, Y = pm.data.load(drifting("-n 30000"))
    model = pm.ARkNN().fit(X[:1000], Y[:1000])
    expected = model.predict_proba(X, threads=1)
    assert model.predict_proba(X, threads=3).equals(expected)

    shared = pm.SLI(window_size=1000).start(X.columns, Y.columns)

    def use(first):
        rows = slice(first, first + 50)
        shared.partial_fit(X[rows], Y[rows])
        shared.predict_one(X.iloc[first])
        return model.predict_proba(X[rows]).equals(expected[rows])

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, range(0, 1000, 50)))
    assert sorted(shared.window()["x1"]) == sorted(X["x1"][:1000])


def test_bad_rows_leave_the_model_as_it_was(data):
    X, Y = data
    model = pm.ARkNN().fit(X, Y)
    before = copy.deepcopy(model)
    wrong = Y.copy()
    wrong.iloc[-1, 0] = 2
    for call, message in [
        (lambda: model.partial_fit(X, wrong), "row 159"),
        (lambda: model.fit(X, wrong), "row 159"),
        (lambda: model.predict(np.zeros((1, 3))), "3 features"),
        (lambda: model.learn_one({"x1": "high"}, {}), "not a number"),
        (lambda: model.learn_one({"x1": 1}, {"label1": 2}), "must be 0 or 1"),
        (lambda: model.learn_one({"new": "word", "x1": "high"}, {"other"}), "not a number"),
    ]:
        with pytest.raises(pm.InputError, match=message):
            call()
    assert pickle.dumps(model) == pickle.dumps(before)


def test_a_star_import_brings_the_public_names():
    exec("from pymoa_arknn import *", names := {})
    assert (names["ARkNN"], names["evaluate"], "Any" in names) == (pm.ARkNN, pm.evaluate, False)


def test_before_training():
    assert (pm.ARkNN().predict_one({"a": 1}), pm.kNN().predict_one({"a": 1})) == ({}, None)
    with pytest.raises(pm.NotFittedError):
        pm.ARkNN().predict([[1]])
