"""A period's vocabulary and vectors, as Neo4j stores them: chunks of float32."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from citeshift_graph.errors import StoreError
from citeshift_graph.graph.database import Database

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_CHUNK_ROWS = 2000
_FLOAT = "<f4"


def chunks(keys: Sequence[str], counts: np.ndarray, vectors: np.ndarray) -> Iterator[dict[str, Any]]:
    """The properties of each `Vectors` node."""
    for first in range(0, len(keys), _CHUNK_ROWS):
        rows = slice(first, first + _CHUNK_ROWS)
        yield {
            "first": first,
            "keys": list(keys[rows]),
            "counts": counts[rows].tolist(),
            "floats": vectors[rows].astype(_FLOAT).tobytes(),
        }


def load(db: Database, run: str, period: str) -> "KeyedVectors":
    """The aligned vectors of a period's words and citations, the most frequent first, each with its `count`.

    `tokens.work_of` tells citations from words.
    """
    from gensim.models import KeyedVectors

    stored = sorted(db.stream("jobs/change/vectors", run=run, period=period), key=lambda row: row["first"])
    if not stored:
        raise StoreError(
            f"The run {run!r} has no vectors for the period {period!r}: it has no such period, or the "
            "period was too thin to train on. `citeshift runs` lists the runs."
        )
    keys = [key for row in stored for key in row["keys"]]
    matrix = np.frombuffer(b"".join(row["floats"] for row in stored), _FLOAT).reshape(len(keys), -1)
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(keys, matrix)
    vectors.expandos["count"] = np.concatenate([row["counts"] for row in stored])
    return vectors
