"""Turns an OpenStreetMap file into a living city. docs/python.md has the manual."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

import _boulevard_command

try:
    from boulevard._core import InputError
except ImportError as _error:
    _program = _boulevard_command.program()
    if _program.exists() and (_missing := _boulevard_command.missing_libraries(_program)):
        raise ImportError(f"boulevard: {_missing}") from _error
    raise

from boulevard._agents import Agents
from boulevard._core import version as __version__
from boulevard._results import Results
from boulevard._roads import Count, Roads
from boulevard._signals import Lights, Phase, Signal
from boulevard._simulation import Simulation
from boulevard._warnings import InputWarning

if TYPE_CHECKING:
    from boulevard import study

__all__ = [
    "Agents",
    "Count",
    "InputError",
    "InputWarning",
    "Lights",
    "Phase",
    "Results",
    "Roads",
    "Signal",
    "Simulation",
    "__version__",
    "study",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        """Import `study` when it is first used, since pandas and Dask take a second to load."""
        if name == "study":
            return importlib.import_module("boulevard.study")
        raise AttributeError(f"module 'boulevard' has no attribute {name!r}")
