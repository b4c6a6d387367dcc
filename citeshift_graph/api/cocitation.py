"""Co-cited pairs, their clusters, and the tables of Hadj Taieb et al. that describe them."""

import pandas as pd

from citeshift_graph.api.base import Connected


class Cocitation(Connected):
    def cocite(self, *, min_count: int | None = None) -> pd.DataFrame:
        """Replaces all CO_CITED edges, clears their similarities and clusters, and returns a summary row.

        `min_count` defaults to the last one given, else to 4, lowered if the corpus is too small for a map.
        """
        from citeshift_graph.cocitation.cocite import cocite

        return cocite(self.workspace, min_count)
