"""Adds documents to a graph in one transaction, so the graph always is that of the documents it holds.

The blocks that the new entries touch are resolved again, and the graph is moved from the old works to the new.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import xor

from citeshift_graph.graph import store
from citeshift_graph.graph.database import Row, Transaction
from citeshift_graph.identity.blocks import works_of
from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.names import HASH
from citeshift_graph.identity.works import Work
from citeshift_graph.ingest import articles, rows
from citeshift_graph.ingest.evidence import Evidence, names_of, ruled_names, stored_rulings
from citeshift_graph.ingest.spool import Spooled


def add(tx: Transaction, entries: Mapping[int, Entry], documents: Mapping[int, Spooled]) -> None:
    """With no entries it still applies the stored corrections."""
    _Increment(tx, entries, documents).write()


class _Increment:
    def __init__(
        self, tx: Transaction, entries: Mapping[int, Entry], documents: Mapping[int, Spooled]
    ) -> None:
        self.tx = tx
        self.rulings = stored_rulings(tx.run)
        self.stored = Evidence(tx.run)
        self.stored.gather([*names_of(entries.values()), *ruled_names(self.rulings)])
        self.new = {key: entry for key, entry in entries.items() if key not in self.stored.entries}
        self.documents = {key: document for key, document in documents.items() if key in self.new}
        self.works: dict[str, Work] = {}
        self.verdicts: dict[int, rows.Verdict] = {}
        self.nodes: dict[str, Row] = {}  # Publications as they were, by their old id
        self.node_of: dict[str, Row] = {}  # the node that each work keeps, by its new id
        self._resolve(self.stored.entries | self.new)
        # An account stored earlier can come to speak for its work, and then its references are needed too.
        while missing := [
            ref for _, entry in self._rewritten() for ref in entry.references if ref not in self.verdicts
        ]:
            self.stored.gather((HASH, ref) for ref in missing)
            self._resolve(
                {key: entry for key, entry in self.stored.entries.items() if key not in self.verdicts}
            )
            assert all(ref in self.verdicts for ref in missing)

    def _resolve(self, entries: dict[int, Entry]) -> None:
        works = list(works_of(list(entries.values()), self.rulings))
        self.works |= {work.id: work for work in works}
        self.verdicts |= dict.fromkeys(entries, rows.Verdict())
        self.verdicts |= {
            member.entry.hash: rows.verdict(work, member) for work in works for member in work.members
        }
        successors: dict[str, Counter[str]] = defaultdict(Counter)
        for key in entries:
            if old := self._old_work(key):
                successors[old].update(filter(None, [self.verdicts[key].work]))
        # A node passes to the work that got most of its entries. Of several, a work keeps the most cited.
        found = self.tx.run("load/publications", ids=list(successors))[0]["nodes"]
        for node in sorted(found, key=lambda node: -node["citers"]):
            self.nodes[node["id"]] = node
            for heir, _ in successors[node["id"]].most_common(1):
                self.node_of.setdefault(heir, node)

    def _old_work(self, key: int) -> str | None:
        return self.stored.verdicts[key].work if key in self.stored.verdicts else None

    def _had(self, work: Work, supply: str) -> int | None:
        return self.node_of[work.id][supply] if work.id in self.node_of else None

    def _rewritten(self) -> list[tuple[Work, Entry]]:
        return [
            (work, entry)
            for work in self.works.values()
            if (entry := work.references_from) and entry.hash != self._had(work, "references_from")
        ]

    def write(self) -> None:
        tx = self.tx
        restated = {
            key: verdict for key, verdict in self.verdicts.items() if verdict != self.stored.verdicts.get(key)
        }
        if not restated:
            return
        heirs = {node["id"]: self.works[work_id] for work_id, node in self.node_of.items()}
        # All that is asked by old ids comes before the first write.
        astray = self._articles_astray(heirs)
        displaced = {
            old: self.stored.entries[had]
            for old, node in self.nodes.items()
            if (had := node["references_from"])
            and (old not in heirs or had != _hash(heirs[old].references_from))
        }
        uncited = articles.clear(tx, displaced)
        absorbed = [node["element"] for old, node in self.nodes.items() if old not in heirs]
        tx.run_rows("load/delete_publications", absorbed)

        self._write_records(restated)
        rewritten = [
            articles.Article(work.id, work.record.year, entry, self._cited(entry))
            for work, entry in self._rewritten()
        ]
        changed = {verdict.work for verdict in restated.values()}
        changed |= {heirs[old].id for key in restated if (old := self._old_work(key)) in heirs}
        needed = {work.id for work in self.works.values() if work.loaded}
        needed.update(*(article.cited for article in rewritten))
        relinked = [self._relinked(row, heirs) for row in astray if row["id"] not in displaced]
        needed.update(*(article.cited for article in relinked))
        kept = [work for work in self.works.values() if work.id in self.node_of and work.id in changed]
        created = [work for work in self.works.values() if work.id in needed and work.id not in self.node_of]
        self._write_publications(kept, created)

        articles.write(tx, rewritten, self.documents)
        uncited += articles.relink(tx, relinked)
        self._write_headings(kept + created)
        doubtful = {*uncited, *(self.node_of[work.id]["element"] for work in kept if not work.loaded)}
        unsupported = tx.run_rows("load/unsupported_publications", doubtful.difference(absorbed))
        tx.run_rows("load/delete_publications", [row["element"] for row in unsupported])
        store.add_facts(tx, reduce(xor, self.documents, 0))

    def _cited(self, entry: Entry) -> list[str]:
        return [str(self.verdicts[ref].work) for ref in entry.references]

    def _articles_astray(self, heirs: Mapping[str, Work]) -> list[Row]:
        """Articles with a reference whose entry is about to leave its node."""
        moved = defaultdict(list)
        for key in self.stored.verdicts:
            old = self._old_work(key)
            if old in self.nodes and (old not in heirs or heirs[old].id != self.verdicts[key].work):
                moved[old].append(key)
        found = self.tx.run_rows(
            "load/citers_of_entries", [{"id": old, "hashes": keys} for old, keys in moved.items()]
        )
        return list({row["id"]: row for row in found}.values())

    def _relinked(self, row: Row, heirs: Mapping[str, Work]) -> articles.Article:
        entry, _ = rows.stored_entry(row["record"])
        cited = self.tx.run("load/works_of_entries", hashes=entry.references)[0]["works"]
        return articles.Article(heirs[row["id"]].id if row["id"] in heirs else row["id"], None, entry, cited)

    def _write_records(self, restated: Mapping[int, rows.Verdict]) -> None:
        created = (rows.record(entry, restated[key]) for key, entry in self.new.items())
        self.tx.run_rows("load/create_records", map(rows.RECORD.properties, created))
        revised = ([key, verdict._asdict()] for key, verdict in restated.items() if key not in self.new)
        self.tx.run_rows("load/revise_records", revised)

    def _write_publications(self, kept: list[Work], created: list[Work]) -> None:
        def properties(work: Work) -> Row:
            return rows.PUBLICATION.properties(rows.publication(work))

        # One node may take the id that another gives up.
        renamed = [node["element"] for work in kept if (node := self.node_of[work.id])["id"] != work.id]
        self.tx.run_rows("load/release_ids", renamed)
        self.tx.run_rows(
            "load/revise_publications",
            ([self.node_of[work.id]["element"], properties(work)] for work in kept),
        )
        self.tx.run_rows("load/create_publications", map(properties, created))

    def _write_headings(self, works: list[Work]) -> None:
        stated = (
            heading for entry in self.new.values() if entry.account for heading in entry.account.headings
        )
        self.tx.run_rows("load/state_descriptors", map(rows.DESCRIPTOR.properties, rows.descriptors(stated)))
        indexed = (
            [work.id, list(rows.headings(work.headings_from).items()) if work.headings_from else []]
            for work in works
            if _hash(work.headings_from) != self._had(work, "headings_from")
        )
        self.tx.run_rows("load/replace_headings", indexed)


def _hash(entry: Entry | None) -> int | None:
    return entry.hash if entry else None
