"""Tests for several learners on several data sets, after Demšar (JMLR 7, 2006)."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .ties import differences, levelled

LEVEL = 0.05
MOST_PAIRED = 30
_MOST_ENUMERATED = 13


def critical_difference(learners: int, data_sets: int) -> float:
    """The least gap between two average ranks that the Nemenyi test calls significant."""
    from scipy import stats  # A study of one data set has no tests, and need not wait for it.

    quantile = stats.studentized_range.ppf(1 - LEVEL, learners, np.inf)
    return float(quantile) * _range_unit(learners, data_sets)


def _range_unit(learners: int, data_sets: int) -> float:
    return math.sqrt(learners * (learners + 1) / (12 * data_sets))


def wilcoxon(leads: NDArray[np.float64]) -> float:
    """The two-sided p of the signed-rank test, for differences of which none is 0.

    For a few differences with ties, SciPy goes through every pattern of signs, which is too slow
    for hundreds of pairs. Counting the patterns by their sum of ranks gives the same p.
    """
    if len(leads) > _MOST_ENUMERATED:
        from scipy import stats

        return float(stats.wilcoxon(leads).pvalue)
    doubled_ranks = (2 * pd.Series(np.abs(leads)).rank()).astype(int).to_numpy()
    chances = np.zeros(doubled_ranks.sum() + 1)  # Of each sum, if every sign is a toss of a coin.
    chances[0] = 1
    for rank in doubled_ranks:
        chances = (chances + np.roll(chances, rank)) / 2
    lesser = min(doubled_ranks[leads > 0].sum(), doubled_ranks[leads < 0].sum())
    return min(1.0, 2 * float(chances[: lesser + 1].sum()))


def holm(p_values: list[float]) -> list[float]:
    """The p-values adjusted for being tested together, by Holm's step-down method."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(1.0, float(p)) for p in adjusted]


@dataclass(frozen=True, eq=False)
class Ranking:
    """Learners ranked by one metric.

    Attributes:
        scores: A row for each data set and a column for each learner, with no gaps.
        lower_is_better: As for a time or a loss.
    """

    scores: pd.DataFrame
    lower_is_better: bool = False

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """1 is best, and tied learners share the mean of their ranks."""
        rows = [levelled(row) for row in self.scores.to_numpy()]
        level = pd.DataFrame(rows, self.scores.index, self.scores.columns, dtype=float)
        return level.rank(axis=1, ascending=self.lower_is_better)

    @property
    def average_ranks(self) -> "pd.Series[float]":
        """Best first."""
        return self.ranks.mean().sort_values(kind="stable")

    @property
    def is_testable(self) -> bool:
        return min(self.scores.shape) >= 2

    @cached_property
    def friedman_p(self) -> float:
        """How likely such ranks are if all learners are alike. NaN with under three learners."""
        if not self.is_testable or self.scores.shape[1] < 3:
            return math.nan
        if (self.ranks.nunique(axis=1) == 1).all():
            return 1.0
        from scipy import stats

        return float(stats.friedmanchisquare(*self.ranks.to_numpy().T).pvalue)

    @cached_property
    def critical_difference(self) -> float:
        data_sets, learners = self.scores.shape
        return critical_difference(learners, data_sets) if self.is_testable else math.nan

    def duel(self, first: str, second: str) -> tuple[int, int, int, float]:
        """The first learner's wins, ties and losses, and Wilcoxon's two-sided p."""
        lead = differences(self.scores[first].to_numpy(), self.scores[second].to_numpy())
        lead = -lead if self.lower_is_better else lead
        p = wilcoxon(lead[lead != 0])
        return int((lead > 0).sum()), int((lead == 0).sum()), int((lead < 0).sum()), p

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """For each two learners, the better ranked first: its wins, and the tests' p-values.

        Past MOST_PAIRED learners, only the best one's pairs: thousands of tests would show nothing.
        """
        from scipy import stats

        data_sets, learners = self.scores.shape
        average = self.average_ranks
        rows = []
        every = combinations(average.index if self.is_testable else [], 2)
        for first, second in every if learners <= MOST_PAIRED else islice(every, learners - 1):
            rows.append(
                (first, second, average[second] - average[first], *self.duel(first, second))
            )
        names = ["learner", "rival", "rank_gap", "wins", "ties", "losses", "wilcoxon_p"]
        pairs = pd.DataFrame(rows, columns=names)
        pairs["holm_p"] = holm(list(pairs["wilcoxon_p"]))
        pairs["nemenyi_p"] = pairs["rank_gap"].map(
            {
                gap: stats.studentized_range.sf(
                    gap / _range_unit(learners, data_sets), learners, np.inf
                )
                for gap in set(pairs["rank_gap"])
            }
        )
        return pairs

    def cliques(self, test: str = "nemenyi") -> list[tuple[float, float]]:
        """The spans of average ranks of the largest groups within which no two learners differ.

        Args:
            test: ``"nemenyi"``, or ``"holm"`` for Wilcoxon's test with Holm's correction.
        """
        average = self.average_ranks
        ranks, names = list(average), list(average.index)
        if test == "nemenyi":
            differ = np.abs(np.subtract.outer(ranks, ranks)) >= self.critical_difference
        elif test == "holm" and len(names) <= MOST_PAIRED:
            p = self.pairs.pivot(index="learner", columns="rival", values="holm_p")
            differ = p.reindex(index=names, columns=names).to_numpy(dtype=float) < LEVEL
        else:
            raise ValueError(f"the tests are 'nemenyi' and, up to {MOST_PAIRED} learners, 'holm'")
        spans: list[tuple[float, float]] = []
        reached = 0
        for first in range(len(names)):
            last = max(first, reached)
            while last + 1 < len(names) and not differ[first : last + 1, last + 1].any():
                last += 1
            if last > max(first, reached):
                spans.append((ranks[first], ranks[last]))
                reached = last
        return spans
