"""Trips from a program, as the text of a trips file."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from boulevard._core import InputError
from boulevard._values import StrPath, text_of

if TYPE_CHECKING:
    import pandas

Trips: TypeAlias = "StrPath | pandas.DataFrame | Iterable[Mapping[str, object]]"

_OTHER_HEADINGS = {
    "tripid": "id",
    **dict.fromkeys(("departs", "departure", "departtime", "departuretime"), "depart"),
}


def _is_missing(value: object) -> bool:
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT"))


def _rows_of(trips: object) -> Iterator[dict[str, object]]:
    if hasattr(trips, "columns") and hasattr(trips, "to_dict"):
        trips = trips.to_dict("records")
    for row in trips if isinstance(trips, Iterable) and not isinstance(trips, Mapping) else [trips]:
        if not isinstance(row, Mapping):
            raise InputError("trips are a file, a DataFrame, or dicts with the columns of a trips file")
        cells = {}
        for heading, value in row.items():
            folded = re.sub(r"[\W_]", "", str(heading)).lower()
            plain = _OTHER_HEADINGS.get(folded, folded)
            if not _is_missing(value):
                cells[plain if plain in ("id", "depart", "mode") else str(heading)] = value
        yield cells


def table_of(trips: Trips, now_s: float, added_before: int) -> tuple[bytes, str] | None:
    """Give the bytes of a trips file and its name; nothing for a table with no rows."""
    if isinstance(trips, str | os.PathLike):
        try:
            return Path(trips).expanduser().read_bytes(), os.fsencode(trips).decode(errors="replace")
        except OSError as error:
            raise InputError(f"{trips}: {error.strerror}") from None
    rows = [
        {"id": f"added-{number}", "depart": now_s, "mode": "car", **row}
        for number, row in enumerate(_rows_of(trips), added_before + 1)
    ]
    if not rows:
        return None
    text = io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(key for row in rows for key in row), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({key: text_of(key, value) for key, value in row.items()} for row in rows)
    return text.getvalue().encode(errors="replace"), "trips"
