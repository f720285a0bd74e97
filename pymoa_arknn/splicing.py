"""A source that goes from one source to another at known rows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from . import _bridge
from ._jvm import Java
from .data import Labels, Source, open_stream
from .errors import InputError

# A number of rows, or a share of all the sources' rows, such as "25%".
Rows = int | str


@dataclass(frozen=True)
class Splice:
    sources: Sequence[Source]
    options: str  # Those of the MOA stream drift.Splice.

    @contextmanager
    def open_rows(self, labels: Labels, *, model: Java = None, **reading: Any) -> Iterator[Java]:
        """All sources go through one model's plan, which matches their columns by name."""
        model = _bridge.new_model(None, None) if model is None else model
        with ExitStack() as stack:
            streams = [
                stack.enter_context(open_stream(source, labels, model=model, **reading))
                for source in self.sources
            ]
            yield _bridge.runs().spliced(streams, self.options)


def splice(
    *sources: Source,
    at: Rows | Iterable[Rows] | None = None,
    every: Rows | None = None,
    width: Rows = 0,
    seed: int = 1,
) -> Splice:
    """A source for ``evaluate`` and ``compare``, in which these sources take turns.

    Each source is used up before the next, unless ``at`` or ``every`` says when to change. The
    stream then ends when the source whose turn it is does.

    Args:
        at: The rows before each change.
        every: The rows from one change to the next.
        width: The rows of a gradual change.
        seed: Decides which source each row of a gradual change comes from.
    """
    if len(sources) < 2:
        raise InputError("a splice needs at least two sources")
    if isinstance(at, Iterable) and not isinstance(at, str):
        at = ",".join(map(str, at))
    given = {"at": at, "every": every, "width": width, "seed": seed}
    options = (f"-{name} ({value})" for name, value in given.items() if value is not None)
    return Splice(sources, " ".join(options))
