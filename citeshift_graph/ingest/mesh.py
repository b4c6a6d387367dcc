"""Builds the MeSH tree in the graph, and ties the articles' headings to it."""

from msgspec import msgpack

from citeshift_graph import mesh_tree
from citeshift_graph.graph import store, thesaurus
from citeshift_graph.graph.database import Database, Transaction
from citeshift_graph.identity.keys import digest
from citeshift_graph.ingest.rows import descriptor_key
from citeshift_graph.loaders.records import Descriptor, Thesaurus


def settle(db: Database, given: Thesaurus | None) -> None:
    """Makes `given` the graph's MeSH, if there is one, and brings every descriptor in line with the tree."""
    former = thesaurus.stored(db)
    current = given or former

    def write(tx: Transaction) -> None:
        if given and given != former:
            thesaurus.replace(tx, given)
            store.add_facts(tx, _fingerprint(former) ^ _fingerprint(given))
        descriptors = current.descriptors if current else []
        if not tx.run("mesh/has_concepts"):
            concepts = mesh_tree.information_content(
                number for found in descriptors for number in found.tree_numbers
            )
            tx.run_rows("mesh/create_concepts", concepts.items())
            links = ((concept, mesh_tree.parent(concept)) for concept in concepts)
            tx.run_rows("mesh/link_concepts", (link for link in links if link[1]))
        _tie_descriptors(tx, descriptors)

    db.transact(write)


def _fingerprint(found: Thesaurus | None) -> int:
    return digest(msgpack.encode(found)) if found else 0


def _tie_descriptors(tx: Transaction, descriptors: list[Descriptor]) -> None:
    by_key = {descriptor_key(found.name, found.ui): found for found in descriptors}
    by_ui = {found.ui: found for found in descriptors if found.ui}
    wanted = {
        key: (found.name, found.ui or None, sorted(found.tree_numbers)) for key, found in by_key.items()
    }
    present = {}
    for key, stated_name, stated_ui, name, ui, tree_numbers in tx.run("mesh/descriptors")[0]["descriptors"]:
        present[key] = name, ui, sorted(tree_numbers)
        if stated_name or stated_ui:
            # A heading that MeSH has since renamed is still found by its id.
            found = by_key.get(key) or by_ui.get(stated_ui) or Descriptor(stated_name or stated_ui)
            wanted[key] = found.name, found.ui or stated_ui, sorted(found.tree_numbers)
    tx.run_rows("mesh/delete_descriptors", present.keys() - wanted.keys())
    tx.run_rows(
        "mesh/put_descriptors", ((key, *facts) for key, facts in wanted.items() if facts != present.get(key))
    )
