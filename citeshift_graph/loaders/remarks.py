"""What readers tell the user about a file that loads."""

from collections import Counter
from collections.abc import Iterable, Iterator

from citeshift_graph.loaders.records import Document, Kind
from citeshift_graph.loaders.source import Source


def tell_flaws(source: Source, flaws: Counter[str]) -> None:
    """One remark for all that was counted, such as {"records skipped for lack of an id": 2}."""
    if counted := [f"{flaw}: {count:,}" for flaw, count in flaws.items() if count]:
        source.remark(f"{source.name}: {'; '.join(counted)}.")


def expecting_references(source: Source, documents: Iterable[Document], advice: str) -> Iterator[Document]:
    """Passes the documents on, and gives the advice if none of them has a reference."""
    articles = references = deletions = 0
    for document in documents:
        deletions += document.kind is Kind.DELETION
        articles += document.kind is not Kind.DELETION
        references += len(document.references)
        yield document
    if articles and not references:
        source.remark(f"{source.name} has no references. {advice}")
    elif not articles and not deletions:
        source.remark(f"{source.name} holds no records.")
