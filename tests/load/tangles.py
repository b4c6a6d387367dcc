"""Documents drawn from so few ids and titles that they merge, split, replace and withdraw each other."""

from hypothesis import strategies as st

from citeshift_graph.loaders.records import Context, Document, Heading, Kind, Record

PAPERS = [
    {"title": "Seed caching among the island finches", "authors": ("Quill, A",), "volume": "1", "page": "10"},
    {"title": "Tidal rhythm of deep water corals", "authors": ("Marsh, B",), "volume": "2", "page": "20"},
    {
        "title": "Frost tolerance in winter barley lines",
        "authors": ("Oakes, C",),
        "volume": "3",
        "page": "30",
    },
    {},
]
KINDS = [Kind.JATS, Kind.JATS, Kind.PUBMED, Kind.TEI, Kind.WOS, Kind.ENRICHMENT, Kind.DELETION]


@st.composite
def records(draw):
    return Record(
        pmid=draw(st.sampled_from(["", "", "1", "2", "3"])),
        doi=draw(st.sampled_from(["", "", "10.1/a", "10.1/b"])),
        source_id=draw(st.sampled_from(["", "", "", "", "set:1", "set:2"])),
        year=draw(st.sampled_from([2001, 2001, 2002, None])),
        **draw(st.sampled_from(PAPERS)),
    )


@st.composite
def documents(draw):
    kind = draw(st.sampled_from(KINDS))
    if kind == Kind.DELETION:
        return Document(kind, Record(pmid=draw(st.sampled_from("123"))))
    references = [] if kind == Kind.ENRICHMENT else draw(st.lists(records(), max_size=4))
    contexts, sentences = [], None
    if references and kind in (Kind.JATS, Kind.TEI):
        cited = st.lists(st.integers(0, len(references) - 1), min_size=1, max_size=2)
        for position, refs in enumerate(draw(st.lists(cited, max_size=3))):
            text = f'[{refs}] said "so", twice; {len(references)}'
            contexts.append(Context(text, "Results", 0, position, [0] * len(refs), [3] * len(refs), refs))
        sentences = draw(st.sampled_from([None, [], ["No citation; none.", "Nor here."]]))
    headings = draw(
        st.lists(st.builds(Heading, st.sampled_from(["Mice", "Humans"]), major=st.booleans()), max_size=2)
    )
    retracted = draw(st.sampled_from([False, False, True]))
    return Document(
        kind, draw(records()), draw(st.integers(0, 1)), references, contexts, sentences, headings, retracted
    )
