"""What references alone give, on graphs small enough to count by hand."""

import pytest

from citeshift_graph.answers import story
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.loaders.records import Context, Descriptor, Document, Heading, Kind, Record, Thesaurus
from tests.corpus import load_documents

STEADY, OLD, NEW = (
    Record(pmid=str(pmid), authors=(author,), year=1999, venue="J")
    for pmid, author in [(1, "Vale, RD"), (2, "Olds, A"), (3, "Newman, B")]
)


def paper(number, year, references, authors=(), contexts=()):
    record = Record(pmid=str(100 + number), year=year, authors=authors)
    return Document(
        Kind.JATS if contexts else Kind.WOS, record, references=references, contexts=list(contexts)
    )


@pytest.fixture
def export(desk):
    """Six papers in each of two years. Vale leads two of the first six."""
    leaders = ["Vale, Ronald", "Vale, R. D.", *(f"{letter}son, A" for letter in "ABCDEFGHIJ")]
    papers = [
        paper(n, 2010 + n // 6, [STEADY, OLD if n < 6 else NEW], (leader,))
        for n, leader in enumerate(leaders)
    ]
    load_documents(desk, papers)
    return desk


def test_an_export_gives_the_cited_the_rising_and_the_falling(export):
    rows = export.top()
    assert rows[["ranking", "id", "citers_before", "citers_after"]].to_numpy().tolist() == [
        ["cited", "pmid:1", 6, 6],
        ["cited", "pmid:2", 6, 0],
        ["cited", "pmid:3", 0, 6],
        ["rising", "pmid:3", 0, 6],
        ["falling", "pmid:2", 6, 0],
    ]
    # Of 924 ways to choose six papers of twelve, two are as one-sided; two of three works have that p.
    assert list(rows.iloc[-1][["p", "q"]]) == pytest.approx([2 / 924, 3 / 924])
    assert rows["label"][0].startswith("Vale")
    assert "no citing sentences" in export.progress.said
    with pytest.raises(StoreError, match="full texts"):
        export.top(by="score")
    with pytest.raises(StoreError, match="--mesh needs"):
        export.top(mesh="Neoplasms")


def test_an_export_gives_a_story(export, tmp_path):
    told = export.explain("pmid:1", output=tmp_path)
    assert list(told) == [story.WORK, story.SUMMARY, story.PERIODS, story.PARTNERS, story.YEARS]
    assert list(told[story.WORK].iloc[0][["citers", "groups", "self_share"]]) == [12, 11, 2 / 12]
    partners = told[story.PARTNERS][["change", "id", "before", "after"]]
    assert partners.to_numpy().tolist() == [["gained", "pmid:3", 0, 6], ["lost", "pmid:2", 6, 0]]
    assert list(export.explain("pmid:2")[story.YEARS]["share"]) == [1, 0]
    assert "No loaded paper cites" in export.explain("pmid:100", output=tmp_path)[story.SUMMARY]["finding"][0]
    with pytest.raises(InputError, match="Name a folder"):
        export.explain("pmid:1", output=tmp_path / "story.png")


@pytest.mark.parametrize("year", [2010, None])
def test_one_year_or_none_gives_only_the_most_cited(desk, year, tmp_path):
    load_documents(desk, [paper(0, year, [STEADY, OLD]), paper(1, year, [OLD])])
    assert desk.top()[["id", "citers"]].to_numpy().tolist() == [["pmid:2", 2], ["pmid:1", 1]]
    assert desk.top(by="rising").empty
    assert "do not span two years" in desk.progress.said
    assert "too few years" in desk.explain("pmid:2", output=tmp_path)[story.SUMMARY]["finding"][0]


def test_a_work_too_young_to_have_been_cited_before_is_new(desk):
    young = Record(pmid="4", year=2011)
    load_documents(desk, [paper(0, 2010, [STEADY]), *(paper(n, 2012, [NEW, young]) for n in (1, 2))])
    assert dict(desk.top(by="rising")[["id", "verdict"]].to_numpy()) == {
        "pmid:3": "candidate",
        "pmid:4": "new",
    }


def test_an_interrupted_run_leaves_the_citation_counts(export):
    export.query(
        "CREATE (:Run {name: 'default', status: 'incomplete', settings: '{}', facts: 0})", write=True
    )
    assert export.top()["ranking"][0] == "cited"
    assert "Incomplete" in export.progress.said
    with pytest.raises(StoreError, match="no results yet"):
        export.top(run="default")


def test_one_indexed_citer_of_many_does_not_place_a_work_in_a_subtree(desk):
    papers = [paper(0, 2010, [STEADY, OLD]), *(paper(n, 2010, [STEADY]) for n in range(1, 8))]
    papers[0].headings = [Heading("Sarcoma")]
    tree = [Descriptor("Neoplasms", "D1", ("C04",), ("Tumors",)), Descriptor("Sarcoma", "D2", ("C04.1",))]
    load_documents(desk, [*papers, Thesaurus(descriptors=tree, year=2018)])
    for name in ("Neoplasms", "tumors", "d1", "C04"):
        assert list(desk.top(mesh=name)["id"]) == ["pmid:2"]
    assert list(desk.top(mesh="C04", mesh_share=0)["id"]) == ["pmid:1", "pmid:2"]


def test_an_empty_graph_says_so(desk):
    assert desk.top().empty
    assert "no citations" in desk.progress.said


def test_sentences_before_any_run(desk):
    def citing(number, year, section, words):
        context = Context(f"{words} (Vale) (Olds).", section, 0, 0, [], [], [0, 1])
        context.starts, context.ends = [len(words) + 2, len(words) + 9], [len(words) + 6, len(words) + 13]
        return paper(number, year, [STEADY, OLD, NEW], contexts=[context])

    earlier = [citing(n, 2010, "1. Background", "The motor walks") for n in range(3)]
    later = [citing(n, 2012, "Experimental procedures", "The motor was purified") for n in range(3, 7)]
    records = [
        Document(Kind.PUBMED, Record(pmid=pmid, year=year)) for pmid, year in [("1", 1999), ("3", 2010)]
    ]
    load_documents(desk, [*earlier, *later, paper(7, 2012, [STEADY]), *records])
    status = dict(desk.status().to_numpy())
    assert [status[item] for item in ("articles", "citing_articles", "first_year")] == [10, 8, 2010]
    told = desk.explain("pmid:1")
    assert told[story.WORDS].to_numpy().tolist() == [
        ["gained", "purified", 0, 4, 0, 1],
        ["lost", "walks", 3, 0, 1, 0],
    ]
    assert told[story.SECTIONS].to_numpy().tolist() == [["Introduction", 3, 0, 1, 0], ["Methods", 0, 4, 0, 1]]
    assert (
        "Methods: from 0 of 3 citers with a citing sentence to 4 of 4"
        in dict(told[story.SUMMARY].to_numpy())["Sections"]
    )
    assert "Run `citeshift change`" in dict(told[story.SUMMARY].to_numpy())["Role"]
    assert desk.roles_corpus(threshold=3).to_numpy().tolist() == [
        ["2010-2011", 3, 3, 2, 6, 0],
        ["2012-2013", 5, 4, 2, 8, 2],
    ]
    with pytest.raises(StoreError, match="citeshift change"):
        desk.similar("pmid:1")
