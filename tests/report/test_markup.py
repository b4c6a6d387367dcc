"""Titles and sentences stay text, and the highlight falls on the citation."""

import pytest
from playwright.sync_api import expect

from citeshift_graph.loaders.records import Context, Document, Kind, Record
from tests.corpus import load_documents

MARKUP = '</script><!-- <img src=x onerror=alert(1)> <b>bold</b> &amp; {{ 7 * 7 }} $x$ "q"'
FIRST = Record(pmid="1", title=f"Émigré yeast {MARKUP}", authors=("<i>Ann</i>, A",), year=2000, venue=MARKUP)
SECOND = Record(doi="10.1000/<b>#2?'%", title=f"Wild flies {MARKUP}", authors=("Bob, B",), year=2001)
# Letters beyond U+FFFF take two units in JavaScript.
SENTENCE = f"𝛼𝛽 🧬 {MARKUP} was shown [𝟙] and 🧪 later [2]."


def citing(number):
    starts = [SENTENCE.index("[𝟙]"), SENTENCE.index("[2]")]
    context = Context(SENTENCE, MARKUP, 0, 0, starts, [start + 3 for start in starts], [0, 1])
    record = Record(pmid=str(100 + number), title=f"{number} {MARKUP}", year=2018 + number % 2, venue=MARKUP)
    return Document(Kind.JATS, record, references=[FIRST, SECOND], contexts=[context])


@pytest.fixture(scope="module")
def report(empty_desk, tmp_path_factory):
    desk, path = empty_desk(), tmp_path_factory.mktemp("markup") / "report.html"
    load_documents(desk, map(citing, range(4)))
    desk.cocite()
    desk.cluster(min_size=2)
    desk.query("MATCH (c:Cluster) SET c.label = $label", write=True, label=MARKUP)
    desk.report(output=path)
    return path


def test_titles_stay_text(report, opened):
    page = opened(report)
    expect(page.locator("header .lead")).to_contain_text(MARKUP)
    expect(page.locator("#ranking-table a")).to_have_text([SECOND.title, FIRST.title])
    expect(page.locator("#map-panel .choice")).to_contain_text(MARKUP)
    expect(page.locator("#map-labels")).to_contain_text("<i>Ann</i>")
    page.fill("#ranking-search", "EMIGRE </script>")
    expect(page.locator("#ranking-table a")).to_have_text([FIRST.title])
    expect(page.locator("img:not(figure img)")).to_have_count(0)


@pytest.mark.parametrize(("work", "citation"), [(FIRST, "[𝟙]"), (SECOND, "[2]")])
def test_a_story_highlights_only_its_own_citation(report, opened, work, citation):
    page = opened(report)
    page.locator("#ranking-table a", has_text=work.title).click()
    expect(page.locator("#story-title")).to_have_text(work.title)
    expect(page.locator("#story .quotes p")).to_have_text([SENTENCE] * 4)
    expect(page.locator("#story .quotes mark")).to_have_text([citation] * 4)


def test_a_click_on_a_line_shows_its_sentences(report, opened):
    page = opened(report)
    expect(page.locator("#map-plot .point")).to_have_count(2)
    page.locator('#map-plot [data-title="Zoom out"]').click()
    page.locator("#map-plot").scroll_into_view_if_needed()
    boxes = [point.bounding_box() for point in page.locator("#map-plot .point").all()]
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    page.mouse.click(*((a + b) / 2 for a, b in zip(*centres, strict=True)))
    expect(page.locator("#map-panel")).to_contain_text("Cited together by 4 papers")
    expect(page.locator("#map-panel blockquote p")).to_have_text([SENTENCE] * 4)
    expect(page.locator("#map-panel mark")).to_have_text(["[𝟙]", "[2]"] * 4)
    expect(page.locator("#map-tip")).to_contain_text("<i>Ann</i>")
