"""Gets a Dask client: the user's own, one for an address, or one with a cluster in this process."""

# Dask's client is only partly annotated.
# mypy: allow-untyped-calls

import logging
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from dask.system import CPU_COUNT
from distributed import Client, Scheduler, SpecCluster, Worker
from distributed.comm import inproc

from boulevard import InputError

from ._errors import ClusterError


@contextmanager
def connect(scheduler: Client | str | None, workers: int) -> Iterator[Client]:
    """Closes what it opened, and never becomes Dask's default client."""
    if isinstance(scheduler, Client):
        if scheduler.status != "running" or scheduler.asynchronous:
            raise ClusterError("scheduler: the Client must be open, and not asynchronous")
        yield scheduler
    elif scheduler is None:
        with _local_cluster(workers) as cluster, Client(cluster, set_as_default=False) as client:
            yield client
    else:
        with _client_at(scheduler) as client:
            yield client


def has_workers(client: Client) -> bool:
    return bool(client.nthreads())


def runs_at_once(threads_per_run: object) -> int:
    """As many as fill this machine's cores."""
    threads = int(str(threads_per_run)) or CPU_COUNT
    return max(1, int(CPU_COUNT // threads))


def _client_at(address: str) -> Client:
    try:
        return Client(address, set_as_default=False)
    except ValueError as error:
        raise InputError(f"scheduler: {address!r} is not an address: {error}") from None
    except OSError as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from None


@contextmanager
def _local_cluster(workers: int) -> Iterator[SpecCluster]:
    """Threads, since stepping releases the GIL.

    They need no `__main__` guard and work in a notebook, and no port takes tasks from the machine's other
    users. Dask always serves its health checks, so those are kept to loopback.
    """
    # Dask would look for a route to the internet just to name these in-memory channels.
    inproc.global_manager._ip = inproc.global_manager._ip or "127.0.0.1"
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="boulevard-"))
        # Unlike Dask's own, this pool is waited for, so no run outlives an interrupted sweep.
        pool = stack.enter_context(ThreadPoolExecutor(workers, thread_name_prefix="boulevard"))
        private = {"protocol": "inproc://", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
        # A lone worker that paused for memory would never go on, so it has no limit.
        worker = {"nthreads": workers, "executor": pool, "memory_limit": 0, "local_directory": folder}
        # A LocalCluster cannot bind its worker's health checks without giving it a dashboard.
        yield stack.enter_context(
            SpecCluster(
                scheduler={"cls": Scheduler, "options": private},
                workers={"local": {"cls": Worker, "options": private | worker}},
                silence_logs=logging.ERROR,
            )
        )
