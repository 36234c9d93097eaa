"""The user's `control` and `measure`, made ready to travel to a worker that has none of their files."""

import functools
import io
import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import cloudpickle  # type: ignore[import-untyped]

from boulevard import InputError, Simulation

from ._fingerprint import Fingerprint, is_own

Control: TypeAlias = Callable[[Simulation], Mapping[str, object] | None]
Measure: TypeAlias = Callable[[Simulation], Mapping[str, object]]


@dataclass(frozen=True)
class Callbacks:
    pickled: bytes
    fingerprint: str


def pack_callbacks(control: Control | None, measure: Measure | None) -> Callbacks:
    for name, callback in ("control", control), ("measure", measure):
        if callback is not None and not callable(callback):
            raise InputError(f"{name} must be a function of the simulation, not {callback!r}")
    try:
        fingerprint = Fingerprint((control, measure))
        return Callbacks(_pickle_by_value((control, measure), fingerprint.own_modules), fingerprint.digest)
    except (TypeError, ValueError, RecursionError, pickle.PicklingError) as error:
        raise InputError(f"control or measure uses something that cannot go to a worker: {error}") from error


def unpack_callbacks(pickled: bytes) -> tuple[Control | None, Measure | None]:
    """Each run gets its own copies, so that none sees what another left in them."""
    control, measure = pickle.loads(pickled)
    return control, measure


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> object:
        # A cached function would go by name, which a worker cannot look up.
        if isinstance(value, functools._lru_cache_wrapper) and is_own(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _pickle_by_value(value: object, module_names: set[str]) -> bytes:
    names = (module_names & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(pickled := io.BytesIO()).dump(value)
        return pickled.getvalue()
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
