"""Calls into `_worker` in a way that needs no Boulevard on the scheduler, and checks that of the worker."""

import pickle
from collections.abc import Callable
from typing import Any

import boulevard

from ._errors import ClusterError


def request(function: str, *arguments: object) -> bytes:
    return pickle.dumps((function, arguments))


def make_entry() -> Callable[..., bytes | str]:
    """A function that serves a request on a worker, or else says what is wrong with that worker.

    It is nested so that it travels as code rather than by name, and so it must use no global.
    """
    version = boulevard.__version__

    def boulevard_run(request: bytes, dask_worker: Any = None) -> bytes | str:  # noqa: ANN401
        import importlib
        import pickle

        worker = dask_worker or importlib.import_module("distributed").get_worker()
        remedy = f"install Boulevard {version} on every worker, and restart them"
        try:
            found = getattr(importlib.import_module("boulevard"), "__version__", "of no known version")
            if found != version:
                return f"worker {worker.address} has Boulevard {found}; {remedy}"
            served = importlib.import_module("boulevard.study._worker")
        except ImportError as error:
            return f"worker {worker.address} cannot import Boulevard ({error}); {remedy}"
        function, arguments = pickle.loads(request)
        try:
            return pickle.dumps(getattr(served, function)(worker, *arguments))
        except OSError as error:
            return f"worker {worker.address} cannot use its folder {worker.local_directory}: {error}"

    return boulevard_run


def answer(reply: bytes | str) -> Any:  # noqa: ANN401
    if isinstance(reply, str):
        raise ClusterError(reply)
    return pickle.loads(reply)
