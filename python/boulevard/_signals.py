"""Signals and their phases."""

from dataclasses import dataclass

import numpy as np

from boulevard._core import Handle
from boulevard._values import Integers, Texts

_STAGES = np.array(["green", "amber", "all_red"])


@dataclass(frozen=True, eq=False)
class Phase:
    """The movements that are green together: from each of `from_roads` into its fellow in `to_roads`.

    Both index `Simulation.roads`, and are empty in a phase that is for people alone.
    """

    from_roads: Integers
    to_roads: Integers


@dataclass(frozen=True, eq=False)
class Signal:
    """A junction's controller. It holds for a simulation and its clones, until an edit changes the map."""

    index: int
    at: tuple[float, float]
    """The junction's longitude and latitude."""
    phases: tuple[Phase, ...]


@dataclass(frozen=True, eq=False)
class Lights:
    """What every signal shows, in the order of `Simulation.signals`."""

    phases: Integers
    """The phase that is green, or has just ended."""
    stages: Texts
    """One of green, amber and all_red."""


def read_signals(handle: Handle) -> tuple[Signal, ...]:
    columns = handle.signals()
    for name in ("from", "to"):
        columns[name].setflags(write=False)
    most_phases = int(columns["phases"].max(initial=0))
    keys = columns["signal"] * most_phases + columns["phase"]

    def phase(signal: int, number: int) -> Phase:
        key = signal * most_phases + number
        rows = slice(*np.searchsorted(keys, [key, key + 1]))
        return Phase(columns["from"][rows], columns["to"][rows])

    places = columns["places"].reshape(-1, 2).tolist()
    return tuple(
        Signal(index, (lon, lat), tuple(phase(index, number) for number in range(phases)))
        for index, ((lon, lat), phases) in enumerate(zip(places, columns["phases"], strict=True))
    )


def read_lights(handle: Handle) -> Lights:
    columns = handle.lights()
    return Lights(columns["phases"], _STAGES[columns["stages"]])
