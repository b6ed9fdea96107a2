"""Waits for work that another cell or another run is doing, and reports the wait."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

from factory.engine.bases import StatusCallback
from factory.engine.client import Cancelled, Engine
from factory.state import file_locks


@contextmanager
def thread_lock(
    lock: threading.Lock, what: str, on_status: StatusCallback, meanwhile: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Holds `lock`. If another thread has it, this calls `meanwhile`, and reports "waiting for `what`"."""
    if not lock.acquire(blocking=False):
        meanwhile()
        if lock.locked():
            on_status(f"waiting for {what}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def process_lock(
    name: str, what: str, engine: Engine, on_status: StatusCallback
) -> AbstractContextManager[None]:
    """Returns a lock against this user's other runs. Waiting for it can be cancelled."""
    report_once = cache(on_status)

    def while_waiting() -> None:
        if engine.cancelled.is_set():
            raise Cancelled
        report_once(f"waiting for another run, which builds {what}")

    return file_locks.exclusively(name, while_waiting)
