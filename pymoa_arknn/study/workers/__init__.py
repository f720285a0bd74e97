"""Runs cells: each in a child process, on this machine's cores or on a Dask cluster."""

from .cluster import run_on_cluster
from .pool import run_locally

__all__ = ["run_locally", "run_on_cluster"]
