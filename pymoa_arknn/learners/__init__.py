"""The learners as Python objects: a class for each short name, and MoaLearner for any other."""

import os

from .. import _jvm, _storage
from .._jvm import Java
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
        return wrap(model)
    except (ValueError, TypeError) as error:  # The labels' names are JSON that only Python reads.
        raise InputError(f"{os.fsdecode(path)} is a saved model, but is damaged") from error


def wrap(model: Java) -> Learner:
    """The learner object of an arknn.bridge.Model."""
    classifier = model.classifier()
    learner: Learner = MoaLearner(str(model.command()))
    if isinstance(classifier, _jvm.java_class("arknn.adapt.LearnerFactory")):
        for name in NAMES:
            kind: type[Learner] = getattr(_generated, name)
            if kind._java_class == classifier.getClass().getName():
                learner = kind._from_classifier(classifier)
    learner._state = Fitted(model)
    return learner
