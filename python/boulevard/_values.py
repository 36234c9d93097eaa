"""Python's values as the text that a flag or a scenario would give, so that both are read alike."""

import datetime
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from boulevard import _core

StrPath: TypeAlias = str | os.PathLike[str]
LonLat: TypeAlias = Iterable[float]
Duration: TypeAlias = float | str | datetime.timedelta
TimeOfDay: TypeAlias = float | str | datetime.time | datetime.timedelta
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Texts: TypeAlias = NDArray[np.str_]
Settings: TypeAlias = list[tuple[str, bytes, str]]

_TIMES_OF_DAY = {"start", "end", "depart"}


def text_of(key: str, value: object) -> str:
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return _text_of_number(key, value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Iterable) and not isinstance(value, Mapping) and not hasattr(value, "columns"):
        return ";".join(text_of(key, item) for item in value)
    advice = "; add a table with Simulation.add_trips" if hasattr(value, "columns") else ""
    raise _core.InputError(f"{key} cannot be a {type(value).__name__}{advice}")


def _text_of_number(key: str, number: numbers.Real) -> str:
    if key in _TIMES_OF_DAY:
        # A typed 830 might be a clock time, but a program's number is seconds.
        try:
            return _core.clock(float(number))
        except _core.InputError as error:
            raise _core.InputError(f"{key} {error}") from None
    if isinstance(number, numbers.Integral):
        return str(int(number))
    return np.format_float_positional(float(number), trim="-")


def settings_of(keywords: Mapping[str, object]) -> Settings:
    """Leave out those that are None. A word that Python reserves may end in an underscore, as `from_`."""
    plain = {str(key).removesuffix("_"): value for key, value in keywords.items() if value is not None}
    return [(key, os.fsencode(text_of(key, value)), key) for key, value in plain.items()]
