"""One run, the same in the caller's thread as on a worker."""

import os
import tempfile
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from boulevard import InputError, Simulation

from ._callbacks import Control, Measure, unpack_callbacks
from ._cells import Cell, flatten, to_cell
from ._inputs import Cache
from ._records import FIXED_COLUMNS, Failure, Job, Result
from ._warnings import collect_warnings


class _Stopped(BaseException):
    """Not an Exception, so that it passes through the user's handlers as Ctrl-C does."""


class _StoppableSimulation(Simulation):
    """Ctrl-C reaches only the main thread, so a run in any other has to look out for it."""

    stop: threading.Event

    def _take_stride(self, step: Callable[[int], None], amount: int) -> None:
        if self.stop.is_set():
            raise _Stopped
        super()._take_stride(step, amount)


def run_job(job: Job, cache: Cache, stop: threading.Event) -> Result | Failure:
    """The cache must hold the job's files."""
    with tempfile.TemporaryDirectory(prefix="run-", dir=cache.folder) as folder, collect_warnings() as warned:

        def tidy(message: str) -> str:
            return message.replace(folder + os.sep, "")

        try:
            cache.lay_out(job.files, Path(folder))
            scenario = Path(folder, "scenario.toml")
            scenario.write_text(job.toml, encoding="utf-8")
            control, measure = unpack_callbacks(cache.read(job.callbacks))
            sim = _StoppableSimulation(scenario, detail=job.detail, **job.hardware)
            sim.stop = stop
            figures = _simulate(sim, job, control, measure)
            return Result(sim.summary(), figures, [tidy(message) for message in warned])
        except _Stopped:
            return Failure("the sweep was stopped")
        except InputError as error:
            return Failure(tidy(str(error)))
        except (Exception, SystemExit) as error:
            return Failure(tidy(f"{type(error).__name__}: {error}"), traceback.format_exc())


def _simulate(sim: Simulation, job: Job, control: Control | None, measure: Measure | None) -> dict[str, Cell]:
    figures: dict[str, Cell] = {}
    if control is not None and (given := control(sim)) is not None:
        figures |= _figures("control", given, job)
    sim.run()
    if measure is not None:
        figures |= _figures("measure", measure(sim), job)
    return figures


def _figures(callback: str, given: object, job: Job) -> dict[str, Cell]:
    if not isinstance(given, Mapping):
        raise InputError(f"{callback} must return a dict of figures, not a {type(given).__name__}")
    figures = {}
    for name, value in flatten(given).items():
        if name in FIXED_COLUMNS or name in job.parameters:
            raise InputError(
                f"{callback} returned {name!r}, which the table already has; give it another name"
            )
        try:
            figures[name] = to_cell(value)
        except TypeError as error:
            raise InputError(f"{callback} returned {name!r}: {error}") from None
    return figures
