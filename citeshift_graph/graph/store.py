"""The Store node: the format version, the state of the facts, and the writers' lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from neo4j import exceptions

from citeshift_graph import cypher
from citeshift_graph.errors import StoreError
from citeshift_graph.graph.database import Database, Transaction

FORMAT = 1
LOCK_WAIT_SECONDS = 4


@dataclass(frozen=True)
class State:
    facts: int = 0  # a fingerprint of everything loaded, whatever the order
    loading: tuple[str, ...] = ()  # the paths of loads that have begun and not ended
    sources: tuple[str, ...] = ()  # the data sets that have ids of their own
    exists: bool = False


def state(db: Database) -> State:
    for row in db.read("store/state"):
        if row["format"] > FORMAT:
            raise StoreError(
                f"This store has format {row['format']}, and this citeshift reads up to {FORMAT}. "
                "Upgrade citeshift; the store has not been touched."
            )
        return State(row["facts"], tuple(row["loading"]), tuple(row["sources"]), exists=True)
    return State()


def claim(db: Database) -> None:
    """Makes an empty database ours, and refuses one that holds someone else's data."""
    if state(db).exists:
        return
    if db.read("store/anything"):
        raise StoreError(
            f"The database at {db.address.uri} holds data that citeshift did not write, so citeshift will "
            "not write to it. Point NEO4J_URI or NEO4J_DATABASE at an empty one, or unset NEO4J_URI."
        )
    _apply(db, _statements("store/schema"))
    db.write("store/create", format=FORMAT)


def add_facts(tx: Transaction, fingerprint: int) -> None:
    """Adding a fingerprint a second time takes it out again."""
    tx.run("store/set", properties={"facts": tx.run("store/state")[0]["facts"] ^ fingerprint})


def create_indexes(db: Database) -> None:
    # Indexes fill in the background and constraints do not, so in this order they fill side by side.
    statements = _statements("schema") + _statements("store/schema")
    _apply(db, [statement for statement in statements if "CONSTRAINT" not in statement])
    _apply(db, [statement for statement in statements if "CONSTRAINT" in statement])
    db.write("store/await_indexes")


def _statements(script: str) -> list[str]:
    return [statement for statement in cypher.text(script).split(";") if statement.strip()]


def _apply(db: Database, statements: list[str]) -> None:
    # One transaction, so that Neo4j fills all new indexes in one pass over the store.
    with db.session() as session:
        session.execute_write(lambda tx: [tx.run(statement).consume() for statement in statements])


@contextmanager
def write_lock(db: Database) -> Iterator[None]:
    """An open transaction holds the lock, so the server frees it as soon as its holder dies."""
    with db.session() as session:
        # Planned beforehand, or a cold server's slowness would pass for another writer.
        session.run(f"EXPLAIN {cypher.text('store/lock')}").consume()
        try:
            with session.begin_transaction(timeout=LOCK_WAIT_SECONDS) as probe:
                probe.run(cypher.text("store/lock")).consume()
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" not in str(error.code) and "LockClientStopped" not in str(error.code):
                raise
            raise StoreError(
                "Another citeshift is writing to this graph. Wait until it ends, then run the command again."
            ) from error
        held = session.begin_transaction(timeout=0)
        held.run(cypher.text("store/lock")).consume()
        try:
            yield
        finally:
            held.close()
