"""Expected counts come from the data's own descriptions, or from counting tags in the raw files."""

import gzip
import re

import pytest


@pytest.fixture
def file(read, data):
    def documents(name):
        content = (data / name).read_bytes()
        return read(gzip.decompress(content) if name.endswith(".gz") else content, name)

    return documents


def references(documents):
    return [reference for document in documents for reference in document.references]


def test_the_three_web_of_science_files_are_equal(file):
    plain = file("exports/wos_plaintext.txt")
    assert len(plain) == 50
    assert (
        plain
        == file("exports/wos_tab_delimited_win_utf8.txt")
        == file("exports/wos_tab_delimited_win_utf16.txt")
    )


@pytest.mark.parametrize("name", ["wos_plaintext.txt", "tethne_wos_altman_yale.txt"])
def test_every_web_of_science_reference_is_read(file, data, name):
    raw = (data / "exports" / name).read_text("utf-8")
    cited = references(file(f"exports/{name}"))
    assert len(cited) == sum(block.count("\n") for block in re.findall(r"^CR .*\n(?:   .*\n)*", raw, re.M))
    assert sum(bool(reference.text) for reference in cited) < len(cited) / 100


@pytest.mark.parametrize(
    "name", ["mk_scopus_2016", "tethne_scopus", "asreview_baseline_scopus", "bmx_scopus_sample"]
)
def test_nearly_all_scopus_references_can_be_matched(file, name):
    cited = references(file(f"exports/{name}.csv"))
    assert sum(bool(r.year and (r.title or (r.authors and r.venue))) for r in cited) > 0.97 * len(cited) > 0


def test_acl(file):
    assert len(file("acl/papers.csv")) == 18_041
    assert len(references(file("acl/citations.csv"))) == 82_898


def test_headings_table(file):
    assert len(file("pmc/mesh-headings.csv")) == 1_414


def test_mesh_2018(file):
    [mesh] = file("mesh/mtrees2018.bin")
    places = {number for descriptor in mesh.descriptors for number in descriptor.tree_numbers}
    assert (mesh.year, len(places | {number[0] for number in places})) == (2018, 58_760)


def test_pubmed(file, data):
    for path in (data / "pubmed").iterdir():
        raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        documents = file(f"pubmed/{path.name}")
        assert sum(len(d.headings) for d in documents) == raw.count(b"<MeshHeading>") + raw.count(b"\nMH  - ")
        assert len(references(documents)) == (raw.count(b"<Reference>") or raw.count(b'RefType="Cites"'))


def test_aminers_fields_share_their_ids(file, data):
    for field in ("databases", "graphics", "networks", "theory"):
        documents = file(f"aminer/{field}.txt")
        assert len(documents) == (data / f"aminer/{field}.txt").read_bytes().count(b"\n#index")
        assert {document.record.source_id.partition(":")[0] for document in documents} == {"aminer-fields"}
