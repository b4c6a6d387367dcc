"""What is read of a JATS article and of its references."""

import pytest

from citeshift_graph.loaders import fields
from citeshift_graph.loaders.jats import printed
from citeshift_graph.loaders.records import Record


@pytest.mark.parametrize(
    ("normalise", "text", "expected"),
    [
        (fields.clean, " a\t\n b\x00\ud800\xadc\xa0", "a bc"),
        (fields.pmid, "PMID: 00123", "123"),
        (fields.pmid, "https://pubmed.ncbi.nlm.nih.gov/123/", "123"),
        (fields.pmid, "PMC123", ""),
        (fields.pmid, "0", ""),
        (fields.pmcid, "123", "PMC123"),
        (fields.pmcid, "https://pmc.ncbi.nlm.nih.gov/articles/PMC123.2/", "PMC123"),
        (fields.doi, "https://doi.org/10.1000%2FAbC?via=x", "10.1000/abc"),
        (fields.doi, "10.1002/(SICI)82:7<1296::AID>3.0.CO;2-#", "10.1002/(sici)82:7<1296::aid>3.0.co;2-#"),
        (fields.doi, "10.1000/", ""),
        (fields.find_doi, "See (doi:10.1016/S0140(11)6).", "10.1016/s0140(11)6"),
        (fields.find_doi, "doi:10.1000/ab.PMID:123", "10.1000/ab"),
        (fields.find_doi, "doi:10.1000/ab[PubMed]", "10.1000/ab"),
        (fields.find_doi, "doi:10.1093/pubmed/23.4.346", "10.1093/pubmed/23.4.346"),
        (fields.find_doi, "https://www.biorxiv.org/content/10.1101/123456v2.full.pdf", "10.1101/123456"),
        (fields.year, "1998 Dec-1999 Jan", 1998),
        (fields.year, "in press 12345", None),
        (fields.first_page, "pp. S28–35", "S28"),
    ],
)  # fmt: skip
def test_fields(normalise, text, expected):
    assert normalise(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "de Vries AB, Ng C, et al. Moths hum at dusk. J Moth Res. 2004 Mar 3;8(2):21-9. doi:10.5555/x.",
        "de Vries AB, Ng C (2004) Moths hum at dusk. J Moth Res 8: 21–29.",
        "de Vries, A. B. & Ng, C. Moths hum at dusk. J Moth Res 8, 21–29 (2004).",
        "de Vries, A. B., & Ng, C. (2004). Moths hum at dusk. J Moth Res, 8(2), 21-29.",
        "de Vries, A.B.; Ng, C. Moths hum at dusk. J Moth Res 2004, 8, 21–29.",
        "A. B. de Vries and C. Ng, “Moths hum at dusk,” J Moth Res, vol. 8, no. 2, pp. 21–29, 2004.",
        "de Vries A. B., and Ng C., “Moths hum at dusk,” J Moth Res 8, no. 2 (2004): 21–29.",
    ],
)
def test_printed_styles(text):
    work = printed.parse(text)
    assert [name.partition(",")[0] for name in work.authors] == ["de Vries", "Ng"]
    found = work.title, work.venue, work.year, work.volume, work.page, work.text
    assert found == ("Moths hum at dusk", "J Moth Res", 2004, "8", "21", "")


@pytest.mark.parametrize("ending", ["arXiv 2016, 1611.01144.", "Proc Biol Sci. 2016;283(1823)."])
def test_other_numbers_are_not_taken_for_the_year(ending):
    assert printed.parse(f"Ng C. Moths hum at dusk. {ending}").year == 2016


def test_a_journal_is_not_taken_for_a_title():
    work = printed.parse("Ng, C. (2014). Plant Physiol. Biochem. 23, 603–617.")
    assert (work.title, work.venue, work.volume) == ("", "Plant Physiol. Biochem", "23")
    assert printed.parse("Personal communication.") == Record(text="Personal communication.")


@pytest.fixture
def references(read, article):
    return lambda content: read(article(refs=f"<ref>{content}</ref>"))[0].references


def test_a_scholar_link_gives_the_metadata(references):
    query = "journal=Moths &amp; Men&amp;title=Hum&amp;author=Ann B Lee&amp;volume=8&amp;publication_year=2004&amp;pages=21-9&amp;"  # noqa: E501
    link = f'<ext-link ext-link-type="google-scholar" xlink:href="{query}"/>'
    assert references(f"<mixed-citation>unreadable{link}</mixed-citation>") == [
        Record(title="Hum", authors=("Lee, Ann B",), year=2004, venue="Moths & Men", volume="8", page="21")
    ]


def test_twins_pool_their_ids_and_two_works_do_not(references):
    tagged = '<source>J</source><year>2004</year><pub-id pub-id-type="pmid">7</pub-id>'
    twins = (
        f"<citation>{tagged}</citation>"
        '<citation citation-type="display-unstructured">Hum. doi:10.5555/x</citation>'
    )
    assert references(twins) == [Record(pmid="7", doi="10.5555/x", year=2004, venue="J")]
    two = (
        "<mixed-citation>(a) Lee A. J Hum 2004;8:21.</mixed-citation>"
        "<mixed-citation>(b) Lee A. J Hum 2004;8:35.</mixed-citation>"
    )
    assert [work.page for work in references(two)] == ["21", "35"]


def test_a_pmid_does_not_run_into_the_doi_before_it(references):
    [work] = references('<mixed-citation>10.5555/x1<pub-id pub-id-type="pmid">77</pub-id></mixed-citation>')
    assert (work.doi, work.pmid) == ("10.5555/x1", "77")


def test_a_books_source_is_its_title(references):
    book = "<source>On Moths</source><publisher-name>Acme</publisher-name>"
    assert references(f'<element-citation publication-type="book">{book}</element-citation>') == [
        Record(title="On Moths", venue="Acme")
    ]


def test_own_record(read, article):
    meta = """<article-id pub-id-type="pmc">12</article-id><article-id pub-id-type="doi">10.5555/X</article-id>
        <title-group><article-title>On <italic>moths</italic><xref rid="n">*</xref></article-title></title-group>
        <contrib-group>
        <contrib contrib-type="author"><name><surname>Lee</surname><given-names>Ann</given-names></name></contrib>
        <contrib contrib-type="author"><collab>Moth Club<contrib-group><contrib><name><surname>Ng</surname>
        </name></contrib></contrib-group></collab></contrib>
        <contrib contrib-type="editor"><name><surname>Roe</surname></name></contrib></contrib-group>
        <volume>3</volume><elocation-id>e9</elocation-id>"""
    assert read(article(meta=meta))[0].record == Record(
        doi="10.5555/x",
        pmcid="PMC12",
        title="On moths",
        authors=("Lee, Ann", "Moth Club"),
        volume="3",
        page="e9",
    )


@pytest.mark.parametrize(
    ("dates", "year"),
    [
        ({'pub-type="epub"': 2011, 'pub-type="ppub"': 2012}, 2012),
        ({'date-type="pub" publication-format="electronic"': 2011, 'date-type="collection"': 2012}, 2012),
        ({'date-type="pmc-release"': 2013, 'pub-type="nihms-submitted"': 2010, "": 2012}, 2012),
        ({'pub-type="pmc-release"': 2013}, 2013),
    ],
)
def test_year(read, article, dates, year):
    meta = "".join(f"<pub-date {kind}><year>{value}</year></pub-date>" for kind, value in dates.items())
    assert read(article(meta=meta))[0].record.year == year


def flag(name, value):
    return f"<custom-meta><meta-name>{name}</meta-name><meta-value>{value}</meta-value></custom-meta>"


def test_versions_rank_by_stage_and_then_by_number(read, article):
    number = '<article-id pub-id-type="pmcid-ver">PMC1.{}</article-id>'.format
    rising = [
        number(5) + flag("pmc-prop-preprint", "yes"),
        '<article-id pub-id-type="manuscript">NIHMS1</article-id>',
        number(3) + flag("pmc-prop-manuscript", "yes"),
        number(1) + flag("pmc-prop-manuscript", "no"),
        number(2),
    ]
    versions = [read(article(meta=meta))[0].version for meta in rising]
    assert versions == sorted(set(versions))


@pytest.mark.parametrize(
    ("meta", "retracted"),
    [
        (flag("is-retracted", "yes"), True),
        (flag("is-retracted", "no"), False),
        ('<related-article related-article-type="retraction-forward"/>', True),
        ('<related-article related-article-type="retracted-article"/>', False),
        ("<title-group><article-title>RETRACTED ARTICLE: Moths</article-title></title-group>", True),
        ("<title-group><article-title>Retracted papers on moths</article-title></title-group>", False),
    ],
)
def test_a_retracted_article_and_not_its_notice(read, article, meta, retracted):
    assert read(article(meta=meta))[0].retracted is retracted


def test_many_articles_in_one_file(read, article):
    articles = "".join(
        article(meta=f'<article-id pub-id-type="pmid">{n}</article-id>') for n in range(1, 301)
    )
    documents = read(f"<pmc-articleset>{articles}</pmc-articleset>")
    assert [(int(d.record.pmid), len(d.references)) for d in documents] == [(n, 9) for n in range(1, 301)]


def test_a_title_about_pubmed_gives_no_pmid():
    assert printed.parse("Ng C. PubMed: 20 years on. J Lib. 2016;3:4.").pmid == ""


def test_dates_of_retraction_and_of_an_online_issue(read, article):
    def dated(*dates):
        meta = "".join(f"<pub-date {kind}><year>{year}</year></pub-date>" for kind, year in dates)
        [document] = read(article(meta=meta))
        return document.record.year, document.retracted

    retraction = 'date-type="retraction" publication-format="electronic"'
    assert dated((retraction, 2021), ('date-type="pub"', 2018)) == (2018, True)
    assert dated(('pub-type="epub"', 2018), ('pub-type="ecollection"', 2019)) == (2019, False)
