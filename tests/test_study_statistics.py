import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pymoa_arknn.study import paper
from pymoa_arknn.study.report.tables import contest
from pymoa_arknn.study.statistics import Ranking, critical_difference, holm


def test_the_critical_difference_is_the_papers():
    assert round(critical_difference(8, 37), 3) == 1.726
    assert len(paper.TABLE_4) == 8
    assert len(set(paper.SETS)) == 37


def test_the_critical_difference_follows_demsars_table():
    for learners, q in {2: 1.960, 4: 2.569, 10: 3.164}.items():
        expected = q * math.sqrt(learners * (learners + 1) / (6 * 14))
        assert critical_difference(learners, 14) == pytest.approx(expected, abs=1e-3)


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.7]) == pytest.approx([0.09, 0.04, 0.09, 0.7])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []


def test_ties_share_ranks_and_costs_rank_upwards():
    scores = pd.DataFrame({"a": [0.1 + 0.2, 3], "b": [0.3, 2], "c": [0.1, 1]})
    assert Ranking(scores).average_ranks.to_dict() == {"a": 1.25, "b": 1.75, "c": 3}
    assert list(Ranking(scores, lower_is_better=True).average_ranks.index) == ["c", "b", "a"]


def test_the_tests_on_learners_of_graded_skill():
    noise = np.random.default_rng(1).normal(size=(20, 5))
    scores = pd.DataFrame(noise + np.linspace(2.5, 0, 5), columns=list("abcde"))
    ranking = Ranking(scores)
    average = ranking.average_ranks
    chi_squared = 12 * 20 / (5 * 6) * ((average**2).sum() - 5 * 6**2 / 4)
    assert ranking.friedman_p == pytest.approx(stats.chi2.sf(chi_squared, 4))
    assert set(ranking.pairs["nemenyi_p"] < 0.05) == {True, False}
    for pair in ranking.pairs.itertuples():
        first, second = scores[pair.learner], scores[pair.rival]
        assert (pair.wins, pair.losses) == ((first > second).sum(), (first < second).sum())
        assert pair.wilcoxon_p == pytest.approx(stats.wilcoxon(first, second).pvalue)
        ranks = average[pair.learner], average[pair.rival]
        joined = any(low <= ranks[0] and ranks[1] <= high for low, high in ranking.cliques())
        assert joined == (pair.nemenyi_p >= 0.05)


@pytest.mark.filterwarnings("error")
def test_identical_learners_do_not_differ():
    ranking = Ranking(pd.DataFrame({name: [0.2, 0.5, 0.9] for name in "abc"}))
    assert ranking.friedman_p == 1
    assert (ranking.pairs[["nemenyi_p", "holm_p"]] == 1).all(axis=None)
    assert ranking.cliques() == [(2, 2)]


def test_the_authors_sums_by_hand():
    # Row 2 is right, row 3 has no prediction, and row 4 has neither a prediction nor a label.
    scores = paper.authors_scores(["5", "0 1", "1", ""], ["0 1", "", ""])
    fade = 0.995
    count = 1 + fade + fade**2
    precision, recall = 1 / count, fade / count
    assert scores == pytest.approx(
        {
            "paper_subset_accuracy": (fade**2 + 1) / count,
            "paper_accuracy": fade / count,
            "paper_f_measure": 2 * precision * recall / (precision + recall),
            "empty_predictions": 2 / 3,
        }
    )


@pytest.mark.parametrize("scale", [1, 1 / 3, 1e-12, 1e9])
def test_rounding_does_not_break_ties_among_the_differences(scale):
    scores = {"a": [0.6, 0.7, 0.8, 0.9, 0.5, 0.3], "b": [0.5, 0.6, 0.7, 0.8, 0.4, 0.4]}
    assert Ranking(pd.DataFrame(scores) * scale).duel("a", "b") == (5, 0, 1, pytest.approx(14 / 64))


@pytest.mark.parametrize("sets", [3, 7, 9, 20])
def test_wilcoxon_on_shares_is_scipys_on_the_counts_behind_them(sets):
    first, second = np.random.default_rng(sets).integers(200, 206, size=(2, sets))
    leads = (first - second)[first != second]
    method = stats.PermutationMethod() if len(leads) < 14 else "auto"
    *_, p = Ranking(pd.DataFrame({"a": first / 293, "b": second / 293})).duel("a", "b")
    assert p == pytest.approx(stats.wilcoxon(leads, method=method).pvalue)


def test_scores_on_either_side_of_a_decimal_boundary_tie():
    low = 0.1234567890125
    scores = pd.DataFrame({"a": [np.nextafter(low, 0)], "b": [np.nextafter(low, 1)], "c": [0.1]})
    assert list(Ranking(scores).ranks.iloc[0]) == [1.5, 1.5, 3]
    assert [entry.best for entry in contest(scores.iloc[0], str)] == [True, True, False]


def test_holms_cliques_hold_no_pair_that_differs():
    # Only a beats c, by a hair on every set. By their ranks, Nemenyi's test parts nobody.
    base = np.linspace(0.3, 0.7, 8)
    scores = pd.DataFrame({"a": base + 0.001, "b": base + np.tile([0.1, -0.1], 4), "c": base})
    ranking = Ranking(scores)
    assert ranking.cliques("holm") == [(1.5, 2), (2, 2.5)]
    assert ranking.cliques() == [(1.5, 2.5)]
