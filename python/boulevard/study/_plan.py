"""Checks every run of a sweep, and names each by all that decides its result."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import boulevard
from boulevard import InputError
from boulevard._scenario import Packed, key_of, pack

from ._callbacks import Callbacks
from ._grid import HARDWARE, Input, Point
from ._inputs import Sources
from ._records import Job, Row


@dataclass(frozen=True)
class Common:
    """What all the runs of a sweep share."""

    options: dict[str, object]  # Flags and scenario keys.
    edits: list[Mapping[str, object]]
    detail: bool
    callbacks: Callbacks


@dataclass
class Plan:
    rows: list[Row] = field(default_factory=list)
    jobs: dict[str, Job] = field(default_factory=dict)
    sources: Sources = field(default_factory=Sources)


def make_plan(
    scenarios: Mapping[str, Input], points: Iterable[Point], seeds: int | list[int], common: Common
) -> Plan:
    if isinstance(seeds, list) and "seed" in common.options:
        raise InputError("give either seed or a list of seeds, not both")
    plan = Plan()
    callbacks = plan.sources.add_bytes(common.callbacks.pickled)
    for name, source in scenarios.items():
        for point in points:
            try:
                for seed, packed in _seeded(source, _options(point, common), seeds):
                    job = _job(packed, plan.sources.add(packed.files), callbacks, point, common)
                    plan.jobs[job.key] = job
                    plan.rows.append(Row(job.key, name, point.labels, seed))
            except InputError as error:
                values = (f"{key}={label!r}" for key, label in point.labels.items())
                raise InputError(f"{', '.join([repr(name), *values])}: {error}") from None
    return plan


def _options(point: Point, common: Common) -> dict[str, object]:
    swept: dict[str, str] = {}
    for name in point.options:
        if key_of(name) in map(key_of, common.options):
            raise InputError(f"{name!r} is both a parameter and fixed")
        if swept.setdefault(key_of(name), name) != name:
            raise InputError(f"{name!r} and {swept[key_of(name)]!r} are the same setting")
    for name in "out", "trajectories":
        if name in point.options or name in common.options:
            raise InputError(f"a sweep writes no files, so it takes no {name!r}; return figures from measure")
    options = common.options | {name: value for name, value in point.options.items() if value is not None}
    edits = options.get("edits", [])
    if not isinstance(edits, list):
        raise InputError("each value of 'edits' is a list of edits")
    return options | {"edits": [*common.edits, *edits]}


def _seeded(
    source: Input, options: dict[str, object], seeds: int | list[int]
) -> Iterator[tuple[int, Packed]]:
    """A count of seeds goes up from the scenario's own, as in `boulevard compare`."""
    if isinstance(seeds, int):
        first = int(tomllib.loads(pack(source, options).toml).get("seed", 1))
        seeds = list(range(first, first + seeds))
    for seed in seeds:
        yield seed, pack(source, options | {"seed": seed})


def _job(packed: Packed, files: dict[str, str], callbacks: str, point: Point, common: Common) -> Job:
    deciding = [boulevard.__version__, packed.toml, files, common.detail, common.callbacks.fingerprint]
    return Job(
        key=hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest(),
        toml=packed.toml,
        files=files,
        detail=common.detail,
        callbacks=callbacks,
        parameters=tuple(point.labels),
        hardware={"threads": 1} | {name: common.options[name] for name in HARDWARE if name in common.options},
    )
