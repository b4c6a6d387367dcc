"""Reads and writes by query name, under the driver's rules for a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
import neo4j
import pandas as pd
from neo4j import exceptions

from citeshift_graph import cypher
from citeshift_graph.errors import ServerError, StoreError
from citeshift_graph.server.address import Address

T = TypeVar("T")
Row = dict[str, Any]

# Neo4j holds a whole transaction in its heap, so batches are capped by size, not by count.
BATCH_BYTES = 2_000_000
RETRY_SECONDS = 8


def batches(rows: Iterable[T]) -> Iterator[list[T]]:
    encode = msgspec.msgpack.Encoder().encode
    batch: list[T] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(encode(row)) + 64
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Transaction:
    """Several queries that take effect together or not at all."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self._transaction.run(cypher.text(query), parameters)]

    def run_rows(self, query: str, rows: Iterable[Any], /, **parameters: Any) -> list[Row]:
        """Runs a query that unwinds `$rows`, which are plain Python values."""
        return [found for batch in batches(rows) for found in self.run(query, rows=batch, **parameters)]


class Database:
    def __init__(self, address: Address, before_write: Callable[[], object] = lambda: None) -> None:
        self.before_write = before_write
        self.open(address)

    def open(self, address: Address) -> None:
        if "@" in address.uri:  # Not repeated, since it may hold a password.
            raise ServerError(
                "NEO4J_URI holds a user or a password. Put those in NEO4J_USERNAME and NEO4J_PASSWORD, and "
                "use the form neo4j://host:7687."
            )
        self.address = address
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=10,
                liveness_check_timeout=1,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._driver.verify_connectivity()
            except BaseException:
                self._driver.close()
                raise

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                bookmark_manager=self._bookmarks,
                default_access_mode=access,
                fetch_size=5000,
            ) as session,
        ):
            yield session

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(query, **parameters))

    def frame(self, query: str, /, **parameters: Any) -> pd.DataFrame:
        """The result as a table, with its columns even when it has no rows."""
        with self.session() as session:
            return session.execute_read(lambda tx: as_frame(tx.run(cypher.text(query), parameters)))

    def stream(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Rows as tuples, one at a time, for results too large to hold. Not retried."""
        with self.session(neo4j.READ_ACCESS) as session, session.begin_transaction() as tx:
            yield from tx.run(cypher.text(query), parameters)

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Runs `work` in one write transaction. The driver may run it again after a passing fault."""
        self.before_write()
        with self.session() as session:
            return session.execute_write(lambda tx: work(Transaction(tx)))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda tx: tx.run(query, **parameters))

    def write_rows(self, query: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """Unwinds `$rows` in one transaction a batch. A batch may be sent twice, so it must be repeatable."""
        for batch in batches(rows):
            self.write(query, rows=batch, **parameters)

    def drain(self, query: str, /, **parameters: Any) -> None:
        """Repeats a query that handles a limited number of things and returns it as `done`, until it is 0."""
        while self.write(query, **parameters)[0]["done"]:
            pass

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except exceptions.ConfigurationError as error:
            raise ServerError(
                f"NEO4J_URI={uri} is not a Neo4j address ({error}). Use the form neo4j://host:7687."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise ServerError(
                f"Neo4j at {uri} cannot be reached. Check that it is running (and NEO4J_URI, if you set "
                "it), then run the command again: finished work is kept."
            ) from error
        except exceptions.Neo4jError as error:
            raise _explain(error, self.address) from error


def _explain(error: exceptions.Neo4jError, address: Address) -> Exception:
    code = error.code or ""
    if ".Security." in code:
        return ServerError(
            f"Neo4j at {address.uri} refused the user {address.username!r}: {error.message} "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    if code.endswith("DatabaseNotFound"):
        return ServerError(
            f"Neo4j at {address.uri} has no database {address.database!r}. Check NEO4J_DATABASE."
        )
    if "OutOfMemory" in code:
        return ServerError(
            f"Neo4j ran out of memory and undid the last step. Give it more heap. {error.message}"
        )
    if ".ClientError." in code:
        return StoreError(f"Neo4j refused the query: {error.message}")
    return ServerError(
        f"Neo4j at {address.uri} failed: {error.message} Check that it is running and has disk space, "
        "then run the command again: finished work is kept."
    )


def as_frame(result: neo4j.Result) -> pd.DataFrame:
    """Whole numbers with gaps stay whole numbers, which pandas alone would turn into floats."""
    keys = result.keys()
    rows = [tuple(record) for record in result]
    columns = {}
    for index, key in enumerate(keys):
        values = [_plain(row[index]) for row in rows]
        gappy_integers = {type(value) for value in values} == {int, type(None)}
        columns[key] = pd.Series(values, dtype="Int64" if gappy_integers else None)
    return pd.DataFrame(columns)


def _plain(value: Any) -> Any:
    """Nodes and relationships as their properties, and a path as a list of them."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, neo4j.graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, dict | neo4j.graph.Entity):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
