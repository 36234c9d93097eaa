"""Reads the engine's columns once for each state that it is in."""

import importlib.util
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from boulevard._core import Handle, InputError
from boulevard._values import Floats

T = TypeVar("T")


class Readings:
    def __init__(self, handle: Handle) -> None:
        self.handle = handle
        self._of_moment: dict[str, dict[str, Any]] = {}
        self._of_map: dict[tuple[str, int], object] = {}
        self._lock, self._turnstile = threading.Lock(), threading.Lock()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keeps other threads' steps out. A waiter holds the turnstile, so a long run cannot starve it."""
        with ExitStack() as held:
            with self._turnstile:
                held.enter_context(self._lock)
            yield

    def forget(self) -> None:
        """Call this whenever the run may have changed."""
        self._of_moment = {}

    def of_moment(self, name: str, read: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        kept = self._of_moment
        if name not in kept:
            kept[name] = read()
        return kept[name]

    def of_map(self, name: str, read: Callable[[], T]) -> T:
        changes = self.handle.map_changes()
        if (name, changes) not in self._of_map:
            self._of_map = {key: value for key, value in self._of_map.items() if key[1] == changes}
            self._of_map[name, changes] = read()
        return cast(T, self._of_map[name, changes])

    def convert(self, pairs: ArrayLike, *, to_degrees: bool) -> Floats:
        given = np.asarray(pairs, dtype=np.float64)
        if given.shape[-1:] != (2,):
            raise InputError(f"places come in pairs, and these have the shape {given.shape}")
        flat: Floats = self.handle.convert(np.ascontiguousarray(given.reshape(-1, 2)), to_degrees)["pairs"]
        return flat.reshape(given.shape)


def require_geopandas() -> None:
    if importlib.util.find_spec("geopandas") is None:
        raise ModuleNotFoundError("this needs GeoPandas; run: pip install geopandas", name="geopandas")
