import json

import pytest
from typer.testing import CliRunner

from citeshift_graph.api import CiteShift
from citeshift_graph.cli import app
from citeshift_graph.errors import InputError, ServerError
from citeshift_graph.europepmc import articles, folder, service
from citeshift_graph.loaders import formats
from citeshift_graph.loaders.records import Heading, Kind
from tests.conftest import Remarks


@pytest.fixture
def offline(tmp_path):
    """Fetching articles needs no graph."""
    return CiteShift(tmp_path / "home", progress=Remarks())


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def counts(frame):
    return frame.to_dict("records")[0]


def downloaded(out):
    return sorted(int(path.stem[3:]) for path in out.glob("*.xml"))


def loaded(out):
    documents = []
    for path in sorted(out.rglob("[!.]*.*")):
        with path.open("rb") as stream:
            documents += formats.read(path.name, stream, remark=pytest.fail, own_ids=pytest.fail)
    return documents


def requests_for(europepmc, name):
    return [request for request in europepmc.requests if request[0] == name]


@pytest.mark.parametrize("always_gives_cursor", [False, True])
def test_every_page_is_fetched_into_a_folder_that_loads(europepmc, offline, out, always_gives_cursor):
    europepmc.always_gives_cursor = always_gives_cursor
    summary = counts(offline.fetch("malaria OR vivax", out))
    assert summary == {
        "matches": 7,
        "downloaded": 7,
        "already_there": 0,
        "no_full_text": 0,
        "failed": 0,
        "with_headings": 4,
    }
    assert europepmc.requests[0][1]["query"] == "(malaria OR vivax) AND OPEN_ACCESS:y"
    documents = loaded(out)
    assert sum(document.kind is Kind.JATS for document in documents) == 7
    expected = [Heading("Humans"), Heading("Malaria, Vivax", major=True)]
    assert {d.record.pmcid: d.headings for d in documents if d.headings} == {
        f"PMC{number}": expected for number in (1, 3, 5, 7)
    }
    assert not offline.home.scratch.parent.exists()


def test_an_order_stays_outside_the_brackets():
    assert articles.open_access("p53 sort_date:y") == "(p53) AND OPEN_ACCESS:y sort_date:y"


def test_a_second_run_changes_nothing(europepmc, offline, out):
    offline.fetch("malaria", out)
    before = loaded(out)
    assert counts(offline.fetch("malaria", out))["already_there"] == 7
    assert len(requests_for(europepmc, "PMC1")) == 1
    assert loaded(out) == before


def test_the_limit_counts_articles_in_the_folder(europepmc, offline, out):
    europepmc.faults["PMC2"] = [(404,)] * 2
    assert counts(offline.fetch("malaria", out, limit=4))["no_full_text"] == 1
    assert downloaded(out) == [1, 3, 4, 5]
    assert counts(offline.fetch("malaria", out, limit=5))["downloaded"] == 1
    assert downloaded(out) == [1, 3, 4, 5, 6]


def test_an_empty_result_says_so(europepmc, offline, out):
    europepmc.results = []
    assert counts(offline.fetch("zzz", out))["matches"] == 0
    assert "No open-access article matches 'zzz'" in offline.progress.said


def test_repeats_and_preprints_are_passed_over(europepmc, offline, out):
    europepmc.results += [europepmc.results[0], {"source": "PPR", "id": "PPR1"}]
    summary = counts(offline.fetch("malaria", out))
    assert (summary["downloaded"], summary["already_there"], summary["no_full_text"]) == (7, 0, 1)


@pytest.mark.parametrize("name", ["search", "PMC4"])
@pytest.mark.parametrize(
    "fault", ["cut", (429,), (500,), (503,), (200, "<html>Busy</html>"), (200, '{"version":"6.9"}')]
)
def test_passing_faults_are_retried(europepmc, offline, out, name, fault):
    europepmc.faults[name] = [fault, fault]
    assert counts(offline.fetch("malaria", out))["downloaded"] == 7
    assert len(loaded(out)) == 7 + 4


def test_retry_after_is_obeyed(europepmc, offline, out):
    europepmc.faults["search"] = [(429, "", [("Retry-After", "1")])]
    offline.fetch("malaria", out, limit=1)
    refused, retried = requests_for(europepmc, "search")
    assert retried[2] - refused[2] >= 1


def test_a_long_pause_ends_the_run(europepmc, offline, out):
    europepmc.faults["search"] = [(429, "", [("Retry-After", "3600")])]
    with pytest.raises(ServerError, match="60 minutes"):
        offline.fetch("malaria", out)


def test_an_outage_leaves_whole_files_and_the_next_run_finishes(europepmc, offline, out):
    europepmc.faults["PMC5"] = ["cut"] * service.ATTEMPTS
    with pytest.raises(ServerError, match="is kept"):
        offline.fetch("malaria", out)
    assert {1, 2, 3, 4} <= set(downloaded(out)) <= {1, 2, 3, 4, 6}
    assert loaded(out)
    offline.fetch("malaria", out)
    assert len(loaded(out)) == 7 + 4


def test_one_broken_article_does_not_stop_the_rest(europepmc, out):
    europepmc.faults["PMC2"] = [(500,)] * service.ATTEMPTS_AT_BAD_ARTICLE
    words = ["fetch", "malaria", str(out), "--format", "json", "--home", str(out.with_name("home"))]
    first = CliRunner().invoke(app, words)
    assert (first.exit_code, json.loads(first.stdout)[0]["failed"]) == (3, 1)
    assert CliRunner().invoke(app, words).exit_code == 0
    assert downloaded(out) == list(range(1, 8))


@pytest.mark.parametrize("status", [200, 400])
def test_a_bad_query_is_not_retried(europepmc, offline, out, status):
    europepmc.faults["search"] = [(status, '{"errCode": 404, "errMsg": "No search criteria provided."}')]
    with pytest.raises(InputError, match="No search criteria"):
        offline.fetch("(", out)
    assert len(europepmc.requests) == 1


def test_wrong_requests_are_explained(offline, out, monkeypatch):
    for arguments, options in [(("q",), {}), ((" ", out), {}), (("q", out), {"headings": True})]:
        with pytest.raises(InputError, match=r"query|folder"):
            offline.fetch(*arguments, **options)
    with folder.opened(out), pytest.raises(InputError, match="Another fetch"):
        offline.fetch("malaria", out)
    (out / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        offline.fetch("malaria", out / "file")
    monkeypatch.setenv(service.URL_VARIABLE, "nonsense")
    with pytest.raises(InputError, match=service.URL_VARIABLE):
        offline.fetch("malaria", out)
