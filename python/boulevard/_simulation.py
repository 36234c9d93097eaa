"""A running city."""

import datetime
import json
import operator
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from boulevard import _core
from boulevard._agents import Agents
from boulevard._readings import Readings
from boulevard._results import Results
from boulevard._roads import Roads
from boulevard._scenario import Flags, arguments_of, check_flags
from boulevard._signals import Lights, Signal, read_lights, read_signals
from boulevard._trips import Trips, table_of
from boulevard._values import Floats, Integers, LonLat, StrPath, TimeOfDay, settings_of, text_of
from boulevard._warnings import pass_on_warnings

_FRAMES_PER_TICK = 6
_LONGEST_STRIDE_S = 0.1  # How long Ctrl-C, or another thread, waits for the engine.
_MOST_TICKS_IN_STRIDE = 1024
_IDS = range(2**32 - 1)


class Simulation:
    """A city and everybody in it.

    `input` is a map, a scenario or "town:KM"; with none, the built-in town. The flags of `boulevard run` are
    keywords, with `duration` for `--for`. `settings` holds any other key of a scenario, such as
    `{"demand.scale": 1.2}`, and `edits` dicts with the keys of its [[edit]]. With `detail`, emissions,
    waits at crossings and near misses are measured too.

    Whatever is wrong with what is given raises `InputError`, and changes nothing.
    """

    def __init__(
        self,
        input: StrPath | None = None,
        *,
        edits: Iterable[Mapping[str, object]] = (),
        settings: Mapping[str, object] | None = None,
        detail: bool = False,
        **flags: Unpack[Flags],
    ) -> None:
        check_flags(flags)
        given = {flag: value for flag, value in flags.items() if value is not None}
        self._adopt(_core.load(*arguments_of(input, {**(settings or {}), **given}, edits), bool(detail)), 0)
        pass_on_warnings(self._handle)

    def _adopt(self, handle: _core.Handle, trips_added: int) -> None:
        self._handle = handle
        self._readings = Readings(handle)
        self._trips_added = trips_added
        self._stride = 1

    def __repr__(self) -> str:
        return f"<Simulation at {_core.clock(self.time_s)}>"

    def clone(self) -> Self:
        """Give another simulation with the same future. It shares the map, and has no `out`."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._adopt(self._handle.clone(), self._trips_added)
        return twin

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.clone()

    # Time

    def run(self, seconds: float | datetime.timedelta | None = None) -> None:
        """Run for that long, even past the scenario's end; with no time given, until it has `finished`.

        After Ctrl-C the simulation is whole, and can be read or run on.
        """
        if seconds is None:
            self._take_stride(self._handle.step_towards_end, self._stride)
            while not self.finished:
                self._take_stride(self._handle.step_towards_end, self._stride)
            return
        if isinstance(seconds, datetime.timedelta):
            seconds = seconds.total_seconds()
        if isinstance(seconds, str):
            raise _core.InputError(f'run takes a number of seconds, and not the text "{seconds}"')
        self._run_frames(self._handle.take_frames(float(seconds)))

    def _run_frames(self, frames: int) -> None:
        while frames > 0:
            some = min(frames, self._stride * _FRAMES_PER_TICK)
            self._take_stride(self._handle.step, some)
            frames -= some

    def _take_stride(self, step: Callable[[int], None], amount: int) -> None:
        began = time.monotonic()
        with self._readings.alone():
            try:
                step(amount)
            finally:
                self._readings.forget()
        if time.monotonic() - began > _LONGEST_STRIDE_S / 2:
            self._stride = max(self._stride // 2, 1)
        elif amount >= self._stride:
            self._stride = min(self._stride * 2, _MOST_TICKS_IN_STRIDE)

    def step(self) -> None:
        """Run one tick, 0.1 s."""
        self._run_frames(_FRAMES_PER_TICK)

    def frame(self) -> None:
        """Run 1/60 s. Cars that are driven or hit move on every frame, and the rest on every sixth."""
        self._run_frames(1)

    @property
    def time_s(self) -> float:
        """Seconds since the first midnight."""
        return self._handle.time_s()

    @property
    def finished(self) -> bool:
        """Whether the scenario's time is up or, if it has no duration, its trips have all ended."""
        return self._handle.finished()

    # State

    @property
    def vehicles(self) -> Agents:
        return Agents(self._readings, people=False)

    @property
    def people(self) -> Agents:
        return Agents(self._readings, people=True)

    @property
    def roads(self) -> Roads:
        return Roads(self._readings)

    @property
    def signals(self) -> tuple[Signal, ...]:
        return self._readings.of_map("signals", lambda: read_signals(self._handle))

    @property
    def lights(self) -> Lights:
        return read_lights(self._handle)

    @property
    def lane_km(self) -> float:
        """The length of all the lanes that are open to cars."""
        return float(self.roads.lengths @ self.roads.lanes) / 1000

    @property
    def projection(self) -> str:
        """That of all positions, in PROJ's notation."""
        return self._handle.projection()

    def to_lon_lat(self, positions: ArrayLike) -> Floats:
        return self._readings.convert(positions, to_degrees=True)

    def to_positions(self, lon_lat: ArrayLike) -> Floats:
        return self._readings.convert(lon_lat, to_degrees=False)

    def signal_at(self, at: LonLat) -> Signal:
        """Give the signal of the junction that is nearest to a place."""
        index = self._handle.signal_at(text_of("at", at))
        pass_on_warnings(self._handle)
        return self.signals[index]

    def route(
        self, origin: LonLat, destination: LonLat, mode: Literal["car", "walk", "transit"] = "car"
    ) -> dict[str, Any]:
        """Give what `route --json` does, on the map as it is now: by empty streets, or by the timetable."""
        answer = self._handle.route(mode, text_of("origin", origin), text_of("destination", destination))
        pass_on_warnings(self._handle)
        return dict(json.loads(answer))

    # Changes

    def add_trip(
        self,
        origin: LonLat,
        destination: LonLat,
        mode: Literal["car", "walk", "transit"] = "car",
        *,
        depart: TimeOfDay | None = None,
        vehicle: Literal["car", "van", "lorry"] | None = None,
        id: str | None = None,
    ) -> int:
        """Add a trip, by default from now, and give the id that its traveller will have in the arrays."""
        row: dict[str, object] = {"id": id, "depart": depart, "mode": mode, "vehicle": vehicle}
        for end, name, place in (("from", "origin", origin), ("to", "destination", destination)):
            lon_lat = re.split("[;,]", text_of(name, place))
            if len(lon_lat) != 2:
                raise _core.InputError(f"{name} {place!r} is not of the form (LON, LAT)")
            row[f"{end}_lon"], row[f"{end}_lat"] = lon_lat
        return int(self._add_trips([row])[0])

    def add_trips(self, trips: Trips) -> Integers:
        """Add a file, a DataFrame or dicts with the columns of a trips file, and give their travellers' ids.

        A row may leave out `id`, `depart` and `mode`, for "added-N", now and by car.
        """
        return self._add_trips(trips)

    def _add_trips(self, trips: Trips) -> Integers:
        table = table_of(trips, self.time_s, self._trips_added)
        ids = self._handle.add_trips(*table) if table else []
        self._trips_added += len(ids)
        pass_on_warnings(self._handle, depth=1)
        return np.array(ids, dtype=np.int64)

    def add_edit(self, kind: str, **keys: object) -> int:
        """Change the streets as an [[edit]] does, and give a number for `remove_edit`.

        `from` and `except` are written `from_` and `except_`.
        """
        number = self._handle.add_edit(settings_of({"kind": kind, **keys}))
        self._readings.forget()
        pass_on_warnings(self._handle)
        return number

    def remove_edit(self, edit: int) -> None:
        if operator.index(edit) not in _IDS:
            raise _core.InputError("there is no such edit")
        self._handle.remove_edit(operator.index(edit))
        self._readings.forget()

    def set_phase(self, signal: Signal | int, phase: int | None) -> None:
        """Have a signal change to a phase, through its amber, and stay in it. None lets it go again."""
        if isinstance(signal, Signal):
            index, present = signal.index, self.signals
            if index >= len(present) or present[index].at != signal.at:
                raise _core.InputError("an edit has changed the map; take the signal from signals again")
        else:
            index = operator.index(signal)
        self._handle.hold_signal(index, None if phase is None else operator.index(phase))

    def drive(
        self,
        vehicle: int,
        *,
        steer: float = 0,
        throttle: float = 0,
        brake: float = 0,
        handbrake: bool = False,
    ) -> bool:
        """Take a vehicle's wheel, and hold its controls until they are next given.

        `steer` runs from -1, full right, to 1, and the pedals from 0 to 1. Gives False, and does nothing, for
        a wreck or an id that no vehicle on the street has.
        """
        number = operator.index(vehicle)
        pedals = float(steer), float(throttle), float(brake), bool(handbrake)
        driven = number in _IDS and self._handle.drive(number, *pedals)
        self._readings.forget()
        return driven

    def hand_back(self, vehicle: int) -> None:
        """Have a vehicle drive itself to a lane and rejoin the traffic."""
        if operator.index(vehicle) in _IDS:
            self._handle.hand_back(operator.index(vehicle))

    # Results

    def summary(self) -> dict[str, Any]:
        """Give what `run --json` does, as the run stands."""
        return dict(json.loads(self._handle.summary()))

    def write(self, folder: StrPath | None = None) -> None:
        """Write the files of `run --out`, as the run stands; by default in its `out`."""
        if folder == "":
            raise _core.InputError("name the folder to write in")
        self._handle.write(None if folder is None else Path(folder).expanduser())
        pass_on_warnings(self._handle)

    def results(self) -> Results:
        """Give the same as tables, which later steps do not change."""
        with tempfile.TemporaryDirectory(prefix="boulevard-") as folder:
            self.write(folder)
            results = Results(folder)
            results._take_in_files()
        return results
