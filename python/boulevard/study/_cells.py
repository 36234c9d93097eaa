"""The values that a table holds, and their form in JSON."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

# Tuples rather than lists, so that any column can be grouped by.
Cell: TypeAlias = "bool | int | float | str | tuple[Cell, ...] | None"


def plain(value: object) -> object:
    """The value in Python's own types, if it is in NumPy's or pandas'."""
    return value.tolist() if isinstance(value, np.generic | np.ndarray | pd.Series | pd.Index) else value


def to_cell(value: object) -> Cell:
    """Raises TypeError for a value that a store could not give back as it was."""
    value = plain(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, list | tuple):
        return tuple(map(to_cell, value))
    raise TypeError(f"a table holds numbers, text and lists of them, not a {type(value).__name__}")


def flatten(nested: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"a": {"b": 1}}` as `{"a.b": 1}`."""
    flat: dict[str, Any] = {}
    for name, value in nested.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def to_json(cell: Cell) -> object:
    """JSON has no NaN or infinity, so those become `{"float": "nan"}` and the like."""
    if isinstance(cell, tuple):
        return [to_json(item) for item in cell]
    if isinstance(cell, float) and not math.isfinite(cell):
        return {"float": repr(cell)}
    return cell


def from_json(value: object) -> Cell:
    if isinstance(value, list):
        return tuple(map(from_json, value))
    return float(value["float"]) if isinstance(value, dict) else to_cell(value)
