import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import corrections, table, text
from citeshift_graph.loaders.records import Correction

CLEAN = 'id,title\n1,"Größe, und mehr"\n2,Das schöne Mädchen läuft über die Straße\n'
ROWS = [
    {"id": "1", "title": "Größe, und mehr"},
    {"id": "2", "title": "Das schöne Mädchen läuft über die Straße"},
]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n"),
        CLEAN.replace(",", ";").replace("; und", ", und"),
        CLEAN.replace("id,title", " ID , Title "),
        "sep=,\nMy papers,\n,\n" + CLEAN + "\n  \n,,\n",
        CLEAN.replace("\n2", "\nid,title\n2"),
        "```csv\n" + CLEAN + "```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, content):
    assert table.read_rows(saved(content), ["id", "title"]) == ROWS


cells = st.text('ab é,;\t"\n', max_size=8).map(lambda cell: f"x{cell}x")


@given(st.lists(st.tuples(cells, cells, cells), max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_comes_back(tmp_path_factory, rows, separator):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([("a", "b", "c"), *rows])
    path = tmp_path_factory.mktemp("table") / "t.csv"
    path.write_bytes(written.getvalue().encode())
    assert [tuple(row.values()) for row in table.read_rows(path, "abc")] == rows


def test_a_stray_quotation_mark_swallows_no_row(saved):
    path = saved('id\ttitle\n1\t"Open only\n2\tPlain\n3\t"Both" ends\n')
    assert [row["title"] for row in table.read_rows(path, ["title"])] == [
        '"Open only',
        "Plain",
        '"Both" ends',
    ]


def test_unquoted_tables_keep_their_quotation_marks(saved):
    assert table.read_rows(saved('a\tb\n"x"\t"y\n'), "ab", quoted=False) == [{"a": '"x"', "b": '"y'}]


def test_lines_and_characters_survive_the_cut_between_blocks(saved, monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 33)
    assert table.read_rows(saved((CLEAN * 9).replace("\n", "\r\n")), ["id", "title"]) == ROWS * 9


def test_a_huge_cell(saved):
    assert len(table.read_rows(saved(f'id,title\n1,"{"x" * 500_000}"'), ["title"])[0]["title"]) == 500_000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,title\n1,"Two\nlines"\n2,Commas, unquoted\n', "line 4: the row has 3 cells"),
        ("name,year\nx,1\n", "header with the columns id, title"),
    ],
)
def test_what_is_ambiguous_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message):
        table.read_rows(saved(content), ["id", "title"])


def test_whole_numbers():
    for cell in ("1234567", "1234567.0", "1,234,567", "1.234.567", "1\xa0234\xa0567", "1.234567E+06"):
        assert table.whole(cell) == "1234567"
    assert table.whole("3E+00") == "3"
    for cell in ("3E+01", "0704.0001", "1.23E+06", "10.1000/1.0", "P02-1040", "007", ""):
        assert table.whole(cell) == cell


def test_corrections(saved):
    path = saved("First;Second;Verdict\npmid:1;10.1000/X;Same\n23.0;45;different\n45;23;no\n")
    assert corrections.read(path) == [Correction("pmid:1", "10.1000/X", True), Correction("23", "45", False)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [("1,2,maybe", "line 2: the verdict"), ("1,,same", "two ids"), ("1,2,same\n2,1,different", "both")],
)
def test_bad_corrections(saved, rows, message):
    with pytest.raises(InputError, match=message):
        corrections.read(saved("first,second,verdict\n" + rows))
