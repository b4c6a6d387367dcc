import json

import pytest

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import text
from citeshift_graph.loaders.records import Document, Heading, Kind, Record

DIALECTS = {
    "aminer-2": "2\n#*A &amp; B.\n#@Ann Lee,Bo van Dam\n#year1995\n#confVLDB\n#citation-1\n"
    "#index5\n#arnetid9\n#%6\n#!Text\n\n#*C.\n#@\n#year\n#conf\n#index6\n",
    "aminer-fields": "#*A &amp; B.\r\n#@Ann Lee, Bo van Dam\r\n#t1995\r\n#cVLDB\r\n#index5\r\n#%6\r\n"
    "#!\r\n  \r\n#*C.\r\n#index6\r\n#% \r\n",
    "aminer-papers": "#index 5\n#* A &amp; B.\n#@ Ann Lee;Bo van Dam\n#o X;Y\n#t 1995\n#c VLDB\n#% 6\n\n"
    "#index 6\n#* C.\n",
}
PAPERS = [
    {
        "id": 5,
        "title": "A & B.",
        "authors": [{"name": "Ann Lee"}, "Bo van Dam"],
        "year": 1995,
        "venue": {"raw": "VLDB"},
        "volume": "null",
        "n_citation": 1,
        "references": [6],
    },
    {"_id": "6", "title": "C.", "venue": {"type": 0}, "year": 0, "authors": None},
]
WORK = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.1000/AB",
    "title": "On <i>mice</i>",
    "publication_year": 2020,
    "ids": {
        "pmid": "https://pubmed.ncbi.nlm.nih.gov/11",
        "pmcid": "https://www.ncbi.nlm.nih.gov/pmc/articles/5",
    },
    "authorships": [{"author": {"display_name": "Fran De Felice"}}],
    "primary_location": {"source": None},
    "biblio": {"volume": "34", "first_page": "16"},
    "is_retracted": True,
    "mesh": [
        {"descriptor_ui": "D1", "descriptor_name": "Mice", "is_major_topic": major} for major in (True, False)
    ],
    "referenced_works": ["https://openalex.org/W2"],
    "updated_date": "2026-01-09T10:00:00",
}


def expected(dataset):
    first = Record(
        source_id=f"{dataset}:5", title="A & B.", authors=("Lee, Ann", "van Dam, Bo"), year=1995, venue="VLDB"
    )
    return [
        Document(Kind.AMINER, first, references=[Record(source_id=f"{dataset}:6")]),
        Document(Kind.AMINER, Record(source_id=f"{dataset}:6", title="C.")),
    ]


@pytest.mark.parametrize("dataset", DIALECTS)
def test_text_dialects(read, dataset):
    assert read(DIALECTS[dataset]) == expected(dataset)
    assert read(DIALECTS[dataset], dataset="mine") == expected("mine")
    assert not read.remarks


def test_damage_is_counted_and_spares_the_rest(read):
    content = "#*Gödel\n#index7\n#%8\n".encode() + "#*数据\n#index8\n#*Cut short\n".encode("gbk")
    assert read(content)[0].record.title == "Gödel"
    assert "unreadable characters" in read.said
    assert "lack of an id: 1" in read.said


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(PAPERS),
        "\n".join(map(json.dumps, PAPERS)),
        "[\n" + "\n,".join(map(json.dumps, PAPERS)) + "\n]",
        json.dumps(PAPERS, indent=2).replace("1995", "NumberInt(1995)"),
    ],
)
def test_json_layouts_cut_anywhere(read, monkeypatch, content):
    for size in (1, 7, 50, 1000):
        monkeypatch.setattr(text, "BLOCK", size)
        assert read(content) == expected("aminer-mag")


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ('{"id": 7, "title": "Cut', "record 2 is cut short"),
        ('{"id": ' * 5000, "nested"),
        ("{no}" + " " * 99, "not valid"),
    ],
)
def test_damaged_json_is_refused(read, ending, message):
    with pytest.raises(InputError, match=message):
        read(json.dumps(PAPERS[0]) + ending)


@pytest.mark.parametrize("value", [WORK, [WORK], {"meta": {"count": 1}, "results": [WORK]}])
def test_openalex(read, value):
    record = Record(
        "11", "10.1000/ab", "PMC5", "openalex:W1", "On mice", ("De Felice, Fran",), 2020, "", "34", "16"
    )
    cited, headings = [Record(source_id="openalex:W2")], [Heading("Mice", "D1", True)]
    assert read(json.dumps(value)) == [
        Document(Kind.OPENALEX, record, 20260109, cited, headings=headings, retracted=True)
    ]


@pytest.mark.parametrize(
    "content",
    [
        "#*Gödel\n#index7\n#*?\n#index8\n",
        '[{"id": "https://openalex.org/W1", "title": "Gödel"}, {"id": "W2", "title": "?"}]',
    ],
)
def test_a_bad_byte_after_a_byte_order_mark_spoils_one_character(read, content):
    papers = read(content.encode("utf-8-sig").replace(b"?", b"\xe9"))
    assert [paper.record.title for paper in papers] == ["Gödel", "\ufffd"]
