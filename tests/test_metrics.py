"""The multi-label metrics against scikit-learn's, on random predictions."""

import numpy as np
import pytest
from sklearn import metrics

from pymoa_arknn._jvm import java_class


def random_case(seed, rows=120):
    random = np.random.default_rng(seed)
    labels = [2, 5, 70, 130][seed % 4]
    truth = (random.random((rows, labels)) < random.choice([0.02, 0.3, 0.9])).astype(float)
    truth[0], truth[1] = 0, 1
    # Rounding makes ties; zeros are labels that the learner gave no score.
    scores = random.random((rows, labels)).round(1) * (random.random((rows, labels)) < 0.5)
    scores[::7] = 0
    return truth, scores


def ours(truth, scores, add_view, declared=True):
    board = java_class("arknn.metrics.Scoreboard")(truth.shape[1] * declared, True)
    view = add_view(board)
    forecast = java_class("arknn.data.Forecast")(0)
    for y, row in zip(truth, scores, strict=True):
        # A row of a growing stream need not know of the labels after its own.
        count = len(y) if declared else 1 + int(max(np.flatnonzero(y), default=0))
        labels = java_class("arknn.data.Labels").Builder(count)
        forecast.clear()
        for label in np.flatnonzero(row):
            forecast.set(int(label), row[label])
        for label in np.flatnonzero(y):
            labels.set(int(label), y[label])
        board.score(labels.build(), forecast)
    return dict(zip(map(str, board.names()), view.report(), strict=True))


def scikit_learns(truth, scores, weights=None):
    predicted = scores >= 0.5
    shared = {"sample_weight": weights}
    top_is_wrong = truth[np.arange(len(truth)), scores.argmax(axis=1)] == 0
    expected = {
        "subset_accuracy": metrics.accuracy_score(truth, predicted, **shared),
        "hamming_score": 1 - metrics.hamming_loss(truth, predicted, **shared),
        "accuracy": metrics.jaccard_score(
            truth, predicted, average="samples", zero_division=1, **shared
        ),
        "ranking_loss": metrics.label_ranking_loss(truth, scores, **shared),
        "coverage": metrics.coverage_error(truth, scores, **shared),
        "average_precision": metrics.label_ranking_average_precision_score(truth, scores, **shared),
        "one_error": np.average(top_is_wrong, weights=weights),
    }
    for prefix, average, undefined in [
        ("", "samples", 1),
        ("micro_", "micro", 0),
        ("macro_", "macro", 0),
    ]:
        figures = metrics.precision_recall_fscore_support(
            truth, predicted, average=average, zero_division=undefined, **shared
        )
        names = [prefix + name for name in ("precision", "recall", "f_measure")]
        expected |= dict(zip(names, figures, strict=False))
    counts = metrics.multilabel_confusion_matrix(truth, predicted, **shared)
    (right_no, wrong_yes), (wrong_no, right_yes) = counts.transpose(1, 2, 0)
    with np.errstate(invalid="ignore"):
        recall = np.nan_to_num(right_yes / (right_yes + wrong_no))
        specificity = np.nan_to_num(right_no / (right_no + wrong_yes), nan=1)
    expected["macro_g_mean"] = np.sqrt(recall * specificity).mean()
    return pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_cumulative(seed):
    truth, scores = random_case(seed)
    assert ours(truth, scores, lambda board: board.addCumulative()) == scikit_learns(truth, scores)


@pytest.mark.parametrize("seed", range(3))
def test_sliding_window(seed):
    truth, scores = random_case(seed)
    expected = scikit_learns(truth[-25:], scores[-25:])
    assert ours(truth, scores, lambda board: board.addSliding(25)) == expected


@pytest.mark.parametrize("alpha", [0.995, 0.1])
def test_faded(alpha):
    truth, scores = random_case(1)
    weights = alpha ** np.arange(len(truth))[::-1]
    expected = scikit_learns(truth, scores, weights)
    assert ours(truth, scores, lambda board: board.addFaded(alpha)) == expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rows", [30, 120])
def test_a_growing_label_set_scores_as_if_the_labels_so_far_had_always_been_known(seed, rows):
    truth, scores = random_case(seed)
    arrived = np.arange(truth.shape[1]) <= 1 + np.arange(len(truth))[:, None] * 0.7
    newest = np.diff(arrived, axis=0, prepend=False)
    truth, scores = np.maximum(truth * arrived, newest)[:rows], (scores * arrived)[:rows]
    so_far = arrived[rows - 1]

    def found(add_view):
        return ours(truth, scores, add_view, declared=False)

    known = truth[:, so_far], scores[:, so_far]
    assert found(lambda board: board.addCumulative()) == scikit_learns(*known)
    assert found(lambda board: board.addSliding(25)) == scikit_learns(*(a[-25:] for a in known))


def test_missing_labels_are_left_out():
    truth, scores = random_case(1)
    gappy = np.vstack([truth, np.full(5, np.nan)])
    gappy[:, 0] = np.nan
    found = ours(gappy, np.vstack([scores, np.ones(5)]), lambda board: board.addCumulative())
    # The label that is never known still counts as a label with no hit.
    found |= {name: value * 5 / 4 for name, value in found.items() if name.startswith("macro")}
    assert found == scikit_learns(truth[:, 1:], scores[:, 1:])
