"""The peak memory of Python: this process's Python descendants together, workers included, Neo4j not."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Peak:
    gigabytes: float = 0.0


@contextmanager
def peak_memory() -> Iterator[Peak]:
    peak, done = Peak(), threading.Event()
    earlier = set(psutil.Process().children(recursive=True))

    def watch() -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error):
                processes = set(psutil.Process().children(recursive=True)) - earlier
                used = sum(process.memory_info().rss for process in processes if "java" not in process.name())
                peak.gigabytes = max(peak.gigabytes, used / 1e9)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
