"""The report of the demo corpus says what the commands say."""

import re
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from citeshift_graph import demo_corpus
from citeshift_graph.answers import story
from citeshift_graph.report.page import contents, document, network, rankings, stories

ROWS = "#ranking-table tbody tr"


@pytest.fixture(scope="module")
def demo(empty_desk, tmp_path_factory):
    desk, folder = empty_desk(workers=1), tmp_path_factory.mktemp("articles")
    demo_corpus.write_corpus(folder)
    desk.run(folder, periods=demo_corpus.PERIODS, seed=7, min_citers=6, min_count=5)
    return desk


@pytest.fixture(scope="module")
def report(demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    demo.report(output=path)
    return path


def titles(page):
    return page.locator(f"{ROWS} a").all_inner_texts()


def test_rankings_are_those_of_top(demo, report, opened):
    page = opened(report)
    expect(page.locator("#ranking-finding")).to_contain_text("4 of 72 works changed at q < 0.05")
    expect(page.locator(f"{ROWS} .passed")).to_have_count(4)
    for by in ("evidence", "trend", "score", "cited", "rising", "falling"):
        page.get_by_role("button", name=rankings.TITLES[by], exact=True).click()
        assert titles(page) == list(demo.top(by=by, limit=10)["title"])
    page.get_by_role("button", name="Retracted").click()
    assert titles(page) == list(demo.query("MATCH (w {retracted: true}) RETURN w.title AS title")["title"])


def test_sorting_and_searching(demo, report, opened):
    page, top = opened(report), demo.top(limit=100)
    for ascending in (False, True):
        page.get_by_role("button", name="Drift").click()
        assert titles(page) == list(top.sort_values("drift", ascending=ascending)["title"][:10])
    page.fill("#ranking-search", f" {top['id'][40].upper()} ")
    assert titles(page) == [top["title"][40]]
    page.fill("#ranking-search", "zebra")
    expect(page.locator("#ranking-table")).to_have_text("No row here matches the search.")


def test_a_story_is_that_of_explain(demo, report, opened):
    page, work = opened(report), demo.top(limit=1)["id"][0]
    told = demo.explain(work)
    page.locator(ROWS).first.click()
    expect(page.locator("#story dd")).to_have_text(list(told[story.SUMMARY]["finding"]))
    expect(page.locator("#story .typical p")).to_have_text(list(told[story.SENTENCES]["sentence"]))
    curve, change = page.locator("#story .chart").evaluate_all("plots => plots.map(plot => plot.data[0].y)")
    assert curve == pytest.approx(list(told[story.YEARS]["share"]), rel=1e-4)
    assert change == pytest.approx(list(told[story.CHANGE]["drift"]), rel=1e-4)
    [sentences] = demo.query("MATCH ({id: $id})<-[:MENTIONS]-(c) RETURN count(c) AS n", id=work)["n"]
    expect(page.get_by_role("heading", name=f"{sentences} citing sentences")).to_be_visible()

    linked = opened(report, "#" + page.url.partition("#")[2])
    expect(linked.locator("#story-title")).to_have_text(told[story.WORK]["title"][0])
    page.go_back()
    expect(page.locator("#story")).to_be_hidden()


def test_the_map_by_cluster_and_by_change(demo, report, opened):
    page, clusters = opened(report), demo.clusters()
    expect(page.locator("#map-panel .choice")).to_contain_text(list(clusters["label"]))
    marker = "plot => plot.data.at(-1).marker"
    assert len(set(page.locator("#map-plot").evaluate(marker)["color"])) == len(clusters)
    page.get_by_role("button", name="By change of role").click()
    assert page.locator("#map-plot").evaluate(marker)["line"]["width"].count(2) == 4
    page.locator("#map-panel .choice").first.click()
    page.locator("#map-panel .work a").click()
    expect(page.locator("#story-title")).to_have_text(demo.top(limit=1)["title"][0])


def test_figures_and_methods(report, opened):
    page = opened(report)
    assert (
        page.locator("figure img").evaluate_all("all => all.map(img => img.naturalWidth > 0)") == [True] * 4
    )
    expect(page.locator("figure table")).to_have_count(3)
    methods = page.inner_text("#methods-text")
    for setting in (
        "periods 2015-2018 and 2019-2022",
        "seed 7",
        "at least 6 citing articles",
        "by 5 or more articles",
        f"citeshift {version('citeshift')}",
    ):
        assert setting in methods
    assert re.search(r"Neo4j \d+\.\d+", methods)
    page.get_by_role("button", name="Copy the text").click()
    expect(page.locator("#methods-copy")).to_have_text("Copied")
    expect(page.locator(".caveat")).to_have_count(0)


def test_past_its_limits_it_says_what_it_left_out(demo, opened, tmp_path, monkeypatch):
    for module, limits in {
        stories: {"MOST": 3, "ROOM": 5000},
        network: {"WORKS": 20, "LINKS": 25, "ROOM": 1000},
        rankings: {"ROLE_ROWS": 8},
    }.items():
        for name, limit in limits.items():
            monkeypatch.setattr(module, name, limit)
    gathered = contents.gather(demo.workspace, None)
    held = contents.tally(gathered)
    assert (held["stories"], held["map_works"], held["map_links"]) == (3, 20, 25)
    assert held["sentences"] < 50
    (path := tmp_path / "cut.html").write_text(document.render(gathered), encoding="utf-8")
    page = opened(path)
    for words in ("first 8 of 72 rows", "stories for 3 of", "random sample", "map has 20 of the"):
        expect(page.locator("#left-out")).to_contain_text(words)
    page.locator(ROWS).first.click()
    expect(page.locator("#story")).to_contain_text("This report holds a sample of")
    page.keyboard.press("Escape")
    page.locator(ROWS).last.click()
    expect(page.locator("#story .empty")).to_contain_text("citeshift explain pmid:")


def test_when_nothing_passes_it_says_so(demo, opened, tmp_path):
    """Last, since it alters the graph."""
    demo.query("MATCH ()-[c:CHANGED]->() SET c.q = 0.05", write=True)
    demo.query("MATCH (r:Run) SET r.facts = r.facts + 1", write=True)
    demo.report(output=tmp_path / "report.html")
    page = opened(tmp_path / "report.html")
    expect(page.locator("#ranking-finding.warning")).to_contain_text("None of 72 works passes q < 0.05")
    expect(page.locator(f"{ROWS} .passed")).to_have_count(0)
    expect(page.locator(".caveat")).to_contain_text(
        "Stale: the facts have changed since change --run default"
    )
