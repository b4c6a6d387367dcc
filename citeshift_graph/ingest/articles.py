"""Writes what an article says, through the driver: its references, contexts and other sentences."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import convert

from citeshift_graph.graph.database import Row, Transaction
from citeshift_graph.identity.entries import Entry, Text
from citeshift_graph.ingest import rows
from citeshift_graph.ingest.spool import Spooled
from citeshift_graph.loaders.records import Context


class Article(NamedTuple):
    id: str
    year: int | None
    entry: Entry  # the account that speaks for it
    cited: list[str]  # the work of each reference


def has_text(entry: Entry) -> bool:
    return bool(entry.account and entry.account.contexts)


def clear(tx: Transaction, accounts: Mapping[str, Entry]) -> list[str]:
    """Takes these articles' facts out and shelves their sentences. Returns the nodes that they cited."""
    shelves = []
    for row in tx.run_rows(
        "load/article_texts", [work for work, entry in accounts.items() if has_text(entry)]
    ):
        text = Text(convert(row["contexts"], list[Context]), row["sentences"])
        shelves.append(rows.SHELF.properties(rows.shelf(accounts[row["id"]].hash, text)))
    tx.run_rows("load/shelve", shelves)
    return [row["element"] for row in tx.run_rows("load/clear_articles", accounts)]


def write(tx: Transaction, articles: list[Article], new: Mapping[int, Spooled]) -> None:
    """New documents that speak for no article go to the shelf, and stored ones that now do come off it."""
    speaking = {article.entry.hash for article in articles}
    outranked = (key for key, document in new.items() if key not in speaking and has_text(document.entry))
    tx.run_rows("load/shelve", (rows.SHELF.properties(rows.shelf(key, new[key].text)) for key in outranked))
    recalled = [
        article.entry.hash
        for article in articles
        if has_text(article.entry) and article.entry.hash not in new
    ]
    shelved = {row["account"]: row["text"] for row in tx.run_rows("load/unshelve", recalled)}

    def text(entry: Entry) -> Text:
        if not has_text(entry):
            return Text([], None)
        return new[entry.hash].text if entry.hash in new else rows.unshelved(shelved[entry.hash])

    tx.run_rows("load/create_articles", (_nested(article, text(article.entry)) for article in articles))


def _nested(article: Article, text: Text) -> Row:
    """Each cited work is looked up once an article; contexts name it by its place in `cites`."""
    cites = rows.cites(article.entry, article.id, article.cited)
    places = {work: place for place, work in enumerate(cites)}
    return {
        "id": article.id,
        "cites": [[work, rows.CITES.properties(values)] for work, values in cites.items()],
        "contexts": [
            [
                rows.CONTEXT.properties(rows.context(context, article.year)),
                [places[work] for work in rows.mentioned(context, article.id, article.cited)],
            ]
            for context in text.contexts
        ],
        "sentences": [] if text.sentences is None else [text.sentences or None],
    }


def relink(tx: Transaction, articles: list[Article]) -> list[str]:
    """Moves only the edges that changed. Returns the nodes that lost one."""
    present = {
        row["id"]: dict(row["cites"])
        for row in tx.run_rows("load/article_links", [article.id for article in articles])
    }
    stale, fresh = [], []
    for article in articles:
        had = present[article.id]
        cites = {
            work: rows.CITES.properties(values)
            for work, values in rows.cites(article.entry, article.id, article.cited).items()
        }
        stale += [
            [article.id, work]
            for work, refs in had.items()
            if work not in cites or cites[work]["refs"] != refs
        ]
        fresh += [[article.id, work, edge] for work, edge in cites.items() if had.get(work) != edge["refs"]]
    uncited = [row["element"] for row in tx.run_rows("load/unlink", stale)]
    tx.run_rows("load/link", fresh)
    return uncited
