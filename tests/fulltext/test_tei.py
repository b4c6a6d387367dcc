from citeshift_graph.loaders.records import Kind, Record

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>On moths</title></titleStmt>
<publicationStmt><date type="published" when="2016-03-08"/></publicationStmt>
<sourceDesc><biblStruct><analytic><author><persName><forename>Ann</forename><surname>Roe</surname></persName>
</author></analytic><idno type="DOI">10.5555/Moths</idno></biblStruct></sourceDesc></fileDesc></teiHeader>
<text><body>
<div><head n="2">Methods</head><p>Moths hum <ref type="bibr" target="#b0">[1,</ref><ref type="bibr"
 target="#b1">2]</ref>. Nobody knows why.</p></div>
<div><head n="2.1">Traps</head><p><s>We set traps.</s><s>They work <ref type="bibr">(Lee et al., 2004;</ref>
 <ref type="bibr">Other, 1999)</ref>.</s></p></div>
</body><back><div type="references"><listBibl>
<biblStruct xml:id="b0"><analytic><title level="a">Hum</title><author><persName><forename>A</forename>
<forename>B</forename><surname>Lee</surname></persName></author><idno type="PMID">7</idno></analytic>
<monogr><title level="j">J Hum</title><imprint><biblScope unit="volume">8</biblScope>
<biblScope unit="page" from="21" to="29"/><date when="2004"/></imprint></monogr></biblStruct>
<biblStruct xml:id="b1"><monogr><title level="m">The moth book</title><imprint><publisher>Acme</publisher>
</imprint></monogr></biblStruct>
</listBibl></div></back></text></TEI>"""


def test_records(read):
    [document] = read(TEI)
    assert document.kind is Kind.TEI
    assert document.record == Record(doi="10.5555/moths", title="On moths", authors=("Roe, Ann",), year=2016)
    assert document.references == [
        Record(pmid="7", title="Hum", authors=("Lee, A B",), year=2004, venue="J Hum", volume="8", page="21"),
        Record(title="The moth book", venue="Acme"),
    ]


def test_contexts(read):
    [document] = read(TEI, all_sentences=True)
    assert [(c.text, c.section, c.starts, c.ends, c.refs) for c in document.contexts] == [
        ("Moths hum [1,2].", "Methods", [11, 13], [12, 14], [0, 1]),
        ("They work (Lee et al., 2004; Other, 1999).", "Methods", [11], [27], [0]),
    ]
    assert document.sentences == ["Nobody knows why.", "We set traps."]


def test_a_missing_year_is_remarked_on(read):
    remarks = []
    read(TEI.replace(' when="2016-03-08"', ""), remark=remarks.append)
    assert len(remarks) == 1
    assert "no year" in remarks[0]


def test_real_files(read, data):
    paths = sorted((data / "exports").glob("*.tei.xml"))
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        [document] = read(text)
        assert len(document.references) == text.count("<biblStruct") - 1
        assert sum(len(context.refs) for context in document.contexts) >= text.count('target="#b')
