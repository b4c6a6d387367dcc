"""Parallel work, on any `concurrent.futures.Executor`."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any, TypeVar, cast

from citeshift_graph.errors import CiteshiftError, InputError, ServerError

T = TypeVar("T")
R = TypeVar("R")

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def local_executor(workers: int | None = None) -> Executor:
    """Worker processes that need no `__main__` guard, so they serve scripts and notebooks alike."""
    from loky import get_reusable_executor

    return get_reusable_executor(workers, timeout=120, env=_ONE_THREAD, initializer=_set_up_worker)


def _set_up_worker() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""
    import gc
    import signal
    import threading
    import time

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.3)
        os._exit(1)

    gc.set_threshold(100_000)  # Tasks build many small objects at once, which the default rescans in vain.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()


def cluster_executor(address: str) -> Executor:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--cluster needs Dask: install citeshift with the `cluster` extra.") from error
    try:
        return Client(address, timeout=10, set_as_default=False).get_executor(pure=False)
    except (OSError, ValueError) as error:
        raise ServerError(f"No Dask scheduler answers at {address}. Check --cluster. ({error})") from error


def in_order(executor: Executor, work: Callable[[T], R], tasks: Iterable[T], ahead: int = 64) -> Iterator[R]:
    """Like `Executor.map`, but takes only `ahead` tasks before their results, so memory stays bounded."""
    pending: deque[Future[R]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield _first_result(pending)
        while pending:
            yield _first_result(pending)
    except BrokenExecutor as error:
        raise CiteshiftError(
            "A worker process died, most likely for lack of memory. Run the command again with fewer --workers."
        ) from error
    finally:
        running = [future for future in pending if not future.cancel() and not future.done()]
        # Otherwise Ctrl-C would wait for a space that trains for hours.
        if running and type(executor).__module__.startswith("loky."):
            cast(Any, executor).shutdown(kill_workers=True)


def _first_result(pending: deque[Future[R]]) -> R:
    pending[0].exception()  # It stays pending while it is waited for.
    return pending.popleft().result()
