"""Puts a run into the graph whole or not at all.

Vectors are heavy, so they go in beforehand as `Staged` nodes that nothing points to. One transaction then
turns the old run's nodes into `Discarded` ones, and the staged ones into the new run's.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from citeshift_graph.change.settings import Settings
from citeshift_graph.defaults import DEFAULT_RUN
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database, Row, Transaction, batches


class Staging:
    """To be used by the graph's only writer."""

    def __init__(self, db: Database, run: str, settings: Settings) -> None:
        self._db = db
        self._run = {"run": run, "settings": json.dumps(asdict(settings)), "facts": store.state(db).facts}
        self._nodes: dict[str, list[str]] = {"vectors": [], "embeddings": []}
        db.write("jobs/change/begin", **self._run)
        db.drain("jobs/change/sweep")

    def stage(self, kind: str, period: str, rows: Iterable[Row]) -> None:
        # A batch that the driver sends twice leaves nodes whose ids never come back. They are swept.
        for batch in batches(rows):
            staged = self._db.write(f"jobs/change/stage_{kind}", rows=batch, period=period)
            self._nodes[kind] += staged[0]["nodes"]

    def publish(self, periods: list[Row], changed: list[Row], trends: list[Row]) -> None:
        def switch(tx: Transaction) -> None:
            if not tx.run("jobs/change/is_staged", node=self._nodes["vectors"][0]):
                return  # the driver is repeating a switch that did commit
            run: dict[str, Any] = {"run": self._run["run"]}
            if run["run"] == DEFAULT_RUN:
                tx.run("jobs/change/clear_means", **run)
            tx.run("jobs/change/discard", **run)
            tx.run_rows("jobs/change/periods", periods, **run)
            for kind, nodes in self._nodes.items():
                tx.run_rows(f"jobs/change/attach_{kind}", nodes, **run)
            tx.run_rows("jobs/change/changed", changed, **run)
            tx.run_rows("jobs/change/trends", trends, **run)
            if run["run"] == DEFAULT_RUN:
                tx.run("jobs/change/set_means", **run)
            tx.run("jobs/change/complete", **self._run)

        self._db.transact(switch)
        self._db.drain("jobs/change/sweep")
