"""The learners as Python objects: a class for each short name, and MoaLearner for any other."""

import json
import os

from .. import _bridge, _storage
from ..errors import InputError
from . import _generated
from ._generated import *  # noqa: F403
from .base import Learner as Learner
from .fitted import Fitted
from .generic import MoaLearner as MoaLearner

NAMES = tuple(_generated.__all__)


def load(path: str | os.PathLike[str]) -> Learner:
    """The learner that ``save`` or ``evaluate --save`` wrote. No code in the file is run."""
    model = _storage.read(path)
    try:
        return wrap(Fitted(model))
    except (ValueError, TypeError, KeyError) as error:  # The notes are JSON that only Python reads.
        raise InputError(f"{os.fsdecode(path)} is a saved model, but is damaged") from error


def wrap(state: Fitted) -> Learner:
    """The learner object of a model."""
    model = state.model
    learner: Learner = MoaLearner(str(model.command()))
    for name in NAMES if model.isOurs() else ():
        kind: type[Learner] = getattr(_generated, name)
        if kind._java_class == model.classifier().getClass().getName():
            learner = kind._from_classifier(model.classifier())
    learner.columns = _bridge.parsed(_bridge.tools().json(model.plan().chosen())) or None
    learner.metadata = json.loads(str(model.metadata()))
    learner._adopt(state)
    return learner
