"""A digest of a Python object's state, and of the code that travels with it.

A pickle will not do. It holds random ids of classes, the file names of a notebook's cells and sets
in any order, so it differs from one session to the next.
"""

import dis
import hashlib
import random
import sys
from collections.abc import Iterator
from functools import reduce
from types import CodeType, FunctionType, ModuleType
from typing import Any

# Python fills these in by itself, some only once the class has been used.
_BOOKKEEPING = {
    *("__dict__", "__weakref__", "__doc__", "__module__", "__firstlineno__", "__slotnames__"),
    *("__annotations__", "__annotations_cache__", "__annotate_func__", "_abc_impl"),
}


def fingerprint(root: object) -> tuple[str, set[str]]:
    """The digest, and the modules whose code the object refers to by name alone."""
    walk = _Walk()
    return walk.digest(root), walk.modules


class _Walk:
    def __init__(self) -> None:
        self.modules: set[str] = set()
        # Each object is kept, so that no other can take over its id.
        self._seen: dict[int, tuple[int, object]] = {}

    def digest(self, root: object) -> str:
        digest = hashlib.sha256()
        waiting = [root]
        while waiting:
            one = waiting.pop()
            if type(one) in (bytes, bytearray):
                digest.update(b"%d:%b" % (len(one), one))  # type: ignore[arg-type, str-format]
            elif one is None or type(one) in (bool, int, float, complex, str):
                digest.update(f"{one!a},".encode())
            else:
                parts = self._parts(one)
                digest.update(f"{type(one).__name__}({len(parts)},".encode())
                waiting += parts
        return digest.hexdigest()

    def _parts(self, one: Any) -> list[Any]:
        """What an object is made of. One that was met before is only referred to."""
        if type(one) is tuple:  # Whether equal tuples are one object is Python's whim.
            return list(one)
        if type(one) in (set, frozenset):
            return sorted(map(self._digest_apart, one))
        if isinstance(one, ModuleType):
            self.modules.add(one.__name__)
            return [one.__name__]
        if isinstance(one, type | FunctionType) and _is_importable(one):
            self.modules.add(one.__module__)
            return [one.__module__, one.__qualname__]
        if id(one) in self._seen:
            return [self._seen[id(one)][0]]
        self._see(one)
        if type(one) is list:
            return list(one)
        if type(one) is dict:
            return list(one.items())
        if isinstance(one, type):
            members = [item for item in vars(one).items() if item[0] not in _BOOKKEEPING]
            return [one.__name__, one.__bases__, *sorted(members, key=lambda item: item[0])]
        if isinstance(one, FunctionType):
            return self._function(one)
        if isinstance(one, CodeType):
            return [one.co_code, one.co_consts, one.co_names, one.co_varnames]
        return self._instance(one)

    def _see(self, one: object) -> None:
        self._seen.setdefault(id(one), (len(self._seen), one))

    def _digest_apart(self, member: object) -> str:
        """A set's member must not be marked by those that happened to come before it."""
        before = dict(self._seen) if type(member) not in (str, int) else self._seen
        digest = self.digest(member)
        self._seen = before
        return digest

    def _function(self, function: FunctionType) -> list[Any]:
        steps = list(_instructions(function.__code__))
        self.modules |= {step.argval for step in steps if step.opname == "IMPORT_NAME"}
        names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        used = [function.__globals__[name] for name in sorted(names & set(function.__globals__))]
        defaults = function.__defaults__, function.__kwdefaults__
        return [function.__code__, defaults, function.__closure__, vars(function), *used]

    def _instance(self, one: Any) -> list[Any]:
        """What pickling would keep of it."""
        import cloudpickle

        attributes = getattr(one, "__dict__", {})
        if attributes.get("seed", 0) is None:
            # River seeds such a learner from the system, so no two would ever be the same.
            for value in attributes.values():
                if isinstance(value, random.Random):
                    self._see(value)
        reducer = cloudpickle.Pickler.dispatch_table.get(type(one))
        reduced = reducer(one) if reducer else one.__reduce_ex__(4)
        if isinstance(reduced, str):  # A global, such as a function written in C.
            self.modules.add(getattr(one, "__module__", None) or "")
            return [reduced]
        if not reducer:
            self.modules.add(type(one).__module__)
        # A reducer's first part is one of cloudpickle's own functions, which is not the learner's.
        parts = reduced[1:] if reducer else reduced
        return [list(part) if isinstance(part, Iterator) else part for part in parts]


def _is_importable(one: Any) -> bool:
    """Whether a worker would import this class or function, as opposed to being sent its code."""
    module = sys.modules.get(one.__module__) if one.__module__ != "__main__" else None
    path = one.__qualname__.split(".")
    found = reduce(lambda owner, name: getattr(owner, name, None), path, module)
    return found is one or (isinstance(one, type) and one.__module__ == "builtins")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
