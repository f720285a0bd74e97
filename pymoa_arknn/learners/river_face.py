"""What River asks of a classifier. It is optional, so its classes are joined, not inherited."""

import copy
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

Self = TypeVar("Self", bound="RiverFace")

_joined: set[type] = set()


class RiverFace:
    _river_kinds: ClassVar[tuple[str, ...]]
    _supervised = True
    _multiclass = True
    _is_stochastic = False  # Every seed has a default.

    if TYPE_CHECKING:
        model_bytes: Any
        _is_trained: Any

        def get_params(self, deep: bool = True) -> dict[str, Any]: ...

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """``isinstance`` reads this first, so a class joins River's just before River asks."""
        kind = type(self)
        if kind not in _joined and hasattr(base := sys.modules.get("river.base"), "Classifier"):
            _joined.add(kind)
            for name in self._river_kinds:
                getattr(base, name).register(kind)
        return kind

    def _get_params(self) -> dict[str, Any]:
        return self.get_params(deep=False)

    def clone(
        self: Self, new_params: dict[str, Any] | None = None, include_attributes: bool = False
    ) -> Self:
        """A learner with the same parameters, but for the new ones; untrained unless told."""
        if include_attributes:
            twin = copy.deepcopy(self)
            for name, value in (new_params or {}).items():
                setattr(twin, name, value)
            return twin
        params = self._get_params() | (new_params or {})
        return type(self)(
            **{
                name: value.clone() if isinstance(value, RiverFace) else copy.deepcopy(value)
                for name, value in params.items()
            }
        )

    @property
    def _mutable_attributes(self) -> set[str]:
        return set()

    def mutate(self, new_attrs: dict[str, Any]) -> None:
        """No parameter can change in the middle of a stream."""
        for name in new_attrs:
            raise ValueError(f"'{name}' is not a mutable attribute of {type(self).__name__}")

    @property
    def _tags(self) -> set[str]:
        return set()

    @classmethod
    def _unit_test_params(cls) -> Iterator[dict[str, Any]]:
        yield {}

    def _unit_test_skips(self) -> set[str]:
        return set()

    @property
    def _raw_memory_usage(self) -> int:
        return int(getattr(self, "model_bytes", 0))

    @property
    def _memory_usage(self) -> str:
        from river.utils.pretty import humanize_bytes

        return str(humanize_bytes(self._raw_memory_usage))
