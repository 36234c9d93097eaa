"""Sweeps of scenarios, parameters and seeds, on one machine or on a Dask cluster."""

from ._errors import ClusterError, SweepError
from ._sweep import read, sweep

__all__ = ["ClusterError", "SweepError", "read", "sweep"]
