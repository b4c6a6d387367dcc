"""Whatever the graph holds, there is a page, and it says what is missing."""

import json

import pytest
from playwright.sync_api import expect

from citeshift_graph import InputError
from citeshift_graph.loaders.records import Document, Kind, Record
from tests.corpus import load_documents


def paper(number, cited, year=None):
    references = [Record(pmid=str(work)) for work in cited]
    return Document(
        Kind.WOS, Record(pmid=str(number), title=f"Paper {number}", year=year), references=references
    )


@pytest.fixture
def page_of(opened, tmp_path):
    def write_and_open(desk):
        desk.report(output=tmp_path / "report.html")
        return opened(tmp_path / "report.html")

    return write_and_open


def test_an_empty_graph(desk, cli, opened, tmp_path):
    path = tmp_path / "new" / "Report.HTML"
    [row] = json.loads(cli("report", "--output", path, "--format", "json").stdout)
    assert (row["file"], row["stories"]) == (str(path), 0)
    expect(opened(path).locator("h1")).to_have_text("Nothing is loaded yet")


def test_wrong_options_write_nothing(desk, tmp_path):
    for output in (tmp_path, tmp_path / "savedrecs.txt"):
        with pytest.raises(InputError, match=r"ends in \.html"):
            desk.report(output=output)
    with pytest.raises(InputError, match="No run is named 'other'"):
        desk.report(output=tmp_path / "report.html", run="other")
    assert list(tmp_path.iterdir()) == []


def test_papers_with_no_references(desk, page_of):
    load_documents(desk, [paper(100, [])])
    page = page_of(desk)
    expect(page.locator("#rankings")).to_contain_text("the graph has no citations")
    expect(page.locator("#map")).to_contain_text("Run citeshift cocite")


def test_no_years_and_no_pairs(desk, page_of):
    load_documents(desk, [paper(100, [1]), paper(101, [1])])
    desk.cocite()
    page = page_of(desk)
    expect(page.locator("#map")).to_contain_text("No two works are cited together")
    page.locator("#ranking-table a").click()
    expect(page.locator("#story .quotes p")).to_have_text(["Paper 100", "Paper 101"])


def test_references_alone_give_findings(desk, page_of):
    # Work 1 is cited by all 20 papers, work 2 by the first 10 and work 3 by the last 10.
    load_documents(desk, [paper(100 + n, [1, 2 + n // 10], 2010 + n // 10) for n in range(20)])
    desk.cocite()
    page = page_of(desk)
    for ranking, work in (("Rising", "pmid:3"), ("Falling", "pmid:2")):
        page.get_by_role("button", name=ranking).click()
        expect(page.locator("#ranking-finding")).to_have_text(
            f"{ranking} at q < 0.05: 1 of the 3 works tested."
        )
        # 2 / (20 choose 10) = 1.08e-5, times 3 tests over rank 2.
        expect(page.locator("#ranking-table tbody tr")).to_contain_text(["q = 1.6e-5"])
        assert page.get_attribute("#ranking-table a", "href") == "#work=" + work.replace(":", "%3A")
    page.locator("#map-pairs tbody tr").first.click()
    expect(page.locator("#map-panel")).to_contain_text("From 5 of 10 papers")
    expect(page.locator("#map-panel blockquote p")).to_have_text([f"Paper {n}" for n in range(100, 105)])
    assert "He and Chen" not in page.inner_text("#methods-text")


def test_stale_and_incomplete_results_are_named(desk, page_of):
    load_documents(desk, [paper(100 + n, [1, 2, 3], 2010) for n in range(4)])
    desk.cocite()
    load_documents(desk, [paper(200, [1, 2], 2011)])
    desk.query("CREATE (:Run {name: 'default', status: 'incomplete', settings: '{}'})", write=True)
    desk.query("MATCH (s:Store) SET s.loading = ['articles']", write=True)
    expect(page_of(desk).locator(".caveat")).to_contain_text(
        [
            "Incomplete: a load",
            "Incomplete: change --run default",
            "Stale: the facts have changed since cocite",
        ]
    )
    assert "Stale" in desk.progress.said


def test_a_real_export(desk, data, page_of):
    desk.run(data / "exports" / "wos_plaintext.txt")
    page = page_of(desk)
    expect(page.locator("#ranking-tabs button")).to_have_text(["Most cited", "Rising", "Falling"])
    expect(page.locator("#map-panel .choice")).to_have_count(len(desk.clusters()))
    page.locator("#ranking-table a").first.click()
    expect(page.locator("#story-title")).to_have_text(desk.top(by="cited")["label"][0])
    expect(page.locator("#story .chart .bars")).to_be_visible()
