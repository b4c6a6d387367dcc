"""What can be checked without a Docker engine."""

from pathlib import Path

import yaml

from citeshift_graph.server import jars, settings

ROOT = Path(__file__).parents[2]
NEO4J = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]["neo4j"]


def test_compose_runs_the_pinned_neo4j_on_loopback_with_no_default_password():
    assert NEO4J["image"] == f"neo4j:{jars.neo4j_version()}-community"
    assert {port.split(":")[0] for port in NEO4J["ports"]} == {"127.0.0.1"}
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")


def test_compose_reports_to_nobody_as_our_own_server_does():
    for name in settings.QUIET:
        assert NEO4J["environment"]["NEO4J_" + name.replace("_", "__").replace(".", "_")] == "false"


def test_the_image_copies_only_what_the_build_context_has():
    lines = (ROOT / "docker" / "Dockerfile").read_text().splitlines()
    copied = {source for line in lines if line.startswith("COPY") for source in line.split()[1:-1]}
    kept = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert copied == kept
    assert all((ROOT / source).exists() for source in copied)
