import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.loaders import formats, scopus_references, wos
from citeshift_graph.loaders.records import Kind, Record

WOS_TEXT = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Lee, A
   Dam, B
TI Networks as
   channels
SO INVENTED SCIENCE
CR Roe B, 2000, ADMIN SCI QUART, V45, P425
   Burt R. S., 1992, STRUCTURAL HOLES SOC
PY 2004
VL 15
AR e5
UT WOS:000123
ER

EF"""
WOS_TABLE = (
    "PT\tAU\tTI\tSO\tCR\tPY\tVL\tAR\tUT\nJ\tLee, A; Dam, B\tNetworks as channels\tINVENTED SCIENCE\t"
    "Roe B, 2000, ADMIN SCI QUART, V45, P425; Burt R. S., 1992, STRUCTURAL HOLES SOC"
    "\t2004\t15\te5\tWOS:000123\t\n"
)


def brief(record):
    return "|".join(
        str(part or "")
        for part in (
            "; ".join(record.authors),
            record.year,
            record.title,
            record.venue,
            record.volume,
            record.page,
            record.doi,
        )
    )


def test_both_forms_of_web_of_science_agree(read):
    [document] = read(WOS_TEXT)
    assert read(WOS_TABLE.encode("utf-16")) == [document]
    assert (document.kind, document.record.source_id, len(document.references)) == (Kind.WOS, "wos:000123", 2)
    assert brief(document.record) == "Lee, A; Dam, B|2004|Networks as channels|INVENTED SCIENCE|15|e5|"


def test_a_record_cut_short_is_not_taken_for_whole(read):
    assert read(WOS_TEXT.partition("   Burt")[0]) == []
    assert "ends within them: 1" in read.said


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        (
            "van Eck NJ, 2009, J INF, V60, P1635, DOI DOI 10.1000/A",
            "van Eck, NJ|2009||J INF|60|1635|10.1000/a",
        ),
        ("GRANOVET.MS, 1973, AM J SOCIOL, V78, P1360", "GRANOVET, MS|1973||AM J SOCIOL|78|1360|"),
        ("DE LA CRUZ J, 1990, PNAS, V0005, pR53", "DE LA CRUZ, J|1990||PNAS|5|R53|"),
        ("Tufte Edward R., 1983, VISUAL DISPLAY", "Tufte, Edward R.|1983||VISUAL DISPLAY|||"),
        ("Karp Peter, 2002, Bioinf, V18 Suppl 1, pe302", "Karp, Peter|2002||Bioinf|18|e302|"),
        ("*WORLD BANK, WORLD DEV REP 2003 S", "WORLD BANK|||WORLD DEV REP 2003 S|||"),
        ("[Anonymous], 1999, VISION, FORM, P11", "|1999||VISION, FORM||11|"),
        ("Li X, 2020, ARX, DOI [10.48550/arXiv.1, DOI 10.1000/B;EPUB]", "Li, X|2020||ARX|||10.1000/b"),
        ("Wu C, 2009, GEN BIOL, V10, ARTN R130", "Wu, C|2009||GEN BIOL|10|R130|"),
    ],
)
def test_web_of_science_references(cited, expected):
    assert brief(wos.reference(cited)) == expected


ARTICLE = "Lee, A.B.; de Wit, C.|2000|Rats, mice; and men|J. Inv.|18|12|"
BOOK = "Kuhn, T.S.|1962|The Structure of It|The Structure of It|||"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (
            "Lee, A.B., de Wit, C., Rats, mice; and men (2000) J. Inv., 18 (3), pp. 12-20. , DOI 10.1000/X; "
            "Kuhn, T.S., (1962) The Structure of It, , Chicago: UCP",
            [ARTICLE + "10.1000/x", BOOK],
        ),
        (
            "Lee, A., (1996) Cell, 85, p. 785; Hansen, Cavenee, Genetics of it (1987) Res., 47, pp. S5-S7",
            ["Lee, A.|1996||Cell|85|785|", "Hansen; Cavenee|1987|Genetics of it|Res.|47|S5|"],
        ),
        (
            "Lee A.B., de Wit C., Et al., Rats, mice; and men, J. Inv., 18, 3, pp. 12-20, (2000); "
            "Kuhn T.S., The Structure of It, (1962)",
            [ARTICLE, BOOK],
        ),
        (
            "Lee A.B.; de Wit C., Rats, mice; and men, J. Inv., 18, pp. 12-20, (2000); "
            "No author here, Lancet, 5, (2023)",
            [ARTICLE, "|2023|No author here|Lancet|5||"],
        ),
        ("Lee, A., (2004) Nature Medicine, , in press", ["Lee, A.|2004||Nature Medicine|||"]),
    ],
)
def test_scopus_styles(cell, expected):
    assert list(map(brief, scopus_references.parse(cell))) == expected


def test_scopus_junk_is_text_alone():
    first, second, cited = scopus_references.parse(
        "note; noteRoe, B., McGinnis, R.E., (1993) Genet., 52, p. 506"
    )
    assert first == second == Record(text="note")
    assert brief(cited) == "Roe, B.; McGinnis, R.E.|1993||Genet.|52|506|"


TOKENS = [
    ", ",
    "; ",
    " ",
    "(2001)",
    "Lee",
    "A.",
    "pp. 3",
    "V1",
    "P2",
    "12",
    "DOI ",
    "[",
    "10.1000/x",
    "note",
    "*",
]


@given(st.lists(st.sampled_from(TOKENS), max_size=14).map("".join))
def test_no_reference_is_empty(cell):
    assert Record() not in scopus_references.parse(cell)
    assert not cell or wos.reference(cell) != Record()


SCOPUS = "Authors,Title,Year,Source title,Volume,Page start,Abstract,References,PubMed ID,EID\n"


def test_scopus_rows(read):
    cited = "; ".join(f"Roe, B., (199{n}) Cell, {n}, p. 7" for n in (1, 2, 3))
    start = '"Lee, A., Dam, B.",NPP<inf>gap</inf>,2015,Ecology,60,184,'
    whole, slipped = read(
        f'{SCOPUS}{start}Text,"{cited}",11,2-s2.0-1\n{start}"A "b", c","{cited}",12,2-s2.0-2\n'
    )
    assert brief(whole.record) == brief(slipped.record) == "Lee, A.; Dam, B.|2015|NPPgap|Ecology|60|184|"
    assert (whole.record.pmid, slipped.record.source_id) == ("11", "scopus:2-s2.0-2")
    assert slipped.references == whole.references
    assert "too many cells" in read.said


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Authors,Title,Year,EID\nLee A.,T,2020,2-s2.0-1\n", "Include references"),
        ("PT J\nAU Lee, A\nTI T\nER\n", "Full Record and Cited References"),
        ('[{"id": "https://openalex.org/W1"}]', "referenced_works"),
    ],
)
def test_an_export_without_references_loads_and_says_what_to_export(read, content, advice):
    assert len(read(content, "export.txt")) == 1
    assert "export.txt has no references" in read.said
    assert advice in read.said


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.txt", "TY  - JOUR\nTI  - T\nER  - \n", "RIS"),
        ("a.bib", "% Saved\n@article{lee2000,\n title={T},\n}", "BibTeX"),
        ("a.enw", "%0 Journal Article\n%T T\n", "EndNote"),
        ("a.xml", "<xml><records/></xml>", "EndNote"),
        ("a.txt", "<1>\nVN  - Ovid Technologies\nUI  - 11\n", "Ovid"),
        ("a.txt", "Scopus\nEXPORT DATE: 1 May 2024\n", "Scopus's plain text"),
        ("a.xlsx", b"PK\x03\x04", "CSV"),
        ("savedrecs.xls", b"\xd0\xcf\x11\xe0\0\0", "CSV"),
        ("a.pdf", "%PDF-1.7", "GROBID"),
        ("dblp.xml", "<dblp/>", "AMiner"),
        ("c2024.bin", "*NEWRECORD\nRECTYPE = C\nNM = x\n", "descYYYY.xml"),
        ("a.txt", "11\n22\n33\n", "list of numbers"),
        ("a.csv", "from,to\n1,2\n", "citing and cited"),
        ("a.csv", "first,second,verdict\n1,2,same\n", "--corrections"),
        ("README.md", "| id | title |\n", "no articles"),
    ],
)
def test_other_formats_are_named(read, name, content, told):
    with pytest.raises(formats.UnknownFormat, match=f"{name} .*{told}"):
        read(content, name)


def test_a_doi_wrapped_to_the_next_line_is_no_further_reference(read):
    [article] = read(WOS_TEXT.replace("P425", "P425, DOI\n   10.1000/ab"))
    assert [cited.doi for cited in article.references] == ["10.1000/ab", ""]


def test_stray_quotation_marks_join_no_web_of_science_records(read):
    titles = ['"Open only', "Between", 'A disk of 5"']
    rows = "".join(f"J\tLee, A\t{title}\tWOS:{n}\n" for n, title in enumerate(titles))
    assert [article.record.title for article in read("PT\tAU\tTI\tUT\n" + rows)] == titles


def test_a_line_break_typed_into_a_web_of_science_cell(read):
    assert read(WOS_TABLE.replace("Networks as channels", '"Networks as\nchannels"')) == read(WOS_TABLE)
