"""Equal scores can be summed to different last bits, and must still count as equal."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_ROUNDING = 1e-12  # As a share of the figures' size.


def levelled(values: ArrayLike, sizes: ArrayLike | None = None) -> NDArray[np.float64]:
    """The values, with each that is only a rounding error above another made equal to it.

    Rounding to so many digits would not do: it parts two values on either side of a boundary.

    Args:
        values: NaN stays NaN.
        sizes: How large the figures were that each value came from; by default its own size.
    """
    result = np.array(values, dtype=float)
    slack = _ROUNDING * np.abs(result if sizes is None else sizes)
    order = np.argsort(result)
    for lower, higher in zip(order, order[1:], strict=False):  # noqa: RUF007
        if result[higher] - result[lower] <= max(slack[lower], slack[higher]):
            result[higher] = result[lower]
    return result


def differences(first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """``first - second``, where 0.6 - 0.5 is exactly as large as 0.3 - 0.4 is."""
    lead = np.subtract(first, second, dtype=float)
    sizes = np.maximum(np.abs(first), np.abs(second))
    gaps = np.where(np.abs(lead) <= _ROUNDING * sizes, 0, np.abs(lead))
    return np.asarray(np.sign(lead) * levelled(gaps, sizes))
