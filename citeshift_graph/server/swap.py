"""Replaces a stopped server's store so that a kill at any moment leaves the old or the new one whole.

A store is two folders, which cannot be moved in one step. So the new pair is first renamed to
`incoming`: that one step decides, and from then on any start finishes the swap.
"""

import shutil
from pathlib import Path

from citeshift_graph.errors import StoreError
from citeshift_graph.server.home import Home
from citeshift_graph.server.settings import DATABASE

PARTS = ("databases", "transactions")
INCOMING = "incoming"


def require_one_disk(home: Home) -> None:
    """A rename cannot cross disks, and would fail only after the old store was gone."""
    for folder in (home.scratch, *(home.data / part for part in PARTS)):
        if folder.exists() and folder.stat().st_dev != home.path.stat().st_dev:
            raise StoreError(
                f"{folder} is on another disk than its home, so the store cannot be replaced safely, and "
                "nothing was changed. Put the whole home on one disk, and name it with --home."
            )


def decide(home: Home, new_data: Path) -> None:
    finish(home)
    new_data.rename(home.path / INCOMING)


def pending(home: Home) -> bool:
    return (home.path / INCOMING).exists()


def finish(home: Home) -> None:
    incoming = home.path / INCOMING
    for part in PARTS:
        new, current = incoming / part / DATABASE, home.data / part / DATABASE
        if new.exists():
            if current.exists():
                shutil.rmtree(current)
            current.parent.mkdir(parents=True, exist_ok=True)
            new.rename(current)
    shutil.rmtree(incoming, ignore_errors=True)
