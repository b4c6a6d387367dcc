"""The contract of a benchmark row.

A row is a module of `benchmarks/rows/` with
- `TITLE`, `TARGET` (the ratio to reach) and `CLOCK` ("cpu" or "wall");
- `ours(corpus)` and `peer(corpus)`, which each run in a fresh process and return a `Measurement`, or None
  when the corpus lacks the row's input;
- `agreement(ours, peer)`, which takes the two `result`s and says in a few words how far they agree.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Corpus:
    name: str
    files: list[Path]  # what `load` takes
    full_text: bool
    periods: str  # as `--periods` takes them
    home: Path  # a home that holds these files loaded, and their co-citation pairs
    scratch: Path


@dataclass
class Measurement:
    wall: float = 0.0
    cpu: float = 0.0  # of this process
    units: float = 1.0  # how much work was timed, so that a slow peer can run on a sample
    result: Any = None  # small and picklable
    note: str = ""  # such as the size of the sample


@contextmanager
def timed() -> Iterator[Measurement]:
    measurement = Measurement()
    wall, cpu = time.perf_counter(), time.process_time()
    yield measurement
    measurement.wall, measurement.cpu = time.perf_counter() - wall, time.process_time() - cpu
