"""The learners as scikit-learn's and River's estimators."""

import numpy as np
import pandas as pd
import pytest
import river.checks
import sklearn
import sklearn.exceptions
from conftest import drifting
from river import drift, ensemble, evaluate, feature_extraction, metrics, multioutput, preprocessing
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

import pymoa_arknn as pm

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WEIGHTS = "a weight scales a row's vote, but the row is still one of the k neighbours"
EXEMPT = {
    "check_sample_weight_equivalence_on_dense_data": WEIGHTS,
    "check_sample_weight_equivalence_on_sparse_data": WEIGHTS,
}
OWN_EXEMPTIONS = {
    "kNN": {},
    "ARkNN": {
        "check_classifiers_multilabel_output_format_predict_proba": "all votes may be for a label",
    },
    "ARkNNPlus": {
        "check_classifier_multioutput": "it picks the best set of labels, not all above one half",
        "check_classifiers_multilabel_output_format_predict_proba": "an unlikely label scores 0",
    },
}


@pytest.fixture(scope="module")
def data():
    return pm.data.load(drifting("-n 300 -c 3"))


@pytest.fixture(scope="module")
def rows(data):
    X, Y = data
    return list(zip(X.to_dict("records"), Y.astype(bool).to_dict("records"), strict=True))


@pytest.mark.parametrize("name", OWN_EXEMPTIONS)
def test_scikit_learns_checks_pass(name):
    exempt = EXEMPT | OWN_EXEMPTIONS[name]
    results = check_estimator(getattr(pm, name)(), expected_failed_checks=exempt, on_fail=None)
    assert {
        one["check_name"]: one["exception"] for one in results if one["status"] == "failed"
    } == {}
    assert len(results) > 50


@pytest.mark.parametrize("name", OWN_EXEMPTIONS)
def test_rivers_checks_pass(name, rows, monkeypatch):
    class Generated:
        """Stands in for River's multi-label data set, which it would download."""

        def take(self, count):
            return iter(rows[:count])

    monkeypatch.setattr("river.datasets.Music", Generated)
    model = getattr(pm, name)()
    checks = list(river.checks.yield_checks(model))
    for check in checks:
        # Keys in another order give the features other indices, on which its scores depend.
        if (name, check.__name__) != ("ARkNNPlus", "check_shuffle_features_no_impact"):
            check(model.clone())
    assert len(checks) > 15


@pytest.mark.parametrize("classes", [["wet", "dry"], [str(number) for number in range(12)]])
def test_scorers_find_each_class_in_its_column(classes):
    X = np.random.default_rng(1).random((360, 2))
    y = pd.Series(pd.Categorical.from_codes((X[:, 0] * len(classes)).astype(int), classes))
    ours, theirs = (
        cross_val_score(model, X, y, cv=2, scoring="roc_auc_ovr").mean()
        for model in (pm.kNN(k=5), KNeighborsClassifier(5))
    )
    assert ours == pytest.approx(theirs, abs=0.01)
    assert pm.kNN().fit(X, y).classes_.tolist() == np.unique(classes).tolist()


@pytest.mark.parametrize("scoring", ["roc_auc", "average_precision"])
def test_two_labels_are_not_taken_for_two_classes(scoring, data):
    X, Y = data[0], data[1].iloc[:, :2]
    model = make_pipeline(MinMaxScaler(), pm.ARkNN(k=9))
    named, bare = (cross_val_score(model, X, y, cv=2, scoring=scoring) for y in (Y, Y.to_numpy()))
    assert named.tolist() == bare.tolist() and named.min() > 0.6


def test_predictions_can_be_multiplied(data):
    X, Y = data
    predicted = pm.ARkNN().fit(X, np.ones(Y.shape)).predict(X)
    assert (predicted.T @ predicted == len(X)).all()


def test_names_errors_and_routing_are_scikit_learns(data):
    X, Y = data
    assert pm.ARkNN().fit(X, y=Y).feature_names_in_.tolist() == list(X)
    assert not hasattr(pm.ARkNN().fit(X.to_numpy(), Y), "feature_names_in_")
    with pytest.raises(sklearn.exceptions.NotFittedError):
        pm.ARkNN().predict(X)
    with sklearn.config_context(enable_metadata_routing=True):
        model = clone(
            pm.SLI().set_fit_request(sample_weight=True).set_score_request(sample_weight=False)
        )
        search = GridSearchCV(model, {"k": [3]}, cv=2).fit(X, Y, sample_weight=np.arange(300) < 200)
    assert len(search.best_estimator_.window()) == 200


def test_river_pipelines_end_in_our_learners(rows):
    model = preprocessing.StandardScaler() | pm.ARkNN()
    exact = evaluate.progressive_val_score(
        rows, model, metrics.multioutput.ExactMatch(), measure_memory=True
    )
    assert exact.get() > 0.25
    texts = [("refund my 2 orders", "billing"), ("it crashes 10 times", "bug")] * 20
    model = feature_extraction.TFIDF() | pm.ARkNNPlus()
    assert evaluate.progressive_val_score(texts, model, metrics.Accuracy()).get() > 0.9


def test_rivers_wrappers_take_our_learners(rows):
    chain = multioutput.ClassifierChain(pm.kNN())
    assert (
        evaluate.progressive_val_score(rows, chain, metrics.multioutput.ExactMatch()).get() > 0.25
    )
    one_label = [(x, y["label1"]) for x, y in rows]
    alone = evaluate.progressive_val_score(one_label, pm.kNN(), metrics.Accuracy()).get()
    for model in (
        ensemble.BaggingClassifier(pm.kNN(), 3, seed=1),
        drift.DriftRetrainingClassifier(pm.kNN()),
    ):
        found = evaluate.progressive_val_score(one_label, model, metrics.Accuracy()).get()
        assert found == pytest.approx(alone, abs=0.08)
