"""How a study names, orders and prints the metrics."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import InputError

VIEWS = ("window_", "faded_")
PREFIX = "prefix_"  # Marks a score on the rows that were left unscored.

_SCORES = (
    *("subset_accuracy", "hamming_score", "accuracy", "precision", "recall", "f_measure"),
    *("ranking_loss", "one_error", "coverage", "average_precision"),
    *("micro_precision", "micro_recall", "micro_f_measure"),
    *("macro_precision", "macro_recall", "macro_f_measure", "macro_g_mean"),
    *("kappa", "kappa_temporal", "g_mean"),
)
_OF_THE_PAPER = tuple(
    f"{view}_{name}"
    for view in ("paper", "checkpoint")
    for name in ("subset_accuracy", "accuracy", "f_measure")
)
_LOWER_IS_BETTER = (
    *("learner_seconds", "ram_hours", "model_bytes", "drop_depth", "rows_to_recover"),
    *("ranking_loss", "one_error", "coverage", "empty_predictions"),
)


def fraction(value: float) -> str:
    return f"{value:.4f}"


def whole(value: float) -> str:
    return f"{value:,.0f}"


def three_digits(value: float) -> str:
    if value == 0 or abs(value) >= 1000:
        return whole(value)
    return f"{value:.2e}" if abs(value) < 1e-4 else f"{value:#.3g}".rstrip(".")


def p_value(p: float) -> str:
    return "n/a" if math.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


class Metric(NamedTuple):
    name: str
    title: str
    show: Callable[[float], str] = fraction

    @property
    def phrase(self) -> str:
        """The title as it stands within a sentence."""
        is_plain_word = self.title[1].islower()
        return self.title[0].lower() + self.title[1:] if is_plain_word else self.title


def _titled(name: str) -> Metric:
    words = name.replace("_", " ").capitalize().replace(" temporal", "-temporal")
    for plain, proper in (("f measure", "F-measure"), ("g mean", "G-mean")):
        words = words.replace(plain, proper).replace(plain.capitalize(), proper)
    return Metric(name, words)


ACCURACY = _titled("accuracy")
MULTI_LABEL = (_titled("subset_accuracy"), ACCURACY, _titled("f_measure"))
SINGLE_LABEL = (ACCURACY, _titled("kappa"), _titled("kappa_temporal"))
EITHER_KIND = (ACCURACY, _titled("macro_f_measure"), _titled("macro_g_mean"))
RARE = (_titled("rare_recall"), _titled("rare_f_measure"), _titled("rare_g_mean"))
DRIFT = (
    _titled("drop_depth"),
    Metric("rows_to_recover", "Rows to recover", whole),
    Metric("recovered", "Recovered", "{:.0%}".format),
)
TIME = Metric("learner_seconds", "Time (s)", three_digits)
RAM_HOURS = Metric("ram_hours", "RAM-hours", "{:.2e}".format)
SIZE = Metric("model_bytes", "Model (bytes)", whole)
COSTS = (TIME, RAM_HOURS, SIZE)

_OTHERS = {metric.name: metric for metric in (*RARE, *DRIFT, *COSTS)}


def named(name: str) -> Metric:
    return _OTHERS.get(name) or _titled(name)


def lead(chosen: Sequence[str]) -> Metric:
    """The metric that orders the summary, is drawn in the figures and picks a grid's setting."""
    return named(chosen[0]) if chosen else ACCURACY


def lower_is_better(name: str) -> bool:
    return name.endswith(_LOWER_IS_BETTER)


def listed(names: str | Iterable[str] | None) -> list[str]:
    return list(dict.fromkeys([names] if isinstance(names, str) else names or []))


def check(names: Iterable[str]) -> None:
    """A misspelt name should not come to light only after hours of running."""
    viewed = [view + score for view in ("", PREFIX, *VIEWS) for score in _SCORES]
    for name in names:
        if name not in (*viewed, *_OTHERS, *_OF_THE_PAPER, "empty_predictions"):
            known = ", ".join((*_SCORES, *_OTHERS))
            raise InputError(f"no metric is named '{name}'; there are {known}")


def check_tuning(chosen: Sequence[str], protocol: Mapping[str, Any], has_grid: bool) -> None:
    if not protocol.get("unscored"):
        raise InputError("tuning picks a setting on the unscored rows, so it needs --unscored N")
    if not has_grid:
        raise InputError('tuning needs a grid of settings, such as "ARkNN -k {1,3,5}"')
    if lead(chosen).name not in _SCORES:
        raise InputError(
            f"tuning goes by the first metric, and the unscored rows have no {chosen[0]}; "
            "name a score such as accuracy first"
        )
