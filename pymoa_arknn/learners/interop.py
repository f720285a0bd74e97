"""What scikit-learn and River ask of a model. Neither is imported until it asks."""

from typing import Any


class Interop:
    _state: Any
    _multi_label: bool
    _supervised = True  # For River.

    def __sklearn_is_fitted__(self) -> bool:
        return self._state is not None

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        multi = self._multi_label
        return Tags(
            estimator_type="classifier",
            input_tags=InputTags(sparse=True, allow_nan=True),
            target_tags=TargetTags(required=True, multi_output=multi, single_output=not multi),
            classifier_tags=ClassifierTags(multi_label=multi, multi_class=not multi),
        )

    @property
    def _last_step(self) -> object:
        """River tells a model's kind by the class of this. Inheriting would make it required."""
        try:
            from river import base
        except ImportError:
            raise AttributeError("_last_step") from None
        stand_in = _MultiLabel if self._multi_label else _SingleLabel
        (base.MultiLabelClassifier if self._multi_label else base.Classifier).register(stand_in)
        return stand_in()


class _MultiLabel:
    pass


class _SingleLabel:
    pass
