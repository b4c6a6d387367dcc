"""Asking in Cypher."""

from typing import Any

import pandas as pd

from citeshift_graph.api.base import Connected
from citeshift_graph.graph import free_queries


class Querying(Connected):
    def query(self, query: str | None = None, /, *, write: bool = False, **parameters: Any) -> pd.DataFrame:
        """Runs a named query or any Cypher. With neither, lists the named queries."""
        if query is None:
            return free_queries.listing()
        return free_queries.run(self.workspace, query, parameters, write=write)
