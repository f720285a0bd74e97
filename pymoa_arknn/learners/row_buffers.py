"""Writes one row, a dict or a sequence, into buffers that Java shares.

A row takes the learner a few microseconds, so the usual row, a dict, meets no loop in Python.
"""

import math
import struct
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ..data import frames
from ..data.matching import Matcher
from ..errors import InputError

# Features by name or position. Those that a dict leaves out are 0; None and NaN are missing.
Features = Mapping[Any, Any] | Iterable[Any]


class _Places(dict[Any, int]):
    """Each feature's place by its name. A number is a place, unless features have such names."""

    def __init__(self, names: list[str]) -> None:
        super().__init__((name, place) for place, name in enumerate(names))
        self._positions = range(0 if any(name.isdecimal() for name in names) else len(names))

    def __missing__(self, key: Any) -> int:
        place = self.get(str(key))
        if place is None and isinstance(key, Integral) and int(key) in self._positions:
            place = int(key)
        if place is None:
            raise InputError(
                f"the model has no feature {key!r}. If the first row does not show every feature, "
                "name them all beforehand with start(features, labels)."
            )
        self[key] = place
        return place


class FeatureBuffers:
    """A row's ``values``, in the order given, and the ``places`` of their features."""

    def __init__(self, matcher: Matcher) -> None:
        self._width = matcher.width
        self._coded = matcher.coded
        self._place_of = _Places([str(column.name()) for column in matcher.schema.features()])
        self._keys: list[Any] | None = []  # Whose places are in the buffer; None for a sequence's.
        self.places = np.zeros(self._width, np.int32)
        self.values = np.zeros(self._width)

    def put(self, x: Features, trains: bool = False) -> int:
        """Returns how many values it wrote."""
        row = x if type(x) is dict else self._plain_row(x)
        values: Collection[Any]
        if isinstance(row, dict):
            if (keys := list(row)) != self._keys:
                if len(keys) > self._width:
                    keys = list(row := self._without_extras(row, trains))
                self._put_places(keys)
            values = row.values()
        else:
            values = row
            if len(values) != self._width:
                raise InputError(f"x has {len(values)} features, but the model has {self._width}")
            if self._keys is not None:
                self.places[:], self._keys = np.arange(self._width), None
        if self._coded:
            values = list(map(self._decode, self.places.tolist(), values))
        try:
            fill(self.values, values)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"bad feature in x: {error}. For categories, begin the model with a DataFrame."
            ) from None
        return len(values)

    def _plain_row(self, x: Features) -> Any:
        if type(x) is np.ndarray:  # As usual as a dict, so it meets no other test.
            return x.ravel()
        if isinstance(x, tuple) and hasattr(x, "_asdict"):
            row = self._without_extras(x._asdict(), False)
            return row if sum(key in self._place_of for key in row) == self._width else x
        if isinstance(x, pd.DataFrame):
            if len(x) != 1:
                raise InputError(f"x must be one row, not {len(x)}")
            x = x.iloc[0]
        row = dict_or_sequence(x)
        if isinstance(x, pd.Series) and len(row) > self._width:
            return self._without_extras(row, False)
        return row

    def _without_extras(self, row: dict[Any, Any], trains: bool) -> dict[Any, Any]:
        """A row with every feature may have keys that the model has no use for, as a table may.

        A number in a row to train on may be a feature that the first row lacked, so it stays.
        """
        used = {key: value for key, value in row.items() if str(key) in self._place_of}
        if len(used) != self._width:
            return row
        if trains:
            used |= {k: v for k, v in row.items() if isinstance(v, Real) and not math.isnan(v)}
        return used

    def _put_places(self, keys: list[Any]) -> None:
        places = list(map(self._place_of.__getitem__, keys))
        if len(places) > self._width:
            raise InputError(f"x has {len(places)} features, but the model has {self._width}")
        struct.pack_into(f"{len(places)}i", self.places, 0, *places)  # type: ignore[arg-type]
        self._keys = keys

    def _decode(self, place: int, value: Any) -> Any:
        categories = self._coded.get(place)
        return value if categories is None else categories.get(frames.word(value))


def dict_or_sequence(row: Any) -> Any:
    if isinstance(row, np.ndarray):
        return np.ravel(row)  # Its own ravel would leave a np.matrix 2-D.
    if isinstance(row, pd.Series):
        return row.to_dict()
    if hasattr(row, "toarray"):
        return np.ravel(row.toarray())
    return dict(row) if isinstance(row, Mapping) else list(row)


def fill(buffer: Any, values: Collection[Any]) -> None:
    """Writes the values as doubles from the buffer's start; NaN for those that are missing."""
    if isinstance(values, np.ndarray) and frames.is_numeric(values.dtype):
        buffer[:] = values
        return
    try:
        struct.pack_into(f"{len(values)}d", buffer, 0, *values)  # Far quicker than NumPy.
    except struct.error:
        buffer[: len(values)] = list(map(_number, values))


def _number(value: Any) -> Any:
    if isinstance(value, str):
        return frames.as_number(value.strip())
    return None if value is pd.NA or value is pd.NaT else value
