"""A learner's keyword parameters: scikit-learn's protocol, and their form as MOA options."""

import inspect
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from .._jvm import Java
from ..errors import InputError

Self = TypeVar("Self", bound="Parameters")


class Option(NamedTuple):
    """The MOA option behind a keyword."""

    flag: str
    name: str  # Its long name, in snake case. Pickles use it, as saved models do.


class Parameters:
    """Keeps the constructor's keywords as attributes, untouched until a model is made."""

    _options: ClassVar[dict[str, Option]]
    _is_trained: Any
    # What the model was made with, kept from the first change of a parameter after that.
    _trained_with: tuple[str, Any] | None = None
    columns: Any

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._options or name == "columns":
            self._remember_parameters()
        super().__setattr__(name, value)

    def _remember_parameters(self) -> None:
        if self._trained_with is None and self._is_trained:
            self._trained_with = self.command, self.columns

    def _refuse_changed_parameters(self) -> None:
        if self._trained_with is not None and self._trained_with != (self.command, self.columns):
            raise InputError(
                f"the model was trained as {self._trained_with[0]}, and its parameters have "
                "changed since. Call fit to start afresh with the new ones, or set them back"
            )

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {name: p.default for name, p in inspect.signature(cls).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters; if ``deep``, also those of an inner learner, as ``inner__name``."""
        params = {name: getattr(self, name) for name in self._defaults()}
        for name, value in list(params.items()):
            if deep and isinstance(value, Parameters):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self: Self, **params: Any) -> Self:
        """Change parameters. They take effect at the next ``fit``; until then it cannot learn."""
        self._remember_parameters()
        for key, value in sorted(params.items(), key=lambda item: item[0]):
            if key not in self.get_params():
                known = ", ".join(self.get_params())
                raise InputError(f"{type(self).__name__} has no parameter '{key}'; it has {known}")
            name, _, inner = key.partition("__")
            if inner:
                getattr(self, name).set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    def _changed(self) -> dict[str, Any]:
        defaults = self._defaults()
        params = self.get_params(deep=False)
        return {k: v for k, v in params.items() if np.ndim(v) or v != defaults[k]}

    @property
    def command(self) -> str:
        """The learner as the command line names it, such as ``"ARkNN -k 5"``."""
        text = type(self).__name__
        for name, value in self._changed().items():
            if name not in self._options:
                continue
            if isinstance(value, Parameters):
                value = value.command
            text += f" -{self._options[name].flag}"
            if self._defaults()[name] is not False or value != 1:  # A switch is on by its flag.
                text += f" ({value})" if " " in str(value) else f" {value}"
        return text

    @classmethod
    def _from_classifier(cls: type[Self], classifier: Java) -> Self:
        options = classifier.getOptions().getOptionArray()
        values = {str(option.getCLIChar()): option.getValueAsCLIString() for option in options}
        params = {}
        for name, option in cls._options.items():
            default, text = cls._defaults()[name], values[option.flag]
            is_flag = isinstance(default, bool)
            params[name] = text is not None if is_flag else type(default)(str(text))
        return cls(**params)

    def __getstate__(self) -> dict[str, Any]:
        params = {one.name: getattr(self, key) for key, one in self._options.items()}
        extras = {"columns": self.columns, "trained_with": self._trained_with}
        return {"params": params} | {key: value for key, value in extras.items() if value}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An option that is newer than the pickle has its default."""
        saved = state["params"]
        params = {key: saved[one.name] for key, one in self._options.items() if one.name in saved}
        type(self).__init__(self, **params, columns=state.get("columns"))  # type: ignore[call-arg]
        self._trained_with = state.get("trained_with")

    def __repr__(self) -> str:
        changed = ", ".join(f"{name}={value!r}" for name, value in self._changed().items())
        return f"{type(self).__name__}({changed})"
