"""From whatever a user gives as a learner to a MOA command or a Python object."""

import ast
import copy
import importlib
import inspect
import re
import shlex
import sys
from collections.abc import Mapping
from functools import partial, reduce
from pathlib import Path
from typing import Any

from ..errors import InputError

_PACKAGE = __name__.partition(".")[0]
_IMPORT = re.compile(r"\s*([\w.]+|.+?\.py):([^\W\d][\w.]*)(\s.*)?", re.DOTALL)
_SEED_PARAMETERS = ("seed", "random_state", "random_seed")
_WANTED = (
    'a command such as "ARkNN -k 5", "module:name", an object with learn_one and predict_one or '
    "with partial_fit and predict, a CapyMOA classifier, or a function that makes one"
)


def resolve(learner: Any) -> Any:
    """A MOA command, for a command or one of our learners; else a Python learner or its factory."""
    if isinstance(learner, str) and (found := _IMPORT.fullmatch(learner)):
        module, name, options = found.groups()
        learner = with_params(_imported(module, name), _keywords(options or ""))
    if is_ours(learner):
        return learner.command
    if not (isinstance(learner, str) or style_of(learner) or callable(learner)):
        raise _no_learner(learner)
    return learner


def is_ours(learner: object) -> bool:
    return is_our_class(type(learner))


def is_our_class(kind: type) -> bool:
    return any(base.__module__.startswith(f"{_PACKAGE}.learners") for base in kind.__mro__)


def style_of(learner: object) -> str | None:
    """Whose methods a learner has; None for a class or any other thing."""
    if isinstance(learner, type):
        return None
    if hasattr(learner, "learn_one") and (
        hasattr(learner, "predict_one") or hasattr(learner, "predict_proba_one")
    ):
        return "river"
    if hasattr(learner, "partial_fit") and hasattr(learner, "predict"):
        return "sklearn"
    return "capymoa" if all(hasattr(learner, name) for name in ("train", "schema")) else None


def made(learner: Any, seed: int | None = None, schema: Any = None) -> Any:
    """The learner itself, or what it makes if it is a factory.

    A factory that takes a ``schema``, as CapyMOA's classes do, stays as it is until one is given.
    """
    if isinstance(learner, str) or style_of(learner):
        return learner
    parameters = parameters_of(learner)
    if "schema" in parameters and schema is None:
        return learner
    keywords = {"schema": schema} if "schema" in parameters else {}
    keywords |= _seed_keyword(parameters, seed)
    required = [
        name
        for name, parameter in parameters.items()
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        and name not in keywords
    ]
    if required:
        raise InputError(f"{name_of(learner)} cannot be made without {', '.join(required)}")
    product = learner(**keywords)
    if not (isinstance(product, str) or style_of(product)):
        raise _no_learner(product)
    return product


def reseeded(learner: Any, seed: int | None) -> Any:
    """A new learner like this object but for its seed, if it has one; else the object itself."""
    if seed is None or not (hasattr(learner, "set_params") or hasattr(learner, "clone")):
        return learner
    return with_params(learner, _seed_keyword(parameters_of(type(learner)), seed))


def _seed_keyword(parameters: Mapping[str, Any], seed: int | None) -> dict[str, Any]:
    return {name: seed for name in _SEED_PARAMETERS if name in parameters and seed is not None}


def parameters_of(function: Any) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # Compiled code may have no signature.
        return {}


def takes(function: Any, keyword: str) -> bool:
    parameters = parameters_of(function)
    return keyword in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values())


def with_params(learner: Any, params: Mapping[str, Any]) -> Any:
    """A factory or an object like this one, with these parameters. The original is unchanged."""
    if not params:
        return learner
    if not style_of(learner) and callable(learner):
        _require_known(learner, [name for name in params if not takes(learner, name)])
        return partial(learner, **params)
    if hasattr(learner, "get_params") and hasattr(learner, "set_params"):
        _require_known(learner, [name for name in params if name not in learner.get_params()])
        fresh = type(learner)(**copy.deepcopy(learner.get_params(deep=False)))
        return fresh.set_params(**params)
    if hasattr(learner, "_get_params") and hasattr(learner, "clone"):
        _require_known(learner, [name for name in params if name not in learner._get_params()])
        return learner.clone(dict(params))
    _require_known(learner, [name for name in params if not hasattr(learner, name)])
    changed = copy.deepcopy(learner)
    for name, value in params.items():
        setattr(changed, name, value)
    return changed


def _require_known(learner: Any, unknown: list[str]) -> None:
    if unknown:
        raise InputError(f"{name_of(learner)} has no parameter named {unknown[0]}")


def name_of(learner: Any) -> str:
    """What results call a learner that has been given no name."""
    if isinstance(learner, str):
        return learner
    if isinstance(learner, partial):
        options = (f" -{name} {value}" for name, value in learner.keywords.items())
        return name_of(learner.func) + "".join(options)
    if type(learner).__module__.startswith("river."):
        return str(learner)  # It names the steps of a pipeline.
    return str(getattr(learner, "__name__", type(learner).__name__)).strip("<>")


def wants_text(learner: Any) -> bool:
    """Whether a learner, or what a factory may make, takes text as it stands in the data."""
    return not isinstance(learner, str) and style_of(learner) in ("river", None)


def reading_for(learner: Any) -> dict[str, Any]:
    """The keywords of ``open_stream`` that a Python learner needs, once ``made`` has given it.

    River's style takes what comes. The others must know every feature and label from the start.
    """
    takes_what_comes = style_of(learner) == "river"
    return {"closed": not takes_what_comes, "carry_text": takes_what_comes}


def _no_learner(thing: object) -> InputError:
    lack = ", which cannot learn row by row" if hasattr(thing, "fit") else ""
    return InputError(f"a learner is {_WANTED}; not a {type(thing).__name__}{lack}")


def _imported(module: str, name: str) -> Any:
    folder, importable = Path.cwd(), module
    if module.endswith(".py"):
        if not Path(module).is_file():
            raise InputError(f"{module}: no such file")
        folder, importable = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        found = importlib.import_module(importable)
    except ModuleNotFoundError as error:
        if not f"{importable}.".startswith(f"{error.name}."):
            raise  # The module is there, and lacks one that it imports.
        raise InputError(f"{module}:{name}: there is no module named {error.name}") from None
    if importable != module and Path(found.__file__ or "").resolve() != Path(module).resolve():
        raise InputError(f"{module}: another module is named {importable}, so rename the file")
    try:
        return reduce(getattr, name.split("."), found)
    except AttributeError:
        raise InputError(f"{module} has nothing named {name}") from None


def _keywords(options: str) -> dict[str, Any]:
    """``-k 3 -metric cosine`` as keywords. A value is a Python literal, or else text."""
    wrong = InputError(f"expected options such as -k 3 -metric cosine, not '{options.strip()}'")
    try:
        words = shlex.split(options)
    except ValueError:
        raise wrong from None
    if len(words) % 2 or not all(word.startswith("-") for word in words[::2]):
        raise wrong
    pairs = zip(words[::2], words[1::2], strict=True)
    return {name.lstrip("-"): _literal(value) for name, value in pairs}


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
