"""Digests of users' code, so that an edit to a learner reruns its cells and no others.

``classpath`` covers learners in Java. A learner in Python is its ``objects`` and their ``modules``.
"""
