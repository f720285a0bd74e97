"""Studies: a grid of learners by data sets that ends in the tables and figures of a paper.

A ``plan`` names ``datasets`` and a ``grid`` of learners. The ``runner`` gives its ``cells`` to
``workers`` and keeps them in the ``store``. The ``findings`` become ``results``, and those a
``report`` that is published in the study's ``folder``, where ``opening`` finds it again.

Worker processes import this package, so pandas and matplotlib are loaded only to report.
"""

from .comparison import compare
from .grid import Grid
from .opening import open_study
from .reproduction import reproduce

__all__ = ["Grid", "compare", "open_study", "reproduce"]
