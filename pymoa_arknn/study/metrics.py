"""How a study names, orders and prints the metrics."""

import math
from collections.abc import Callable
from typing import NamedTuple


def fraction(value: float) -> str:
    return f"{value:.4f}"


def three_digits(value: float) -> str:
    if value == 0 or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.2e}" if abs(value) < 1e-4 else f"{value:#.3g}".rstrip(".")


def p_value(p: float) -> str:
    return "n/a" if math.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


class Metric(NamedTuple):
    name: str
    title: str
    show: Callable[[float], str] = fraction


TIME = Metric("learner_seconds", "Time (s)", three_digits)
RAM_HOURS = Metric("ram_hours", "RAM-hours", "{:.2e}".format)
SIZE = Metric("model_bytes", "Model (bytes)", "{:,.0f}".format)
ACCURACY = Metric("accuracy", "Accuracy")
MULTI_LABEL = (
    Metric("subset_accuracy", "Subset accuracy"),
    ACCURACY,
    Metric("f_measure", "F-measure"),
)
SINGLE_LABEL = (ACCURACY, Metric("kappa", "Kappa"), Metric("kappa_temporal", "Kappa-temporal"))


def lower_is_better(name: str) -> bool:
    costs = TIME.name, RAM_HOURS.name, SIZE.name
    return name.endswith((*costs, "ranking_loss", "one_error", "coverage", "empty_predictions"))
