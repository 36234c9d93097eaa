"""Runs jobs one after another in the caller's thread, with no Dask."""

import tempfile
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from ._inputs import Cache, Sources
from ._records import Failure, Job, Result
from ._run import run_job


def run_serially(
    jobs: Iterable[Job], sources: Sources, done: Callable[[Job, Result | Failure], None]
) -> None:
    # Runs read copies, as on a worker, so an input that is edited meanwhile cannot get under its old key.
    with tempfile.TemporaryDirectory(prefix="boulevard-") as folder:
        cache = Cache(Path(folder))
        for job in jobs:
            for digest in cache.lacking(job.digests):
                for piece in sources.pieces(digest):
                    cache.receive(piece)
            done(job, run_job(job, cache, threading.Event()))
