"""Replaces a stopped server's store so that a kill at any moment leaves the old or the new one whole.

A store is two folders, which cannot be moved in one step. So the new pair is first renamed to
`incoming`: that one step decides, and from then on any start finishes the swap.
"""

import shutil
from pathlib import Path

from citeshift_graph.server.home import Home
from citeshift_graph.server.settings import DATABASE

PARTS = ("databases", "transactions")
INCOMING = "incoming"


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
