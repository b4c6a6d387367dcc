"""Brings together the rows of a table that belong to one work, in bounded memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from citeshift_graph.errors import InputError

_FOLLOW_ALIASES = """
UPDATE pairs SET key = aliases.owner
FROM (SELECT substr(value, 2) AS alias, min(key) AS owner FROM pairs WHERE substr(value, 1, 1) = ?
      GROUP BY alias HAVING min(key) = max(key)) AS aliases
WHERE key = aliases.alias
"""


def grouped(pairs: Iterable[tuple[str, str]], alias_mark: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each key with its distinct values, both sorted. Values hold no line breaks.

    A value after `alias_mark` is another name of its key. If it names only one, its values go to that key.
    """
    try:
        # SQLite's unnamed database stays in memory while it is small and deletes itself.
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE pairs (key TEXT, value TEXT)")
            database.executemany("INSERT INTO pairs VALUES (?, ?)", pairs)
            if alias_mark:
                database.execute(_FOLLOW_ALIASES, [alias_mark])
            query = "SELECT key, group_concat(value, char(10)) FROM pairs GROUP BY key ORDER BY key"
            for key, values in database.execute(query):
                yield key, sorted(set(values.split("\n")))
    except sqlite3.OperationalError as error:
        raise InputError(
            f"its rows cannot be sorted in the temporary folder ({error}). Set TMPDIR to one with more room."
        ) from None
