"""Counters and queues."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from boulevard._readings import Readings
from boulevard._values import Floats, Integers, LonLat, Texts, settings_of
from boulevard._warnings import pass_on_warnings

if TYPE_CHECKING:
    import pandas


class Place(TypedDict, total=False):
    at: LonLat
    from_: LonLat
    to: LonLat
    street: str
    way: int
    direction: str | float


@dataclass(frozen=True)
class Count:
    """The traffic at a place."""

    passed: int
    """Since the start. Along a stretch of several segments, on the one that the most have passed."""
    vehicles: int
    queued: int
    mean_speed_m_s: float
    """NaN with no vehicle."""


class Roads:
    """The traffic on every road, which is one direction of a segment.

    Each attribute reads the simulation as it is now, into a new array. A road's index lasts until an edit
    changes the map.
    """

    def __init__(self, readings: Readings) -> None:
        self._readings = readings

    def __len__(self) -> int:
        return len(self._layout()["lengths"])

    def __repr__(self) -> str:
        return f"<{len(self)} roads>"

    def _layout(self) -> dict[str, Any]:
        return self._readings.of_map("roads", self._readings.handle.roads)

    def _traffic(self) -> dict[str, Any]:
        return self._readings.of_moment("traffic", self._readings.handle.traffic)

    @property
    def passed(self) -> Integers:
        """The vehicles that have crossed its stop line since the start, warm-up included."""
        return np.array(self._traffic()["passed"])

    @property
    def vehicles(self) -> Integers:
        """Those that are on it, or turning into it."""
        return np.array(self._traffic()["vehicles"])

    @property
    def queued(self) -> Integers:
        """Those of them that stand still."""
        return np.array(self._traffic()["queued"])

    @property
    def speeds(self) -> Floats:
        """Their mean, in metres a second; NaN on an empty road."""
        with np.errstate(invalid="ignore"):
            return np.asarray(self._traffic()["summed_m_s"] / self._traffic()["vehicles"])

    @property
    def lengths(self) -> Floats:
        """In metres, between the junctions' edges."""
        return np.array(self._layout()["lengths"])

    @property
    def lanes(self) -> Integers:
        """Those that are open to ordinary cars."""
        return np.asarray(np.rint(self._layout()["lane_m"] / self.lengths), dtype=np.int64)

    @property
    def segments(self) -> Texts:
        """The id that the result files give its segment."""
        return np.array(self._layout()["segments"], dtype=np.str_)

    def find(self, **place: Unpack[Place]) -> Integers:
        """Give the indices of the roads at a place, which is named as in an edit."""
        roads = self._readings.handle.roads_at(settings_of(place))
        pass_on_warnings(self._readings.handle)
        return np.array(roads, dtype=np.int64)

    def count(self, **place: Unpack[Place]) -> Count:
        """Read a counter at a place. One that is read often is quicker by `find` and the arrays."""
        with self._readings.alone():
            roads, traffic, segments = self.find(**place), self._traffic(), self._layout()["segments"]
        passed: dict[str, int] = {}
        for road in roads:
            passed[segments[road]] = passed.get(segments[road], 0) + int(traffic["passed"][road])
        vehicles = int(traffic["vehicles"][roads].sum())
        speed = float(traffic["summed_m_s"][roads].sum()) / vehicles if vehicles else float("nan")
        return Count(max(passed.values()), vehicles, int(traffic["queued"][roads].sum()), speed)

    def to_pandas(self) -> "pandas.DataFrame":
        """Give a row for each road. `segment` and `direction` join it to segments.csv."""
        import pandas

        with self._readings.alone():
            return pandas.DataFrame(
                {
                    "segment": self.segments,
                    "direction": np.where(self._layout()["forward"], "forward", "backward"),
                    "name": self._layout()["names"],
                    "length_m": self.lengths,
                    "lanes": self.lanes,
                    "passed": self.passed,
                    "vehicles": self.vehicles,
                    "queued": self.queued,
                    "speed_m_s": self.speeds,
                }
            )
