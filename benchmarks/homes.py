"""A home for one measurement."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeshift_graph import CiteShift
from citeshift_graph.progress import Progress


@contextmanager
def fresh_desk(scratch: Path) -> Iterator[CiteShift]:
    home = tempfile.mkdtemp(dir=scratch)
    with CiteShift(home, uri="", progress=Progress()) as desk:
        try:
            yield desk
        finally:
            desk.server_stop()
            shutil.rmtree(home)
