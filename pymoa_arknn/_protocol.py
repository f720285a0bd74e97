"""How a prequential run goes: its options, checked and in one plain form."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from numbers import Integral, Real
from typing import Any, NamedTuple

from ._jvm import NO_LIMIT
from .errors import InputError

_LARGEST_INT = 2**31 - 1
_BOUNDS: dict[str, tuple[float, float]] = {
    "limit": (1, NO_LIMIT),
    "shuffle": (0, NO_LIMIT),
    "every": (1, _LARGEST_INT),
    "window": (1, _LARGEST_INT),
    "alpha": (0, 1),
    "labelled_fraction": (0, 1),
    "seed": (0, _LARGEST_INT),
    "unscored": (0, NO_LIMIT),
}
_FRACTIONS = ("alpha", "labelled_fraction")
_SECONDS = {"": 1, "s": 1, "min": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_AMOUNT = re.compile(rf"\s*(\d+(?:\.\d+)?)\s*({'|'.join(_SECONDS)})\s*")


class Span(NamedTuple):
    """The bounds of a delay: in rows, in a time column's own unit or, ``in_seconds``, in those."""

    least: float
    most: float
    in_seconds: bool


class Protocol(NamedTuple):
    """How a run goes; ``evaluate`` documents the fields."""

    limit: int | None = None
    shuffle: int | None = None
    every: int | None = None
    window: int = 1000
    alpha: float = 0.995
    delay: int | str = 0
    labelled_fraction: float = 1.0
    seed: int | None = None
    time: str | None = None
    unscored: int = 0
    drift: str | None = None
    changes: tuple[int, ...] = ()
    probabilities: bool = False

    @classmethod
    def of(cls, **options: Any) -> "Protocol":
        """From options as users give them, so that equal runs get equal protocols."""
        given = cls(**options)
        drifts: Any = given.drift
        if isinstance(drifts, Iterable) and not isinstance(drifts, str):
            drifts = "; ".join(map(str, drifts))
        protocol = given._replace(
            shuffle=None if given.shuffle is False else given.shuffle,  # It is not the seed 0.
            delay=_plain_delay(given.delay),
            drift=drifts or None,
            changes=_plain_changes(given.changes),
        )
        protocol.check()
        return protocol

    def check(self) -> None:
        for name, (least, most) in _BOUNDS.items():
            value = getattr(self, name)
            if value is None and self._field_defaults[name] is None:
                continue
            is_number = isinstance(value, Real if name in _FRACTIONS else Integral)
            if not is_number:
                kind = "number" if name in _FRACTIONS else "whole number"
                raise InputError(f"{name} must be a {kind}, not {value!r}")
            if not least <= value <= most:
                raise InputError(f"{name} must be from {least} to {most}, not {value}")
        if self.limit is not None and self.unscored >= self.limit:
            raise InputError(f"all {self.limit} rows would be unscored")
        if self.shuffle is not None and (self.time is not None or self.changes):
            lost = "times" if self.time is not None else "changes"
            raise InputError(f"shuffled rows are no longer in the order of their {lost}")
        self._check_delay()

    def _check_delay(self) -> None:
        span = self.delay_span
        if span is not None and span.least > span.most:
            raise InputError(f"delay {self.delay} must give its lower bound first")
        if self.time is not None:
            return
        if span is None or span.in_seconds or span.least % 1 or span.most % 1:
            raise InputError(
                f"delay must be a whole number of rows from 0, or a range such as 50..150, not "
                f"{self.delay}; a duration such as 2h, or a column, also needs the time column"
            )
        if span.most > _LARGEST_INT:
            raise InputError(f"delay must be from 0 to {_LARGEST_INT}, not {self.delay}")

    @property
    def delay_span(self) -> Span | None:
        """None if the delay is the name of a column."""
        bounds = [_AMOUNT.fullmatch(bound) for bound in str(self.delay).split("..", 1)]
        amounts = [bound.groups() for bound in bounds if bound]
        if len(amounts) < len(bounds):
            return None
        unit = amounts[-1][1]  # As in 1..3d.
        sizes = [float(number) * _SECONDS[own or unit] for number, own in amounts]
        return Span(sizes[0], sizes[-1], any(own for _, own in amounts))

    @property
    def time_columns(self) -> list[str]:
        """The columns that a timed delay reads: the rows' times, and perhaps their labels'."""
        if self.time is None:
            return []
        return [self.time] if self.delay_span else [self.time, str(self.delay)]

    def reading(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """These keywords of ``open_stream``, with those that the run needs."""
        # When a row's labels arrive is not known when the row does, so it is no feature.
        kinds = dict.fromkeys(self.time_columns[1:], "ignore") | dict(given.get("columns") or {})
        return {**given, "columns": kinds or None, "carry": self.time_columns, "limit": self.limit}


def _plain_delay(delay: object) -> int | str:
    if isinstance(delay, tuple | list) and len(delay) == 2:
        return "..".join(str(_plain_delay(bound)) for bound in delay)
    if isinstance(delay, timedelta):
        return f"{delay.total_seconds():f}".rstrip("0").rstrip(".") + "s"
    if isinstance(delay, Integral) or (isinstance(delay, str) and delay.isdecimal()):
        return int(delay)
    return str(delay)


def _plain_changes(changes: Any) -> tuple[int, ...]:
    rows = list(changes) if isinstance(changes, Iterable) else [] if changes is None else [changes]
    if not all(isinstance(row, Integral) and 0 < int(row) <= NO_LIMIT for row in rows):
        raise InputError(f"changes must be row numbers above 0, not {changes!r}")
    return tuple(sorted(set(map(int, rows))))
