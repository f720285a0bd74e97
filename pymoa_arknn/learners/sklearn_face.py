"""What scikit-learn asks of a classifier. It takes a second to import, so we never do so first."""

import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from .._jvm import Java
from ..data import frames
from ..data.frames import Rows
from ..errors import InputError, NotFittedError

if TYPE_CHECKING:
    from .fitted import Fitted

Self = TypeVar("Self", bound="SklearnFace")

# The arguments that a pipeline or a search may be asked to pass on.
_ROUTED = {
    "fit": ("sample_weight",),
    "partial_fit": ("classes", "sample_weight"),
    "score": ("sample_weight",),
}


class SklearnFace:
    _multi_label: ClassVar[bool]  # Whether it can take several labels. Any can take one class.
    _metadata_request: Any

    if TYPE_CHECKING:

        @property
        def _fitted(self) -> "Fitted": ...
        @property
        def _is_trained(self) -> bool: ...

    @property
    def classes_(self) -> Any:
        """The labels or classes, in the order of the output's columns."""
        names = self._fitted.names
        if names.single_label or len(names.shown) != 2:
            return names.as_array()
        # Scorers take any two classes for a binary task, and would keep just one label's column.
        # They leave the answer alone if they cannot tell what the first class is.
        first, second = names.shown_values
        return np.fromiter([_Name(first) if isinstance(first, str) else first, second], object)

    @property
    def n_features_in_(self) -> int:
        """The columns that the model has met, without the labels."""
        return int(self._fitted.model.plan().fieldCount())

    @property
    def feature_names_in_(self) -> Any:
        names = self._fitted.model.plan().fieldNames()
        if names is None:
            raise AttributeError("the model's features have no names")
        return np.array(list(map(str, names)), dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return self._is_trained

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        # A cosine sees only a row's direction, so it scores poorly on the checks' two features.
        return Tags(
            estimator_type="classifier",
            input_tags=InputTags(sparse=True, allow_nan=True, string=True),
            target_tags=TargetTags(required=True, multi_output=self._multi_label),
            classifier_tags=ClassifierTags(
                multi_label=self._multi_label, poor_score=self._multi_label
            ),
        )

    def get_metadata_routing(self) -> Any:
        from sklearn.base import clone
        from sklearn.utils.metadata_routing import MetadataRequest

        if "_metadata_request" in vars(self):
            return clone(self._metadata_request, safe=False)
        request = MetadataRequest(owner=type(self).__name__)
        for method, arguments in _ROUTED.items():
            for argument in arguments:
                getattr(request, method).add_request(param=argument, alias=None)
        return request

    def _request(self: Self, method: str, aliases: dict[str, Any]) -> Self:
        request = self.get_metadata_routing()
        for argument, alias in aliases.items():
            if argument not in _ROUTED[method]:
                raise TypeError(f"{method} takes no metadata '{argument}'")
            getattr(request, method).add_request(param=argument, alias=alias)
        self._metadata_request = request
        return self

    def set_fit_request(self: Self, **aliases: bool | str | None) -> Self:
        return self._request("fit", aliases)

    def set_partial_fit_request(self: Self, **aliases: bool | str | None) -> Self:
        return self._request("partial_fit", aliases)

    def set_score_request(self: Self, **aliases: bool | str | None) -> Self:
        return self._request("score", aliases)


class _Name:
    """Stands for a string, and equals it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __eq__(self, other: object) -> bool:
        return other == self._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: Any) -> bool:
        return bool(other > self._text)

    def __gt__(self, other: Any) -> bool:
        return bool(other < self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return repr(self._text)


def not_fitted(message: str) -> NotFittedError:
    """Our error, which is also scikit-learn's if anyone can be waiting for that."""
    theirs = sys.modules.get("sklearn.exceptions")
    return (NotFittedError if theirs is None else _joined(theirs.NotFittedError))(message)


@cache
def _joined(theirs: type) -> type[NotFittedError]:
    members = {"__reduce__": lambda error: (not_fitted, error.args)}
    return type("NotFittedError", (NotFittedError, theirs), members)


def require_width(learner: object, width: int, plan: Java) -> None:
    """Refuse an array of the wrong width, in the words that scikit-learn looks for."""
    if plan.fieldCount() and width != plan.fieldCount() and width != plan.usedColumnCount():
        raise InputError(
            f"X has {width} features, but {type(learner).__name__} is expecting "
            f"{plan.usedColumnCount()} features as input"
        )


def whole_table(rows: Rows) -> Rows:
    """Refuse a table that ``fit`` could learn nothing from."""
    if not frames.is_records(rows.x) and 0 in rows.x.shape:
        lacking = "feature" if rows.x.shape[0] else "sample"
        raise InputError(
            f"X has 0 {lacking}(s) (shape={rows.x.shape}) while a minimum of 1 is required."
        )
    return rows


def as_classes(y: Any, takes_class: bool, has_task: bool) -> Any:
    """A table of one column as a Series, if the model wants classes or it cannot be a label."""
    if takes_class and y.ndim == 1 and y.dtype == object and isinstance(next(iter(y), None), tuple):
        return y.astype("category")  # They are classes here, and not lists of tags.
    if y.ndim == 1 or y.shape[1] != 1 or frames.is_sparse(y):
        return y
    column = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else pd.Series(y[:, 0])
    if not takes_class and (has_task or frames.is_binary(column)):
        return y
    if theirs := sys.modules.get("sklearn.exceptions"):
        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, theirs.DataConversionWarning, stacklevel=4)
    return column.rename(None) if column.name == 0 else column


def sorted_classes(y: Any, listed: Iterable[Any] | None) -> list[Any] | None:
    """The classes of a list or a whole table in the order of ``classes_``, which settles ties."""
    if listed is None and (y.ndim != 1 or y.dtype == "category" or frames.holds_tags(y)):
        return None
    try:
        classes = list(y.dropna().unique() if listed is None else listed)
    except TypeError:
        return None  # The rows' labels are dicts.
    with suppress(TypeError):
        classes = sorted(classes)
    if any(isinstance(value, float) and not value.is_integer() for value in classes):
        return None  # The row that has one is refused.
    return [value for value in classes if value not in ("", "?")]
