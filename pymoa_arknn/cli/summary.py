"""A run's summary, for people and for programs."""

import json
import math

from .._record import RANKING_METRICS
from .._run import Protocol, Record

_MOST_DROPS_SHOWN = 12
_SHOWN = {
    "subset_accuracy": "subset accuracy",
    "accuracy": "accuracy",
    "f_measure": "F-measure",
    "kappa": "kappa",
    "kappa_temporal": "kappa-temporal",
    "hamming_score": "Hamming score",
    "micro_f_measure": "micro F-measure",
    "macro_f_measure": "macro F-measure",
    "macro_g_mean": "macro G-mean",
    "ranking_loss": "ranking loss",
}


def as_json(record: Record) -> str:
    """A figure that could not be measured is null."""
    figures = {name: _plain(name, value) for name, value in record.summary.items()}
    run = {"learner": record.learner, "data": record.data, "interrupted": record.interrupted}
    events = {
        "drops": [
            {name: _plain(name, value) for name, value in drop._asdict().items()}
            for drop in record.drops
        ],
        "alarms": record.alarms,
        "prefix": {name: _plain(name, value) for name, value in record.prefix.items()},
    }
    return json.dumps(run | figures | events)


def _plain(name: str, value: float) -> float | None:
    if math.isnan(value):
        return None
    return int(value) if name in ("rows", "model_bytes") else value


def as_text(record: Record, protocol: Protocol) -> str:
    summary = record.summary
    rows, seconds = int(summary["rows"]), summary["learner_seconds"]
    ending = ", then interrupted" if record.interrupted else ""
    lines = [f"{record.learner} on {record.data}: {rows:,} rows{ending}", ""]
    scored = max(0, rows - protocol.unscored)
    whole = f"last {scored:,}" if protocol.unscored else "all rows"
    lines.append(f"  {'':<13}{whole:>13}{f'last {min(protocol.window, scored):,}':>13}")
    lines += [
        f"  {title:<16}{summary[name]:>10.4f}{summary[f'window_{name}']:>13.4f}"
        for name, title in _SHOWN.items()
        if name in summary and not (name in RANKING_METRICS and math.isnan(summary[name]))
    ]
    lines += _drift_lines(record)
    if not math.isnan(seconds):
        rate = f" ({rows / seconds:,.0f} rows a second)" if seconds else ""
        lines += ["", f"  {'learner time':<16}{seconds:.3f} s{rate}"]
    if not math.isnan(summary["model_bytes"]):
        lines.append(f"  {'model size':<16}{summary['model_bytes'] / 1e3:,.0f} kB")
        lines.append(f"  {'RAM-hours':<16}{summary['ram_hours']:.3g}")
    return "\n".join(lines)


def _drift_lines(record: Record) -> list[str]:
    drops = [drop for drop in record.drops if not math.isnan(drop.depth)]
    lines = []
    if drops:
        lines += ["", f"  {'change after row':<16}{'before':>10}{'drop':>9}{'rows to recover':>18}"]
    for drop in drops[:_MOST_DROPS_SHOWN]:
        rows = f"{'' if drop.recovered else 'over '}{drop.rows_to_recover:,.0f}"
        lines.append(f"  {drop.row:<16,}{drop.before:>10.4f}{drop.depth:>9.4f}{rows:>18}")
    if len(drops) > _MOST_DROPS_SHOWN:
        depth, taken = (record.summary[name] for name in ("drop_depth", "rows_to_recover"))
        lines.append(f"  {f'mean of all {len(drops):,}':<26}{depth:>9.4f}{taken:>18,.0f}")
    if record.alarms:
        lines += ["", f"  {'drift alarms':<16}{len(record.alarms):,}"]
    return lines
