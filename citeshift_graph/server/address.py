"""How to reach a Neo4j server."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None  # None is the server's default database.
