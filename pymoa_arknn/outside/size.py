"""The memory that a Python learner holds, by a walk over the objects that it refers to."""

import gc
import pickle
import sys
from collections.abc import Callable
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from .. import _bridge
from . import lookup

_SHARED = (type, ModuleType, FunctionType, BuiltinFunctionType)
_COLLECTED = 1 << 14  # The flag of a type whose references the garbage collector can list.


def of(learner: object) -> int:
    """Each object counts once. The walk goes a layer at a time, so that C does most of it."""
    seen: set[int] = set()
    total, layer = 0, [learner]
    while layer:
        fresh = dict(zip(map(id, layer), layer, strict=True))
        for known in seen.intersection(fresh):
            del fresh[known]
        seen.update(fresh)
        plain, layer = list(fresh.values()), []
        measures = {kind: m for kind in set(map(type, plain)) if (m := _own_measure(kind))}
        if measures:
            special = [thing for thing in plain if type(thing) in measures]
            plain = [thing for thing in plain if type(thing) not in measures]
            total += sum(measures[type(thing)](thing) for thing in special)
            layer = [thing.base for thing in special if isinstance(thing, np.ndarray)]
        total += sum(map(sys.getsizeof, plain))
        layer += gc.get_referents(*plain)
    return total


@lru_cache(maxsize=1024)
def _own_measure(kind: type) -> Callable[[Any], int] | None:
    """How to size an object whose memory the walk cannot see, or must not count."""
    if issubclass(kind, _SHARED):
        return lambda _: 0
    if issubclass(kind, np.ndarray | np.generic):
        return sys.getsizeof
    if lookup.is_our_class(kind):
        return lambda model: getattr(model, "model_bytes", None) or 0
    if hasattr(kind, "class_") and hasattr(kind, "getClass"):
        return lambda thing: int(_bridge.runs().heapBytes(thing))
    if hasattr(kind, "untyped_storage"):  # PyTorch's tensors.
        return lambda tensor: int(tensor.untyped_storage().nbytes())
    return None if kind.__flags__ & _COLLECTED or kind.__module__ == "builtins" else _pickled


def _pickled(thing: object) -> int:
    """Compiled code keeps its memory out of sight, but writes it to a pickle."""
    try:
        return max(sys.getsizeof(thing), len(pickle.dumps(thing)))
    except (pickle.PicklingError, TypeError):
        return sys.getsizeof(thing)
