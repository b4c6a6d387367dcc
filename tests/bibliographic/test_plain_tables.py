import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import names
from citeshift_graph.loaders.records import Document, Heading, Kind, Record


def test_papers(read):
    [paper] = read('id,title,year,venue,authors,doi\nP1,On <i>it</i>,2002.0,ACL,"Och, Franz; Ney, H.",NA\n')
    assert paper == Document(
        Kind.PAPER_TABLE,
        Record(source_id="set:P1", title="On it", authors=("Och, Franz", "Ney, H."), year=2002, venue="ACL"),
    )
    assert not read.remarks


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcdef")), min_size=1))
def test_citations_are_grouped_in_any_order(read, pairs):
    documents = read("citing,cited\n" + "".join(f"{a},{b}\n" for a, b in pairs))
    found = [(d.record.source_id, r.source_id) for d in documents for r in d.references]
    assert found == sorted({(f"set:{a}", f"set:{b}") for a, b in pairs})
    assert len(documents) == len(dict(pairs))


def test_ids_that_say_what_they_are_need_no_data_set(read):
    cells = [
        "https://doi.org/10.1000/AB",
        "PMC12",
        "pmid:7",
        "https://openalex.org/W5",
        "WOS:0001",
        "2-s2.0-33",
    ]
    [document] = read("citing,cited\n" + "".join(f"10.1000/X,{cell}\n" for cell in cells))
    assert document.record == Record(doi="10.1000/x")
    assert set(document.references) == {
        Record(doi="10.1000/ab"),
        Record(pmcid="PMC12"),
        Record(pmid="7"),
        *(Record(source_id=id_) for id_ in ("openalex:W5", "wos:0001", "scopus:2-s2.0-33")),
    }
    assert not read.asked_for_dataset


@pytest.mark.parametrize("header", ["citing,referenced", "Citing PMID,Cited PMID"])
def test_declared_pmids(read, header):
    [document] = read(f"{header}\n11.0,22\n")
    assert (document.record, document.references) == (Record(pmid="11"), [Record(pmid="22")])


def test_bare_numbers_are_not_taken_for_pmids(read):
    [document] = read("citing,cited\n11,22\n33,\n")
    assert document.references == [Record(source_id="set:22")]
    assert "citing_pmid" in read.said
    assert "a cited id: 1" in read.said


def test_rows_that_lack_the_citing_works_best_id_still_count_for_it(read):
    rows = ["1,10.1000/a,5", ",10.1000/a,6", "2,10.1000/shared,7", "3,10.1000/shared,8", ",10.1000/shared,9"]
    documents = read("\n".join(["citing_pmid,citing_doi,cited_pmid", *rows]))
    cited = {found.record.pmid: [work.pmid for work in found.references] for found in documents}
    assert cited == {"1": ["5", "6"], "2": ["7"], "3": ["8"], "": ["9"]}


def test_the_citing_work_keeps_all_its_ids(read):
    [document] = read("citing_pmid,citing_doi,cited_pmid,cited_doi\n1,10.1000/a,2,10.1000/b\n1,,3,\n")
    assert document.record == Record("1", "10.1000/a")
    assert document.references == [Record("2", "10.1000/b"), Record("3")]


@pytest.mark.parametrize("form", ["{}; {}", "{};{}", "{}|{}", "{}, {}", "{} {}", "['{}', '{}']"])
def test_a_cell_may_list_several_cited_works(read, form):
    dois = ["10.1000/(sici)1:2<3::aid>3.0.co;2-e", "10.1000/b"]
    [document] = read(f'citing,cited\n10.1000/a,"{form.format(*dois)}"\n')
    assert [cited.doi for cited in document.references] == dois
    [document] = read(f'citing_pmid,cited_pmid\n1,"{form.format(2222, 3333)}"\n')
    assert [cited.pmid for cited in document.references] == ["2222", "3333"]


@pytest.mark.parametrize("cell", ["Lee, 2001", "doi: 10.1000/b", "doi:10.1000/b pmid:5"])
def test_one_id_with_spaces_is_no_list(read, cell):
    assert len(read(f'citing,cited\nA,"{cell}"\n')[0].references) == 1


def test_years_come_from_dates_or_are_told_to_be_unknown(read):
    papers = read("id,title,year,date\n1,A,,2019-03-04\n2,B,,20180304\n3,C,,3/4/17\n4,D,,\n")
    assert [paper.record.year for paper in papers] == [2019, 2018, None, None]
    assert "four digits: 1" in read.said


def test_a_row_of_totals_is_no_paper(read):
    assert [paper.record.title for paper in read("id,title,pmid\nSum,Sum,1\nb,B,2\nTotal,,3\n")] == [
        "Sum",
        "B",
    ]


def test_accents_read_the_same_however_they_are_composed(read):
    assert read("id,title\n1,Cafe\u0301\n") == read("id,title\n1,Caf\xe9\n")


def test_rounded_ids_are_refused(read):
    with pytest.raises(InputError, match="rounded an id"):
        read("citing,cited\n2.01E+09,22\n")


def test_a_guessed_encoding_is_told(read):
    [paper] = read("id,title\n1,Das schöne Mädchen läuft über die Straße\n".encode("cp1252"))
    assert paper.record.title == "Das schöne Mädchen läuft über die Straße"
    assert "not valid UTF-8" in read.said


def test_headings(read):
    rows = "1,PMC9,Humans,N\n2,,D000818,N\n1,,Mice/genetics,N\n1,,Mice,Y\n2,,*Rats; Dogs,\n"
    assert read("pmid,pmcid,descriptor,major\n" + rows) == [
        Document(
            Kind.ENRICHMENT,
            Record("1", pmcid="PMC9"),
            headings=[Heading("Humans"), Heading("Mice", major=True)],
        ),
        Document(
            Kind.ENRICHMENT,
            Record("2"),
            headings=[Heading("Rats", major=True), Heading("Dogs"), Heading(ui="D000818")],
        ),
    ]


def test_pmc_ids(read):
    header = "Journal Title,ISSN,eISSN,Year,Volume,Issue,Page,DOI,PMCID,PMID,Manuscript Id,Release Date\n"
    assert read(header + '"Res, Two",1,2,2001,3,1,61,,PMC13,112,,live\n') == [
        Document(
            Kind.ENRICHMENT, Record("112", "", "PMC13", year=2001, venue="Res, Two", volume="3", page="61")
        )
    ]


def test_lists_of_references_in_a_papers_table(read):
    [work] = read(
        "id,title,referenced_works\nhttps://openalex.org/W1,T,https://openalex.org/W2|https://openalex.org/W3"
    )
    assert [cited.source_id for cited in work.references] == ["openalex:W2", "openalex:W3"]
    [work] = read("id,title,referenced_works\nW1,T,\"['W2', 'https://openalex.org/W3']\"")
    assert [r.source_id for r in (work.record, *work.references)] == [f"openalex:W{n}" for n in (1, 2, 3)]
    [work] = read("pmid,title,cited_by,references\n1,T,8 9,2 3")
    assert [cited.pmid for cited in work.references] == ["2", "3"]
    [work] = read('pmid,title,cited_by,references\n1,T,,"1,234,567"')
    assert work.references == [Record("1234567")]


def test_a_search_export_without_references_says_so(read):
    read("PMID,Title,Authors,Publication Year\n1,T,Smith AB,2001\n", "search.csv")
    assert "search.csv has no references" in read.said


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("van Eck, Nees Jan", ("van Eck, Nees Jan",)),
        ("Smith AB, de Jong C", ("Smith, AB", "de Jong, C")),
        ("Smith, A.B., Jones, C.", ("Smith, A.B.", "Jones, C.")),
        ("Ann Smith, Robbert van Renesse and Wei Li 0002", ("Smith, Ann", "van Renesse, Robbert", "Li, Wei")),
        ("The ENCODE Project Consortium", ("The ENCODE Project Consortium",)),
        (
            "Pan, Y., Yu, C., Jr., Mouse Study Group, Li, X.",
            ("Pan, Y.", "Yu, C.", "Mouse Study Group", "Li, X."),
        ),
        ("Pan, Y., Yu, C., Mouse Study Group", ("Pan, Y.", "Yu, C.", "Mouse Study Group")),
        ("", ()),
    ],
)
def test_lists_of_names(cell, expected):
    assert names.from_list(cell) == expected
