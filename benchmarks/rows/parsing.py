"""JATS to references and citing sentences. Both sides get the same bytes, already decompressed."""

import io
from collections.abc import Callable, Iterator
from functools import lru_cache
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


def peers_reader() -> Callable[[bytes], tuple[dict, list[dict], list[tuple[list[str], list[str]]]] | None]:
    """The article, its references, and the links and sentences of each paragraph that cites.

    pubmed_parser gives no positions, so it can only split the paragraphs that hold links. Each of its three
    calls would parse the file anew; here they share one tree.
    """
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
    from pubmed_parser import pubmed_oa_parser as parser

    parameters = PunktParameters()
    parameters.abbrev_types = _ABBREVIATIONS
    punkt = PunktSentenceTokenizer(parameters)
    read_xml = lru_cache(maxsize=1)(parser.read_xml)
    parser.read_xml = lambda content, *_: read_xml(content)

    def read(content: bytes) -> tuple[dict, list[dict], list[tuple[list[str], list[str]]]] | None:
        try:
            references = parser.parse_pubmed_references(content) or []
            known = {reference["ref_id"] for reference in references}
            paragraphs = [
                (item["reference_ids"], punkt.tokenize(item["text"]))
                for item in parser.parse_pubmed_paragraph(content)
                if known.intersection(item["reference_ids"])
            ]
        except Exception:  # Its failures are many and of any type. Their time counts as it stands.
            return None
        try:
            return parser.parse_pubmed_xml(content), references, paragraphs
        except (KeyError, ValueError, AttributeError):  # on a date without a type, for one
            return {}, references, paragraphs

    return read


def peer(corpus: Corpus) -> Measurement | None:
    read = peers_reader()

    def parse(content: bytes) -> Counts:
        found = read(content)
        return found and (len(found[1]), sum(len(sentences) for _, sentences in found[2]))

    return _measure(corpus, parse)


def agreement(ours: list[Counts], peer: list[Counts]) -> str:
    both = [(a, b) for a, b in zip(ours, peer, strict=True) if a and b]
    same = sum(a[0] == b[0] for a, b in both)
    return f"as many references in {same:,} of {len(both):,} articles; the peer fails on {peer.count(None):,}"


def _measure(corpus: Corpus, parse: Callable[[bytes], Counts]) -> Measurement | None:
    if not corpus.full_text:
        return None
    total = Measurement(result=[])
    for content in islice(articles(corpus), _MOST_ARTICLES):
        with timed() as one:
            total.result.append(parse(content))
        total.cpu += one.cpu
        total.wall += one.wall
    total.units = len(total.result)
    total.note = f"{len(total.result):,} articles"
    return total


def articles(corpus: Corpus) -> Iterator[bytes]:
    for path in files.discover(corpus.files):
        for member in files.members(path):
            content = member.stream.read()
            if safe_xml.root_name(content[: formats.HEAD_BYTES]) in ("article", "pmc-articleset"):
                yield content
