"""What a Dask worker does for a sweep. `_remote` calls these by name, with the worker first."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from ._inputs import Cache, Piece
from ._records import Failure, Job, Lacking, Result
from ._run import run_job

if TYPE_CHECKING:
    from distributed import Worker

_stops: dict[str, threading.Event] = {}  # By sweep.


def run(worker: "Worker", sweep: str, job: Job) -> Result | Failure | Lacking:
    if lacking(worker, job.digests):
        return Lacking(worker.address)
    return run_job(job, _cache(worker), _stops.setdefault(sweep, threading.Event()))


def lacking(worker: "Worker", digests: list[str]) -> list[str]:
    return _cache(worker).lacking(digests)


def receive(worker: "Worker", piece: Piece) -> None:
    _cache(worker).receive(piece)


def stop(worker: "Worker", sweep: str) -> None:
    """Dask can only drop the tasks that have not begun."""
    _stops.setdefault(sweep, threading.Event()).set()


def _cache(worker: "Worker") -> Cache:
    """Dask clears this folder when the worker ends, or later if it was killed."""
    return Cache(Path(worker.local_directory).absolute() / "boulevard")
