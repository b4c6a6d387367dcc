"""Stops a writer before the disk is full, which can leave Neo4j unable to start."""

import shutil
from pathlib import Path

from citeshift_graph.errors import StoreError
from citeshift_graph.server.settings import MB

# Room for a transaction's log, the store's growth, new indexes and a checkpoint.
RESERVE = 256 * MB


def require(folder: Path, needed_bytes: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed_bytes:
        raise StoreError(
            f"The disk of {folder} is nearly full: {free // MB} MB are free and {needed_bytes // MB} MB are "
            "needed. Free some space, then run the same command again: finished work is kept."
        )
