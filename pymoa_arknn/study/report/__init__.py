"""A study's report.

``page`` orders the sections: ``scores``, ``insights`` and the paper's ``claims``. They are made of
``tables`` and of figures (``rank_figures`` and ``line_figures``, in one ``style``). ``document``
turns them into the page and the files, and ``latex`` fits them into a paper.
"""

from .page import write

__all__ = ["write"]
