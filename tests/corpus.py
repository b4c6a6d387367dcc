"""Loads hand-made documents by the same path as files."""

from citeshift_graph.graph import store
from citeshift_graph.identity.entries import Text, entries_of
from citeshift_graph.ingest import load, mesh, spool
from citeshift_graph.loaders.records import Thesaurus


def spooled(documents, folder):
    writer = spool.Writer(folder)
    for document in documents:
        own, references = entries_of(document)
        writer.add(spool.pack(own, Text(document.contexts, document.sentences)), references)
    return writer.finish()


def load_documents(desk, documents):
    """A Thesaurus may be among them."""
    documents = list(documents)
    trees = [found for found in documents if isinstance(found, Thesaurus)]
    documents = [found for found in documents if not isinstance(found, Thesaurus)]
    workspace = desk.workspace
    with workspace.writing(), workspace.temporary_folder() as folder:
        store.create_indexes(workspace.db)
        for part in spooled(documents, folder):
            load.add_parts(workspace.db, [part])
        mesh.settle(workspace.db, trees[-1] if trees else None)
