"""A learner as it is sent to a worker process, and as its stored cells know it."""

import pickle
import sys
from functools import partial
from typing import Any, NamedTuple

from ..errors import Error, InputError
from ..outside.lookup import is_our_class, is_ours, name_of, resolve, style_of
from .code import classpath, modules
from .code.objects import fingerprint


class Recipe(NamedTuple):
    command: str  # MOA's, or the name of a Python learner's class or factory.
    code: str = ""  # A digest of the user's code and parameters; empty if the command says all.
    pickled: bytes = b""  # A Python learner.
    sources: tuple[tuple[str, str], ...] = ()  # The user's modules that it needs, with digests.
    search_path: tuple[str, ...] = ()  # Where those were found.
    runs_in_java: bool = True

    @classmethod
    def of(cls, learner: Any) -> "Recipe":
        """From anything that ``evaluate`` takes as a learner."""
        learner = learner if is_ours(learner) else resolve(learner)
        factory = learner.func if isinstance(learner, partial) else learner
        if isinstance(factory, type) and is_our_class(factory):
            learner = learner()
        if is_ours(learner):
            if learner.columns:
                raise InputError(
                    f"{learner.command} has its own columns, but a study reads the data once for "
                    "all learners; give them to compare, as columns="
                )
            learner = learner.command
        if isinstance(learner, str):
            return cls(learner, classpath.digest(learner))
        import cloudpickle

        name = name_of(factory)
        if style_of(learner) == "capymoa" and hasattr(learner, "from_params"):
            # Its Java objects cannot be pickled, and its schema is that of one data set.
            settings = {"params": learner.get_params(), "random_seed": learner.random_seed}
            learner = partial(learner.from_params, **settings)
        try:
            pickled = cloudpickle.dumps(learner)
            state, imported = fingerprint(learner)
        except Exception as error:
            raise InputError(
                f"{name} cannot be sent to a worker process ({error}); "
                "give its class, or a function that makes it"
            ) from None
        used = modules.with_their_imports(imported)
        code = modules.combined([state, *(f"{one.name} {one.digest}" for one in used)])
        sources = tuple((one.name, one.digest) for one in used if not one.is_installed)
        wraps_moa = any(one.name == "capymoa" for one in used)
        return cls(name, code, pickled, sources, tuple(map(str, sys.path)), wraps_moa)

    @property
    def is_python(self) -> bool:
        return bool(self.pickled)

    @property
    def family(self) -> str:
        """The learner without its options. Those that no JIT compiler touches are all one."""
        if not self.runs_in_java:
            return "python"
        return self.command.strip("( )").partition(" ")[0].lower()

    def verify(self) -> None:
        """In a worker: figures from other code than the recipe's must not be stored under it."""
        if not self.is_python and classpath.digest(self.command) != self.code:
            raise Error(_CHANGED.format("CLASSPATH"))
        sys.path += [entry for entry in self.search_path if entry not in sys.path]
        for name, digest in self.sources:
            found = modules.find(name)
            if found is None or found.digest != digest:
                raise Error(_CHANGED.format(f"the module '{name}'"))

    def learner(self) -> Any:
        """The command, or a new copy of the Python learner."""
        return pickle.loads(self.pickled) if self.is_python else self.command


_CHANGED = "{} was changed while the study ran, or is not the same on the worker's machine"
