"""Reads the three axes of a sweep from the forms in which a user may give them."""

import itertools
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from boulevard import InputError

from ._cells import Cell, plain, to_cell
from ._records import FIXED_COLUMNS

Input: TypeAlias = str | os.PathLike[str] | None
Scenarios: TypeAlias = Input | Iterable[Input] | Mapping[str, Input]
Parameters: TypeAlias = Mapping[str, Iterable[object]] | Iterable[Mapping[str, object]] | None
Seeds: TypeAlias = int | Iterable[int]

T = TypeVar("T")

HARDWARE = ("threads", "device")
_NOT_PARAMETERS = {
    **dict.fromkeys(FIXED_COLUMNS, "the table has a column of that name"),
    **dict.fromkeys(HARDWARE, "no result depends on it"),
    "seed": "give seeds=[...] instead",
    "settings": 'name the key itself, such as "demand.scale"',
}


@dataclass(frozen=True)
class Point:
    """One value of each parameter: as the run takes it, and as the table shows it."""

    options: dict[str, object]
    labels: dict[str, Cell]


def name_scenarios(scenarios: Scenarios) -> dict[str, Input]:
    if isinstance(scenarios, Mapping):
        named = [(str(name), source) for name, source in _listed("scenarios", scenarios.items())]
    else:
        if scenarios is None or isinstance(scenarios, str | os.PathLike):
            scenarios = [scenarios]
        sources = _listed("scenarios", scenarios)
        named = [("town" if source is None else str(_label(source)), source) for source in sources]
    _refuse_repeats("scenarios", [name for name, _ in named])
    return dict(named)


def list_points(parameters: Parameters) -> list[Point]:
    """Every combination of a mapping's values, the last varying fastest; or the points of a list."""
    if parameters is None:
        return [Point({}, {})]
    if isinstance(parameters, Mapping):
        axes = [_axis(name, values) for name, values in parameters.items()]
        return [_joined(choices) for choices in itertools.product(*axes)]
    points = []
    for point in _listed("parameters", parameters):
        if not isinstance(point, Mapping):
            raise InputError('parameters: give {"name": [values]}, or a list of {"name": value}')
        points.append(_joined(_point(name, value, _label(value)) for name, value in point.items()))
    _refuse_repeats("parameters", [tuple(sorted(point.labels.items())) for point in points])
    return points


def check_seeds(seeds: Seeds) -> int | list[int]:
    """A count of seeds, or the seeds themselves."""
    if isinstance(seeds, Iterable):
        listed = [_whole_number(seed, least=0) for seed in _listed("seeds", seeds)]
        _refuse_repeats("seeds", listed)
        return listed
    return _whole_number(seeds, least=1)


def _whole_number(value: object, least: int) -> int:
    value = plain(value)
    if type(value) is not int or value < least:
        raise InputError(f"seeds: {value!r} is not a whole number of {least} or more")
    return value


def _axis(name: str, values: Iterable[object]) -> list[Point]:
    if isinstance(values, Mapping):
        points = [_point(name, value, _label(label)) for label, value in _listed(name, values.items())]
    else:
        points = [_point(name, value, _label(value)) for value in _listed(name, values)]
    _refuse_repeats(name, [point.labels[name] for point in points])
    return points


def _point(name: object, value: object, label: Cell) -> Point:
    if not isinstance(name, str):
        raise InputError(f"parameters: the name {name!r} is not text")
    if name in _NOT_PARAMETERS:
        raise InputError(f"{name!r} cannot be a parameter: {_NOT_PARAMETERS[name]}")
    return Point({name: _deeply_plain(value)}, {name: label})


def _joined(parts: Iterable[Point]) -> Point:
    whole = Point({}, {})
    for part in parts:
        whole.options.update(part.options)
        whole.labels.update(part.labels)
    return whole


def _deeply_plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_deeply_plain(item) for item in value]
    return plain(value)


def _label(value: object) -> Cell:
    try:
        return to_cell(value)
    except TypeError:
        pass
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=_label)
    return str(value)


def _listed(what: str, values: Iterable[T]) -> list[T]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{what}: give a list of values, such as [{values!r}]")
    # The order of a set changes from one process to the next, and that of the table must not.
    listed = sorted(values, key=repr) if isinstance(values, set | frozenset) else list(values)
    if not listed:
        raise InputError(f"{what}: the list is empty, so there is nothing to run")
    return listed


def _refuse_repeats(what: str, values: Iterable[object]) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise InputError(f"{what}: {value!r} is given twice")
        seen.add(value)
