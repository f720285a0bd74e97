"""A learner's keyword parameters: scikit-learn's protocol, and their form as MOA options."""

import inspect
from typing import Any, ClassVar, NamedTuple, TypeVar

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

    @classmethod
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
        """Change parameters. They take effect at the next ``fit``."""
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
        return {k: v for k, v in self.get_params(deep=False).items() if v != defaults[k]}

    @property
    def command(self) -> str:
        """The learner as the command line names it, such as ``"ARkNN -k 5"``."""
        text = type(self).__name__
        for name, value in self._changed().items():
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
        for name, default in cls._defaults().items():
            text = values[cls._options[name].flag]
            is_flag = isinstance(default, bool)
            params[name] = text is not None if is_flag else type(default)(str(text))
        return cls(**params)

    def __getstate__(self) -> dict[str, Any]:
        return {"params": {one.name: getattr(self, key) for key, one in self._options.items()}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        params = {key: state["params"][one.name] for key, one in self._options.items()}
        type(self).__init__(self, **params)

    def __repr__(self) -> str:
        changed = ", ".join(f"{name}={value!r}" for name, value in self._changed().items())
        return f"{type(self).__name__}({changed})"
