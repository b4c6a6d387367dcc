"""The docs' commands and queries run, and the docs name all that the product has."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from citeshift_graph import CiteShift, demo_corpus
from scripts import write_references

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        )
        if language != "sh" or block.startswith("citeshift")
    ]


@pytest.fixture(scope="module")
def project(empty_desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    demo_corpus.write_corpus(folder / "articles")
    desk = empty_desk()
    desk.run(folder / "articles", periods=demo_corpus.PERIODS, all_sentences=True)
    return desk, folder


@pytest.fixture
def demo(project, monkeypatch, address):
    monkeypatch.chdir(project[1])
    monkeypatch.setenv("CITESHIFT_HOME", str(project[0].home.path))
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    return project[0]


def test_the_graphs_page_names_every_label_type_and_property(demo):
    found = demo.query(
        """MATCH (n) UNWIND labels(n) AS name RETURN name
           UNION MATCH (n:Publication|Context|Sentences|MeshDescriptor|MeshConcept|Run|Period|Embedding|Cluster)
           UNWIND keys(n) AS name RETURN name
           UNION MATCH ()-[r]->() UNWIND [type(r)] + keys(r) AS name RETURN name"""
    )["name"]
    page = (ROOT / "docs" / "graph.md").read_text()
    assert len(found) > 80
    assert [name for name in found if f"`{name}`" not in page] == []


@pytest.mark.parametrize("query", blocks("cypher"))
def test_queries_find_something(demo, query):
    assert not demo.query(query).empty


@pytest.mark.parametrize("script", blocks("python"))
def test_python_runs(demo, script):
    exec(script, {})


@pytest.mark.parametrize("lines", blocks("sh"))
def test_commands_run(demo, cli, lines):
    for line in lines.replace("\\\n", " ").splitlines():
        result = cli(*shlex.split(line, comments=True)[1:])
        assert result.exit_code == 0, (line, result.output)


def test_the_generated_pages_are_current():
    for path, text in write_references.pages().items():
        assert path.read_text() == text, "Run python -m scripts.write_references"


@pytest.mark.parametrize("words", list(write_references.commands()), ids=" ".join)
def test_each_command_has_an_example_and_a_method(words):
    assert f"Example: citeshift {' '.join(words)}" in write_references.help_of(words)
    assert callable(getattr(CiteShift, "_".join(words).replace("-", "_")))


def test_help_imports_nothing_heavy():
    script = (
        "import sys, citeshift_graph.cli; print(*{'numpy', 'pandas', 'neo4j', 'lxml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []
