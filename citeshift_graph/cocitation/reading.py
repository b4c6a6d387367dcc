"""Pulls what `cocite` counts.

Nodes go by Neo4j's own numbers, which cost no property read and hold while we have the writers' lock.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from citeshift_graph import parallel
from citeshift_graph.cocitation import counting
from citeshift_graph.cocitation.counting import Integers
from citeshift_graph.graph.database import Row
from citeshift_graph.graph.workspace import Workspace

_READERS = 4
_CITATIONS_A_PAGE = 1_000_000
_MOST_PAGES = 32  # Each page skips over the earlier ones, at a third of the cost of reading them.
_CITERS_A_QUERY = 15_000
_IDS_A_QUERY = 20_000


class Citations(NamedTuple):
    matrix: sparse.csr_array
    works: Integers  # the node of each column
    full_text: NDArray[np.bool_]  # for each row


def citations(workspace: Workspace) -> Citations:
    [extent] = workspace.db.read("jobs/cocite/extent")
    total = extent["citations"]
    size = total // min(max(total // _CITATIONS_A_PAGE, 2), _MOST_PAGES) + 1
    pages = [{"skip": skip, "limit": size} for skip in range(0, total + 1, size)]
    packed = np.concatenate([_integers(row["citations"]) for row in _pulled(workspace, "citations", pages)])
    rows, papers = pd.factorize(packed >> 32)
    columns, works = pd.factorize(packed & 0xFFFFFFFF)
    matrix = counting.incidence(rows, columns, (len(papers), len(works)))
    return Citations(matrix, works, np.isin(papers, _integers(extent["full_texts"])))


def order_by_id(workspace: Workspace, nodes: Integers) -> Integers:
    batches = _batches(nodes, np.ones_like(nodes), _IDS_A_QUERY)
    ids: dict[int, str] = {}
    for row in _pulled(workspace, "ids", batches):
        ids.update(zip(row["nodes"], row["ids"], strict=True))
    return pd.Index(nodes).get_indexer(pd.Index(sorted(ids, key=ids.__getitem__)))


def mentions(workspace: Workspace, nodes: Integers, full_text_citers: Integers) -> Integers:
    """Four rows, with a column for each mention: its work's place in `nodes`, its paper, paragraph and sentence."""
    mentioned = full_text_citers > 0
    batches = _batches(nodes[mentioned], full_text_citers[mentioned], _CITERS_A_QUERY)
    pieces = (np.array(row["mentions"], np.int64) for row in _pulled(workspace, "mentions", batches))
    found = np.concatenate([np.empty((4, 0), np.int64), *pieces], axis=1)
    found[0] = pd.Index(nodes).get_indexer(found[0])
    return found


def _integers(values: list[int]) -> NDArray[np.int64]:
    return np.fromiter(values, np.int64, len(values))


def _batches(nodes: Integers, costs: Integers, budget: int) -> list[dict[str, Any]]:
    return [{"nodes": nodes[run].tolist()} for run in counting.runs(costs, budget)]


def _pulled(workspace: Workspace, what: str, batches: list[dict[str, Any]]) -> Iterator[Row]:
    """Asks for the batches side by side, since Neo4j gives each query one core."""

    def read(parameters: dict[str, Any]) -> Row:
        return workspace.db.read(f"jobs/cocite/{what}", **parameters)[0]

    with (
        ThreadPoolExecutor(_READERS) as readers,
        workspace.progress.task(f"Reading {what}", len(batches), " batches") as advance,
    ):
        for row in parallel.in_order(readers, read, batches, ahead=_READERS):
            yield row
            advance(1)
