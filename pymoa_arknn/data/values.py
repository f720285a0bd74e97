"""Python's values as the JSON and the names that Java reads."""

import datetime
import json
from collections.abc import Mapping, Set
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError


def _json_form(value: Any) -> Any:
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, np.datetime64):
        return None if np.isnat(value) else str(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, complex):
        raise InputError("Complex data not supported")
    return float(value) if isinstance(value, Decimal) else str(value)


_encode = json.JSONEncoder(default=_json_form, separators=(",", ":")).encode


def as_json(values: Any) -> str:
    try:
        return _encode(values)
    except TypeError as error:  # A key that is neither text nor a number.
        raise InputError(f"cannot read a dict in the data: {error}") from None


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it equals."""
    return value.item() if isinstance(value, np.generic) else value


def is_missing(value: Any) -> bool:
    return value is None or value is pd.NA or value is pd.NaT or value != value


def word(value: Any) -> str:
    """The name of a class, a tag or a declared category."""
    if type(value) is str:
        return value
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)
