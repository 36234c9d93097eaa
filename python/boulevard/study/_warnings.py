"""Collects input warnings thread by thread, which `warnings.catch_warnings` cannot do."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from boulevard import InputWarning

_lock = threading.Lock()
_collectors: dict[int, list[str]] = {}
_diversion = ExitStack()  # Open while any thread collects.


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Gives a list that receives this thread's input warnings, in place of their being shown."""
    messages: list[str] = []
    with _lock:
        if not _collectors:
            _divert()
        _collectors[threading.get_ident()] = messages
    try:
        yield messages
    finally:
        with _lock:
            del _collectors[threading.get_ident()]
            if not _collectors:
                _diversion.close()


def _divert() -> None:
    show = warnings.showwarning

    def route(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:  # noqa: ANN401
        messages = _collectors.get(threading.get_ident())
        if messages is not None and issubclass(category, InputWarning):
            messages.append(str(message))
        else:
            show(message, category, *place, **more)

    _diversion.enter_context(warnings.catch_warnings())
    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = route
