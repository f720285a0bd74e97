"""Fast nearest-neighbour classifiers for drifting data streams.

Importing the package starts no JVM and loads no pandas: each name is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._version import __version__ as __version__
from .errors import Error as Error
from .errors import InputError as InputError
from .errors import InputWarning as InputWarning
from .errors import JavaError as JavaError
from .errors import NotFittedError as NotFittedError

if TYPE_CHECKING:
    from .data import convert as convert
    from .data import describe as describe
    from .evaluation import evaluate as evaluate
    from .learners import Learner as Learner
    from .learners import MoaLearner as MoaLearner
    from .learners import load as load
    from .learners._generated import *  # noqa: F403
    from .results import Result as Result
    from .scoring import score as score
    from .splicing import splice as splice
    from .study import Grid as Grid
    from .study import compare as compare
    from .study import open_study as open_study
    from .study import reproduce as reproduce
    from .study.opening import report as report
    from .tasks import run_task as run_task

_ERRORS = ("Error", "InputError", "InputWarning", "JavaError", "NotFittedError")
_HOMES = {
    "evaluate": "evaluation",
    "score": "scoring",
    "splice": "splicing",
    "Result": "results",
    "compare": "study",
    "reproduce": "study",
    "Grid": "study",
    "open_study": "study",
    "report": "study.opening",
    "describe": "data",
    "convert": "data",
    "run_task": "tasks",
    "load": "learners",
    "Learner": "learners",
    "MoaLearner": "learners",
}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [*_HOMES, *_ERRORS, *__getattr__("learners").NAMES]
    if name in ("data", "learners"):
        return import_module(f"{__name__}.{name}")
    # Only a learner's name has a capital. Python asks here for submodules too.
    home = _HOMES.get(name, None if name.islower() else "learners")
    if home is None or not hasattr(module := import_module(f"{__name__}.{home}"), name):
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(module, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})
