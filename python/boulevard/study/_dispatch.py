"""Runs jobs on a Dask cluster.

No input file is Dask's to keep, since scattered data dies with its worker. A worker that lacks a job's files
says so, the client sends them, and the job goes out again. That also serves a worker that joins late.
"""

# Dask's client is only partly annotated.
# mypy: allow-untyped-calls

import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed

from ._errors import ClusterError
from ._inputs import Sources
from ._records import Failure, Job, Lacking, Result
from ._remote import answer, make_entry, request

# A dead worker is sent no more jobs, so only a live one that cannot be reached gets this far.
_MOST_FAILED_TRANSFERS = 3


class Dispatcher:
    def __init__(
        self, client: Client, sources: Sources, done: Callable[[Job, Result | Failure], None]
    ) -> None:
        self._client = client
        self._sources = sources
        self._done = done
        self._sweep = uuid.uuid4().hex
        self._entry = make_entry()
        self._pending: dict[Future[Any], Job] = {}
        self._replies = as_completed(loop=client.loop, with_results=True, raise_errors=False)
        self._failed_transfers: Counter[str] = Counter()

    def run(self, jobs: list[Job]) -> None:
        try:
            self._check_workers()
            self._submit(jobs)
            for batch in self._replies.batches():
                self._take(batch)
        except BaseException:
            self._abandon()
            raise

    def _check_workers(self) -> None:
        for reply in self._client.run(self._entry, request("lacking", []), on_error="ignore").values():
            answer(reply)

    def _submit(self, jobs: list[Job]) -> None:
        requests = [request("run", self._sweep, job) for job in jobs]
        futures = self._client.map(self._entry, requests, pure=False)
        self._pending.update(zip(futures, jobs, strict=True))
        self._replies.update(futures)

    def _take(self, batch: Iterable[tuple[Future[Any], Any]]) -> None:
        returned: defaultdict[str, list[Job]] = defaultdict(list)
        for future, reply in batch:
            outcome = _outcome(future, reply)
            if isinstance(outcome, Lacking):
                returned[outcome.worker].append(self._pending[future])
            else:
                self._done(self._pending[future], outcome)
            del self._pending[future]
            future.release()
        for worker, jobs in returned.items():
            self._supply(worker, {digest for job in jobs for digest in job.digests})
        if returned:
            self._submit([job for jobs in returned.values() for job in jobs])

    def _supply(self, worker: str, digests: set[str]) -> None:
        try:
            if worker not in self._client.nthreads():
                return
            for digest in self._call(worker, "lacking", list(digests)):
                for piece in self._sources.pieces(digest):
                    self._call(worker, "receive", piece)
        except OSError as error:
            self._failed_transfers[worker] += 1
            if self._failed_transfers[worker] >= _MOST_FAILED_TRANSFERS:
                raise ClusterError(f"cannot send the input files to worker {worker}: {error}") from error

    def _call(self, worker: str, function: str, argument: object) -> Any:  # noqa: ANN401
        return answer(self._client.run(self._entry, request(function, argument), workers=[worker])[worker])

    def _abandon(self) -> None:
        """Keeps the runs that have finished meanwhile, and frees the workers from the rest."""
        for future, job in self._pending.items():
            with suppress(Exception):
                if future.status == "finished" and isinstance(last := answer(future.result()), Result):
                    self._done(job, last)
        if self._client.status == "running":
            with suppress(OSError):
                self._client.cancel(list(self._pending))
                self._client.run(self._entry, request("stop", self._sweep), on_error="ignore")


def _outcome(future: Future[Any], reply: Any) -> Result | Failure | Lacking:  # noqa: ANN401
    if isinstance(reply, bytes | str):
        outcome: Result | Failure | Lacking = answer(reply)
        return outcome
    if future.status != "error":
        raise ClusterError("the scheduler was lost, or it cancelled the sweep")
    _, error, _ = reply
    if isinstance(error, KilledWorker):
        return Failure("every worker that took this run died, perhaps for lack of memory")
    return Failure(f"{type(error).__name__}: {error}")
