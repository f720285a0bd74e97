"""A study's report. ``page`` orders the ``sections`` and the paper's ``claims``, which are made of
``tables`` and ``figures``; ``document`` writes them out.
"""

from .page import write

__all__ = ["write"]
