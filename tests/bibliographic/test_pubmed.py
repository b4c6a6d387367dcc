from msgspec.structs import replace

from citeshift_graph.loaders.records import Document, Heading, Kind, Record

CITATION = """<MedlineCitation><PMID Version="{version}">11</PMID>
<DateRevised><Year>{revised}</Year><Month>2</Month><Day>03</Day></DateRevised>
<Article><Journal><JournalIssue><Volume>4</Volume><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate>
</PubDate></JournalIssue><Title>Invented letters</Title></Journal>
<ArticleTitle>On <i>p53</i> in mice.</ArticleTitle><Pagination><MedlinePgn>35-42</MedlinePgn></Pagination>
<ELocationID EIdType="doi">10.1000/AB</ELocationID>
<AuthorList><Author><LastName>de Wit</LastName><ForeName>Ann B</ForeName></Author>
<Author><CollectiveName>Mouse Group</CollectiveName></Author></AuthorList>
<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>
<ArticleDate><Year>1997</Year></ArticleDate></Article>
<CommentsCorrectionsList>
<CommentsCorrections RefType="CommentIn"><RefSource>Other. 1999;1:2</RefSource><PMID>99</PMID>
</CommentsCorrections>
<CommentsCorrections RefType="Cites"><RefSource>J Old. 1967 Aug;16(2):187-211</RefSource><PMID>22</PMID>
</CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName UI="D1" MajorTopicYN="N">Mice, Inbred Strains</DescriptorName>
<QualifierName MajorTopicYN="Y">genetics</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation>"""
DATA = """<PubmedData><ArticleIdList><ArticleId IdType="pmc">PMC5</ArticleId></ArticleIdList>
<ReferenceList><Reference><Citation>J Old. 1967 Aug;16(2):187-211</Citation>
<ArticleIdList><ArticleId IdType="pubmed">22</ArticleId></ArticleIdList></Reference>
<ReferenceList><Reference><Citation>Roe BC. A study of rats. J New. 2001;5:10-2.</Citation>
<ArticleIdList><ArticleId IdType="pmc">123</ArticleId></ArticleIdList></Reference></ReferenceList>
</ReferenceList></PubmedData>"""
TEXT = """
PMID- 11
LR  - 20190203
VI  - 4
DP  - 1998 Dec-1999 Jan
TI  - On p53
      in mice.
PG  - 35-42
LID - 10.1000/AB [doi]
FAU - de Wit, Ann B
AU  - de Wit AB
CN  - Mouse Group
PT  - Retracted Publication
JT  - Invented letters
MH  - Mice, Inbred
      Strains/*genetics

PMID- 12
BTI - A book
AU  - Roe B
"""
RECORD = Record(
    "11",
    "10.1000/ab",
    "",
    "",
    "On p53 in mice.",
    ("de Wit, Ann B", "Mouse Group"),
    1998,
    "Invented letters",
    "4",
    "35",
)
OLD = Record("22", year=1967, venue="J Old", volume="16", page="187")


def citation(version=1, revised=2019):
    return CITATION.format(version=version, revised=revised)


def test_the_old_layout_with_deletions(read):
    deleted = "<DeleteCitation><PMID>7</PMID><PMID>8</PMID></DeleteCitation>"
    headings = [Heading("Mice, Inbred Strains", "D1", True)]
    assert read(f"<MedlineCitationSet>{citation()}{deleted}</MedlineCitationSet>") == [
        Document(Kind.PUBMED, RECORD, 1_2019_02_03, [OLD], headings=headings, retracted=True),
        Document(Kind.DELETION, Record("7")),
        Document(Kind.DELETION, Record("8")),
    ]


def test_nested_reference_lists(read):
    [document] = read(f"<PubmedArticle>{citation()}{DATA}</PubmedArticle>")
    assert document.record == replace(RECORD, pmcid="PMC5")
    assert document.references == [
        OLD,
        Record("", "", "PMC123", "", "A study of rats", ("Roe, BC",), 2001, "J New", "5", "10"),
    ]


def test_versions_outrank_revision_dates(read):
    versions = [read(citation(*revision))[0].version for revision in [(1, 2018), (1, 2024), (2, 2019)]]
    assert versions[0] < versions[1] < versions[2]


def test_a_book_takes_nothing_from_its_neighbour(read):
    book = """<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>Reviews</BookTitle>
      <PubDate><Year>1993</Year></PubDate></Book><ArticleTitle>A chapter</ArticleTitle>
      <ContributionDate><Year>2006</Year></ContributionDate></BookDocument></PubmedBookArticle>"""
    _, chapter = read(
        f"<PubmedArticleSet><PubmedArticle>{citation()}</PubmedArticle>{book}</PubmedArticleSet>"
    )
    assert chapter == Document(
        Kind.PUBMED, Record("12", title="A chapter", year=2006, venue="Reviews"), 10**8
    )


def test_the_text_format_agrees_with_the_xml(read):
    article, book = read(TEXT.replace("\n", "\r\n"), "saved.nbib")
    headings = [Heading("Mice, Inbred Strains", "", True)]
    assert article == Document(Kind.PUBMED, RECORD, 1_2019_02_03, headings=headings, retracted=True)
    assert (book.record.title, book.record.authors) == ("A book", ("Roe, B",))
    assert "saved.nbib has no references" in read.said


def test_a_printed_reference_is_not_taken_for_a_short_citation(read):
    def cited(text):
        references = f"<PubmedData><Reference><Citation>{text}</Citation></Reference></PubmedData>"
        own = "<MedlineCitation><PMID>1</PMID></MedlineCitation>"
        return read(f"<PubmedArticle>{own}{references}</PubmedArticle>")[0].references[0]

    book = cited("Roe B, Lee A. 2005 The origin of cells")
    assert (book.title, book.venue, book.authors[0]) == ("The origin of cells", "", "Roe, B")
    assert cited("J Old. 2005;12:34.doi:10.1000/ab").doi == "10.1000/ab"
    assert cited("J Old. 2005 Dec15-2006 Jan 1 ;12(3):34-9").page == "34"
