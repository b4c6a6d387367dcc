"""JATS to references and citing sentences. Both sides get the same bytes, already decompressed."""

import io
from collections.abc import Callable, Iterator
from itertools import islice

from benchmarks.row import Corpus, Measurement, timed
from citeshift_graph.loaders import files, formats, safe_xml
from citeshift_graph.loaders.records import Document

TITLE = "JATS to citing sentences"
TARGET = 2.5
CLOCK = "cpu"

_MOST_ARTICLES = 5000  # Of a larger corpus, both sides take the first so many.
_ABBREVIATIONS = {"al", "e.g", "i.e", "fig", "figs", "vs", "cf", "ref", "refs", "approx", "ca", "eq", "no"}

Counts = tuple[int, int] | None  # references, and sentences; None if the article could not be read


def ours(corpus: Corpus) -> Measurement | None:
    def parse(content: bytes) -> Counts:
        [document] = formats.read("article", io.BytesIO(content), remark=print, own_ids=str)
        assert isinstance(document, Document)
        return len(document.references), len(document.contexts)

    return _measure(corpus, parse)


def peer(corpus: Corpus) -> Measurement | None:
    """pubmed_parser gives no positions, so it can only split the paragraphs that hold links."""
    import pubmed_parser
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = _ABBREVIATIONS
    punkt = PunktSentenceTokenizer(parameters)

    def parse(content: bytes) -> Counts:
        try:
            references = pubmed_parser.parse_pubmed_references(content) or []
            paragraphs = pubmed_parser.parse_pubmed_paragraph(content)
            known = {reference["ref_id"] for reference in references}
            citing = [item["text"] for item in paragraphs if known.intersection(item["reference_ids"])]
            sentences = sum(len(punkt.tokenize(text)) for text in citing)
            pubmed_parser.parse_pubmed_xml(content)
        except Exception:  # Its failures are many and of any type. Their time counts as it stands.
            return None
        return len(references), sentences

    return _measure(corpus, parse)


def agreement(ours: list[Counts], peer: list[Counts]) -> str:
    both = [(a, b) for a, b in zip(ours, peer, strict=True) if a and b]
    same = sum(a[0] == b[0] for a, b in both)
    return f"as many references in {same:,} of {len(both):,} articles; the peer fails on {peer.count(None):,}"


def _measure(corpus: Corpus, parse: Callable[[bytes], Counts]) -> Measurement | None:
    if not corpus.full_text:
        return None
    total = Measurement(result=[])
    for content in islice(_articles(corpus), _MOST_ARTICLES):
        with timed() as one:
            total.result.append(parse(content))
        total.cpu += one.cpu
        total.wall += one.wall
    total.units = len(total.result)
    total.note = f"{len(total.result):,} articles"
    return total


def _articles(corpus: Corpus) -> Iterator[bytes]:
    for path in files.discover(corpus.files):
        for member in files.members(path):
            content = member.stream.read()
            if safe_xml.root_name(content[: formats.HEAD_BYTES]) in ("article", "pmc-articleset"):
                yield content
