"""Makes the table, whose order and types do not depend on where or when the runs finished."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ._cells import Cell, flatten
from ._records import Result, Row

# Parts of a summary that are no figures, vary by machine, or have a column already.
_LEFT_OUT = {"format", "version", "seed", "inputs", "projection", "partial", "state_hash", "timing"}


def label_rows(rows: Sequence[Row]) -> pd.DataFrame:
    """The columns that say which run each row is."""
    return pd.DataFrame(
        {
            "scenario": pd.Series([row.scenario for row in rows], dtype="string"),
            **_columns([row.parameters for row in rows]),
            "seed": _column([row.seed for row in rows]) if rows else pd.Series(dtype="int64"),
        }
    )


def make_table(rows: Sequence[Row], results: Mapping[str, Result]) -> pd.DataFrame:
    """Leaves out the rows that have no result."""
    finished = [row.key in results for row in rows]
    labels = label_rows(rows).loc[finished].reset_index(drop=True)
    found = [results[row.key] for row in rows if row.key in results]
    figures = {
        "state_hash": pd.Series([result.summary["state_hash"] for result in found], dtype="string"),
        **_columns([_summary_figures(result.summary) for result in found]),
        # The user's come last and win, so a figure that a later summary gains breaks nobody's table.
        **_columns([result.figures for result in found]),
    }
    return labels.join(pd.DataFrame({name: column for name, column in figures.items() if name not in labels}))


def _summary_figures(summary: Mapping[str, Any]) -> dict[str, Cell]:
    """Every number is a float, since a summary writes a mean that happens to be whole as an integer."""
    flat = flatten({name: value for name, value in summary.items() if name not in _LEFT_OUT})
    return {
        name: float(value) if type(value) is int else value
        for name, value in flat.items()
        if not isinstance(value, list)
    }


def _columns(records: Sequence[Mapping[str, Cell]]) -> "dict[str, pd.Series[Any]]":
    names = dict.fromkeys(name for record in records for name in record)
    return {name: _column([record.get(name) for record in records]) for name in names}


def _column(cells: list[Cell]) -> "pd.Series[Any]":
    column: pd.Series[Any] = pd.Series(cells, dtype=_dtype(cells))
    return column


def _dtype(cells: Iterable[Cell]) -> str:
    kinds = {type(cell) for cell in cells}
    gaps = type(None) in kinds
    kinds.discard(type(None))
    if kinds == {str}:
        return "string"
    if kinds == {bool}:
        return "boolean" if gaps else "bool"
    if kinds == {int}:
        if all(-(2**63) <= cell < 2**63 for cell in cells if isinstance(cell, int)):
            return "Int64" if gaps else "int64"
        return "object"
    return "float64" if kinds <= {int, float} else "object"
