"""`run`'s flags as keywords."""

import datetime
import difflib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

from boulevard import _core
from boulevard._values import Duration, Settings, StrPath, TimeOfDay, settings_of


class Flags(TypedDict, total=False):
    trips: StrPath | None
    population: int | Literal["auto"] | None
    zones: StrPath | None
    matrix: StrPath | None
    residents: StrPath | None
    wander: tuple[int, int] | str | None
    gtfs: StrPath | None
    date: datetime.date | str | None
    start: TimeOfDay | None
    duration: Duration | None
    warmup: Duration | None
    seed: int | None
    threads: int | None
    device: Literal["cpu", "cuda"] | None
    driving_side: Literal["left", "right"] | None
    bbox: tuple[float, float, float, float] | str | None
    counts: StrPath | None
    out: StrPath | None
    trajectories: Duration | None


_UNDER_DEMAND = {"trips", "population", "zones", "matrix", "residents", "wander"}


def key_of(word: str) -> str:
    """The key of a scenario that a flag stands for."""
    if word in ("for", "for_"):
        return "duration"
    return f"demand.{word}" if word in _UNDER_DEMAND else word


def check_flags(flags: Iterable[str]) -> None:
    known = list(Flags.__annotations__)
    for flag in flags:
        if flag not in known and flag not in ("for", "for_"):
            near = difflib.get_close_matches(flag, known, 1)
            advice = f'did you mean "{near[0]}"?' if near else f"those are {', '.join(known)}"
            raise _core.InputError(f'"{flag}" is not a flag of run; {advice}')


def arguments_of(
    source: StrPath | None, options: Mapping[str, object], edits: object
) -> tuple[bytes, Settings, list[Settings]]:
    """Give what `_core.load` and `_core.pack` take. `options` may mix flags and a scenario's keys."""
    listed = (
        [edits] if isinstance(edits, Mapping) else list(edits) if isinstance(edits, Iterable) else [edits]
    )
    tables = [edit for edit in listed if isinstance(edit, Mapping)]
    if len(tables) < len(listed):
        raise _core.InputError('edits are dicts, such as [{"kind": "close", "street": "High Street"}]')
    settings = [(key_of(word), value, word) for word, value, _ in settings_of(options)]
    return os.fsencode(source or ""), settings, [settings_of(table) for table in tables]


@dataclass(frozen=True)
class Packed:
    """A scenario that runs in any folder that holds its files under these names."""

    toml: str
    files: dict[str, Path]


def pack(source: StrPath | None, options: Mapping[str, object]) -> Packed:
    """Check a scenario without reading its map. `options` may hold "edits" too."""
    plain = {key: value for key, value in options.items() if key != "edits"}
    toml, files = _core.pack(*arguments_of(source, plain, options.get("edits") or ()))
    return Packed(toml, {str(name): path for name, path in files})
