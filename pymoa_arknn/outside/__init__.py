"""Learners from outside this package, in the same loop as its own.

``lookup`` finds and makes them, ``models`` enters them in the loop, and there is a module for each
style of methods. Importing this loads no NumPy.
"""

from .lookup import is_ours, made, name_of, reading_for, resolve, wants_text, with_params
from .models import new_model

__all__ = [
    "is_ours",
    "made",
    "name_of",
    "new_model",
    "reading_for",
    "resolve",
    "wants_text",
    "with_params",
]
