"""A run's summary, for people and for programs."""

import json
import math

from .._run import Record

_SHOWN = {
    "subset_accuracy": "subset accuracy",
    "accuracy": "accuracy",
    "f_measure": "F-measure",
    "hamming_score": "Hamming score",
    "micro_f_measure": "micro F-measure",
    "macro_f_measure": "macro F-measure",
    "ranking_loss": "ranking loss",
    "kappa": "kappa",
    "kappa_temporal": "kappa-temporal",
}


def as_json(record: Record) -> str:
    """A figure that could not be measured is null."""
    figures = {name: _plain(name, value) for name, value in record.summary.items()}
    run = {"learner": record.learner, "data": record.data, "interrupted": record.interrupted}
    return json.dumps(run | figures)


def _plain(name: str, value: float) -> float | None:
    if math.isnan(value):
        return None
    return int(value) if name in ("rows", "model_bytes") else value


def as_text(record: Record, window: int) -> str:
    summary = record.summary
    rows, seconds = int(summary["rows"]), summary["learner_seconds"]
    ending = ", then interrupted" if record.interrupted else ""
    lines = [f"{record.learner} on {record.data}: {rows:,} rows{ending}", ""]
    lines.append(f"  {'':<16}{'all rows':>10}{f'last {min(window, rows):,}':>13}")
    lines += [
        f"  {title:<16}{summary[name]:>10.4f}{summary[f'window_{name}']:>13.4f}"
        for name, title in _SHOWN.items()
        if name in summary
    ]
    rate = f" ({rows / seconds:,.0f} rows a second)" if seconds else ""
    lines += ["", f"  {'learner time':<16}{seconds:.3f} s{rate}"]
    if not math.isnan(summary["model_bytes"]):
        lines.append(f"  {'model size':<16}{summary['model_bytes'] / 1e3:,.0f} kB")
        lines.append(f"  {'RAM-hours':<16}{summary['ram_hours']:.3g}")
    return "\n".join(lines)
