import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from citeshift_graph.identity.blocks import works_of
from citeshift_graph.identity.entries import entries_of
from citeshift_graph.identity.names import Ruling, name_of, readings
from citeshift_graph.loaders.records import Document, Kind, Record
from tests.load import tangles

OLSEN = Record(
    title="Global, in vivo, and site-specific phosphorylation dynamics in signaling networks",
    authors=("Olsen, JV", "Mann, M"),
    year=2006,
    venue="Cell",
    volume="127",
    page="635",
)
KUHN = Record(authors=("Kuhn, TS",), year=1962, venue="STRUCTURE SCI REVOLU")


def resolved(references, own=(), rulings=()):
    """The work of each reference."""
    entries = entries_of(Document(Kind.JATS, Record(), references=list(references)))[1]
    others = [entries_of(Document(Kind.PUBMED, record))[0] for record in own]
    rulings = [Ruling(name_of(first), name_of(second), same) for first, second, same in rulings]
    works = works_of(list({entry.hash: entry for entry in entries + others}.values()), rulings)
    work_of = {member.entry.hash: work for work in works for member in work.members}
    return [work_of[entry.hash] for entry in entries]


def ids(*arguments, **options):
    return [work.id for work in resolved(*arguments, **options)]


def test_a_pmid_here_a_doi_there_and_only_metadata_elsewhere_is_one_work():
    assert ids([replace(OLSEN, pmid="1"), replace(OLSEN, doi="10.1/x"), OLSEN]) == ["pmid:1"] * 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (OLSEN, replace(OLSEN, title="", venue="CELL", authors=("OLSEN, J",))),
        (OLSEN, replace(OLSEN, volume="", page="", title=OLSEN.title.upper() + ".")),
        (OLSEN, replace(OLSEN, year=2007)),
        (replace(OLSEN, authors=("Müller, A",)), replace(OLSEN, authors=("Mueller, A",), title="")),
        (
            replace(KUHN, doi="10.1/x", title="kuhn/plots: v0.8"),
            replace(KUHN, doi="10.1/x", title="Data pictures"),
        ),
        (KUHN, replace(KUHN, authors=("Kuhn, T",), venue="STRUCTURE SCI REV")),
        (KUHN, replace(KUHN, title="The Structure of Scientific Revolutions", venue="Chicago Press")),
    ],
)
def test_spellings_of_one_work_meet(first, second):
    assert len(set(ids([first, second]))) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (replace(OLSEN, pmid="1", doi="10.1/x"), replace(OLSEN, pmid="2", doi="10.1/x")),
        (replace(OLSEN, source_id="dblp:1"), replace(OLSEN, source_id="dblp:2")),
        (Record(source_id="one:1"), Record(source_id="other:1")),
        (OLSEN, replace(OLSEN, title="Another abstract printed on that very page")),
        (OLSEN, replace(OLSEN, venue="BMJ", volume="339", page="2535")),
        (OLSEN, replace(OLSEN, venue="bioRxiv", volume="", page="")),
        (
            Record(title="Editorial", authors=("Ames, A",), year=2001),
            Record(title="Editorial", authors=("Bell, B",), year=2001),
        ),
        (KUHN, replace(KUHN, year=1970)),
        (
            replace(OLSEN, page="1"),
            replace(OLSEN, page="1", title=OLSEN.title.replace("signaling", "metabolic")),
        ),
        (replace(OLSEN, page="P12"), replace(OLSEN, page="O12", title=OLSEN.title + " of yeast")),
        (replace(OLSEN, title=""), replace(OLSEN, title="", venue="J APPL PHYS")),
        (replace(OLSEN, title="Editorial"), replace(OLSEN, title="Editorial", page="700")),
        (
            replace(KUHN, title="Introduction"),
            replace(KUHN, title="Introduction", venue="Medieval Women Writers"),
        ),
        (
            Record(doi="10.1371/journal", text="Quill A, seed caching among the island finches of the north"),
            Record(doi="10.1371/journal", text="Marsh B, tidal rhythm of deep water corals in winter"),
        ),
        (Record(text="note"), Record(text="note")),
    ],
)
def test_different_works_stay_apart(first, second):
    assert len(set(ids([first, second]))) == 2


def test_spellings_that_fit_two_editions_equally_keep_together():
    book = Record(title="Elegant graphics for data analysis", authors=("Wickham, H",), year=2016)
    spellings = [replace(book, authors=(name,)) for name in ("Wickham, H.", "Wickham, Hadley", "WICKHAM, H")]
    assert len(set(ids([replace(book, doi="10.1/a"), replace(book, doi="10.1/b"), *spellings]))) == 3


def test_an_id_on_many_titles_glues_nothing():
    papers = [Record(pmid="9", doi=f"10.1/{n}", **paper) for n, paper in enumerate(tangles.PAPERS[:3])]
    assert ids(papers) == ["doi:10.1/0", "doi:10.1/1", "doi:10.1/2"]


def test_a_stray_claim_on_an_id_loses_it_to_the_majority():
    right = [replace(OLSEN, pmid="1", venue=venue) for venue in ("Cell", "CELL")]
    assert ids([*right, Record(pmid="1", doi="10.1/b", **tangles.PAPERS[1])]) == [
        "pmid:1",
        "pmid:1",
        "doi:10.1/b",
    ]


def test_a_works_own_record_outranks_reference_lists():
    cited = [replace(OLSEN, pmid="1", year=2007, venue=venue) for venue in ("CELL", "cell")]
    work = resolved(cited, own=[replace(OLSEN, pmid="1")])[0]
    assert (work.record.year, work.label) == (2006, "Olsen (2006), Cell")


def test_corrections_outrank_the_rules():
    assert len(set(ids([Record(pmid="1"), Record(pmid="2")], rulings=[("pmid:1", "pmid:2", True)]))) == 1
    joined = [replace(OLSEN, pmid="1", doi="10.1/x"), replace(OLSEN, doi="10.1/x")]
    assert ids(joined, rulings=[("doi:10.1/x", "pmid:1", False)]) == ["pmid:1", "doi:10.1/x"]


@settings(max_examples=300)
@given(st.lists(tangles.records(), max_size=10, unique=True), st.randoms())
def test_ids_are_unique_two_pmids_never_merge_and_order_does_not_matter(records, random):
    entries = entries_of(Document(Kind.JATS, Record(), references=records))[1]
    works = sorted(works_of(entries), key=lambda work: work.id)
    assert works == sorted(works_of(random.sample(entries, len(entries))), key=lambda work: work.id)
    assert len({work.id for work in works}) == len(works)
    for work in works:
        assert (
            len({member.entry.record.pmid for member in work.members if 0 not in member.distrusted} - {""})
            <= 1
        )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://pubmed.ncbi.nlm.nih.gov/17081983/", "pmid:17081983"),
        ("17081983", "pmid:17081983"),
        ("https://doi.org/10.1016/J.CELL.2006.09.026", "doi:10.1016/j.cell.2006.09.026"),
        ("pmc123", "pmcid:PMC123"),
        ("pmcid:PMC123", "pmcid:PMC123"),
        ("ACL:P02-1040", "acl:P02-1040"),
        ("P02-1040", "acl:P02-1040"),
    ],
)
def test_ids_are_read_bare_or_as_urls(typed, meant):
    assert readings(typed, ["acl"])[0] == meant
