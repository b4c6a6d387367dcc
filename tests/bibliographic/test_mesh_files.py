import pytest

from citeshift_graph.errors import InputError
from citeshift_graph.loaders.records import Descriptor, Thesaurus

PLACES = ("A01.236", "A10.336")


def test_the_tree_file(read):
    tree = " Glands, Human;A10.336\r\n Body;A01\r\n Glands, Human;A01.236\r\n Cut sho"
    assert read(tree, "2019/mtrees2025.bin") == [
        Thesaurus([Descriptor("Body", "", ("A01",)), Descriptor("Glands, Human", "", PLACES)], 2025)
    ]
    assert "valid tree number: 1" in read.said


def test_the_tab_table(read):
    rows = "Tree Number\tDesc Ui\tTerm\nA01.236\tD000001\tGlands\nA10.336\tD000001\tGlands\n"
    assert read(rows.encode("utf-16"), "2017MeshTree.txt") == [
        Thesaurus([Descriptor("Glands", "D000001", PLACES)], 2017)
    ]


def test_xml_and_ascii_agree(read):
    xml = """<DescriptorRecordSet><DescriptorRecord>
      <DescriptorUI>D000001</DescriptorUI><DescriptorName><String>Glands</String></DescriptorName>
      <SeeRelatedList><DescriptorUI>D000009</DescriptorUI><String>Other</String></SeeRelatedList>
      <TreeNumberList><TreeNumber>A01.236</TreeNumber><TreeNumber>A10.336</TreeNumber></TreeNumberList>
      <ConceptList><Concept><TermList><Term><String>Glands</String></Term><Term><String>Gland</String></Term>
      <Term><String>a = b</String></Term></TermList></Concept></ConceptList></DescriptorRecord>
      <DescriptorRecord><DescriptorUI>D008297</DescriptorUI><DescriptorName><String>Male</String></DescriptorName>
      </DescriptorRecord></DescriptorRecordSet>"""
    ascii_ = (
        "*NEWRECORD\nRECTYPE = D\nMH = Glands\nPRINT ENTRY = Gland|T023|NON\nENTRY = a = b\n"
        "MN = A01.236\nMN = A10.336\nUI = D000001\n\n*NEWRECORD\nRECTYPE = D\nMH = Male\nUI = D008297"
    )
    expected = [Descriptor("Glands", "D000001", PLACES, ("Gland", "a = b")), Descriptor("Male", "D008297")]
    assert read(xml, "desc2026.xml") == read(ascii_, "d2026.bin") == [Thesaurus(expected, 2026)]


def test_an_empty_thesaurus_never_replaces_a_tree(read):
    with pytest.raises(InputError, match="no MeSH tree numbers"):
        read("<DescriptorRecordSet/>")
