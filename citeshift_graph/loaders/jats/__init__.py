"""JATS and NLM full texts: one article, or many in a pmc-articleset, an OAI-PMH response or the like."""

from collections.abc import Iterator
from itertools import islice

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import safe_xml
from citeshift_graph.loaders.jats import body, front
from citeshift_graph.loaders.jats.bibliography import Bibliography
from citeshift_graph.loaders.passages import Passages
from citeshift_graph.loaders.records import Document, Kind
from citeshift_graph.loaders.safe_xml import Element
from citeshift_graph.loaders.source import Source

_OWN_PARTS = ("front", "body", "back", "floats-group", "floats-wrap")  # not sub-article or response


def recognises(source: Source) -> bool:
    if safe_xml.root_name(source.head) == "pmc-articleset":
        return True
    inside = False
    for name in islice(safe_xml.tag_names(source.head), 200):
        if inside and name in ("front", "ref-list"):
            return True
        inside = inside or name == "article"
    return False


def read(source: Source) -> Iterator[Document]:
    if safe_xml.root_name(source.head) == "article":
        yield _document(safe_xml.parse(source.stream), source.all_sentences)
        return
    count = 0
    for article in safe_xml.elements(source.stream, ["{*}article"]):
        count += 1
        yield _document(article, source.all_sentences)
    if not count:
        raise InputError(f"{source.name} is a set of articles with none in it. Download it again.")


def _document(article: Element, all_sentences: bool) -> Document:
    safe_xml.drop_namespace(article)
    parts = [part for part in article if part.tag in _OWN_PARTS]
    bibliography = Bibliography(parts)
    passages = Passages(bibliography.works, all_sentences)
    body.read(parts, bibliography, passages)
    record, version, retracted = front.describe(article)
    return Document(
        Kind.JATS, record, version, bibliography.works, passages.contexts, passages.others, [], retracted
    )
