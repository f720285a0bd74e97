"""Outside learners with the methods that ``_run.run`` calls on an arknn.bridge.Model."""

import copy as copying
from typing import TYPE_CHECKING, Any

from .. import _bridge, _run
from .._jvm import Java
from ..errors import InputError
from . import lookup

if TYPE_CHECKING:
    from .entrant import Entrant


def new_model(
    learner: Any,
    stream: Java,
    seed: int | None,
    copy: bool = True,
    *,
    name: str | None = None,
) -> Any:
    """A model to run on this stream, from anything that ``resolve`` gives.

    Args:
        copy: Whether to leave a learner object as it is, and run a copy that has the seed.
    """
    schema = stream.schema()
    name = name or lookup.name_of(learner)
    if copy and lookup.style_of(learner):
        learner = _copied(lookup.reseeded(learner, seed))
    learner = lookup.made(learner, seed)
    if not isinstance(learner, str) and lookup.style_of(learner) in (None, "capymoa"):
        if schema.isMultiLabel():
            raise InputError(
                f"{name} is a single-label learner, but the data is multi-label; name a column of "
                "classes as class:NAME"
            )
        from . import capymoa_style

        learner = lookup.made(learner, seed, capymoa_style.schema_of(schema))
        if lookup.style_of(learner) == "capymoa":
            capymoa_style.require_fit(learner, name, schema)
            if capymoa_style.is_plain_moa(learner):
                return MoaModel(learner, name, schema)
    if isinstance(learner, str) or lookup.is_ours(learner):
        return _run.new_model(lookup.resolve(learner), schema, seed)
    return PythonModel(learner, name, _entrant(learner, schema))


def _copied(learner: Any) -> Any:
    """Python cannot copy the Java objects in one of CapyMOA's classifiers."""
    ready = {}
    if lookup.style_of(learner) == "capymoa":
        ready[id(learner.schema)] = learner.schema
        if hasattr(learner, "moa_learner"):
            ready[id(learner.moa_learner)] = learner.moa_learner.copy()
    return copying.deepcopy(learner, ready)


def _entrant(learner: Any, schema: Java) -> "Entrant":
    from .capymoa_style import CapyMoaEntrant
    from .river_style import RiverEntrant
    from .sklearn_style import SklearnEntrant

    styles = {"river": RiverEntrant, "sklearn": SklearnEntrant, "capymoa": CapyMoaEntrant}
    entrant: Entrant = styles[str(lookup.style_of(learner))](learner, schema)
    return entrant


class OutsideModel:
    def __init__(self, learner: Any, name: str, schema: Java) -> None:
        self.learner = learner
        self._name = name
        self._schema = schema

    def command(self) -> str:
        return self._name

    def outputs(self) -> Any:
        return self._schema.labels()

    def finish(self, loop: Java) -> None:
        loop.finish()


class MoaModel(OutsideModel):
    """One of MOA's classifiers in CapyMOA's wrapping, which runs without a call to Python."""

    def start(self, stream: Java, protocol: Java, sink: Java) -> Java:
        runs = _bridge.runs()
        classifier, header = self.learner.moa_learner, self.learner.schema.get_moa_header()
        learner = _bridge.capymoa_learner(classifier, header)
        return runs.start(learner, not classifier.trainingHasStarted(), stream, protocol, sink)


class PythonModel(OutsideModel):
    def __init__(self, learner: Any, name: str, entrant: "Entrant") -> None:
        super().__init__(learner, name, entrant.schema)
        self._entrant = entrant

    def follow(self, protocol: _run.Protocol) -> bool:
        """Returns whether the run will have scores, and so ranking metrics."""
        self._entrant.follow(protocol)
        return self._entrant.score is not None

    def start(self, stream: Java, protocol: Java, sink: Java) -> Java:
        proxy = _bridge.python_entrant(self._entrant)
        runs = _bridge.runs()
        return runs.start(proxy, self._entrant.untrained, stream, protocol, sink)

    def outputs(self) -> list[str]:
        return self._entrant.labels.all_names()

    def finish(self, loop: Java) -> None:
        self._entrant.ending = True
        loop.finish()
