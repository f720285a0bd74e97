"""Studies: a grid of learners by data sets that ends in the tables and figures of a paper.

The ``runner`` reads the ``datasets``, gives the ``grid``'s cells to ``workers`` and keeps them
in the ``store``. They become ``results``, and those a ``report``.

Worker processes import this package, so pandas and matplotlib are loaded only to report.
"""

from .comparison import compare
from .reproduction import reproduce

__all__ = ["compare", "reproduce"]
