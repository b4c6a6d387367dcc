"""A map in the formats of VOSviewer, Gephi, Cytoscape and Pajek."""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import networkx as nx
import pandas as pd

from citeshift_graph.errors import StoreError
from citeshift_graph.report.maps import Map
from citeshift_graph.report.tables import records

_VOSVIEWER_CLUSTERS = 1000
_VOSVIEWER_SCORES = {"change": "Change", "drift": "Drift", "q": "q", "year": "Year"}
_GEPHI_HALF_WIDTH = 1000


def write_vosviewer(network: Map, sentences: pd.DataFrame, path: Path) -> None:
    if len(network.works) < 3:
        raise StoreError("VOSviewer needs three works, and this map has two. Lower `cocite --min-count`.")
    numbers, clusters = _vosviewer_clusters(network)
    scores = {key: name for key, name in _VOSVIEWER_SCORES.items() if network.works[key].notna().any()}
    item_ids = {work: number for number, work in enumerate(network.works["id"], 1)}
    items = [
        _known(
            {
                "id": item_ids[work["id"]],
                "label": work["label"],
                "description": "<br>".join(escape(part) for part in (work["title"], work["id"]) if part),
                "url": _url(work),
                "x": work["x"],
                "y": work["y"],
                "cluster": numbers.get(work["cluster"], numbers.get(None)),
                "weights": {"Citations": work["citations"]},
                "scores": {name: work[key] for key, name in scores.items()} or None,
            }
        )
        for work in records(network.works)
    ]
    quoted = {(row["first"], row["second"]): f"{row['text']} [{row['citing']}]" for row in records(sentences)}
    links = [
        {
            "source_id": item_ids[link["first"]],
            "target_id": item_ids[link["second"]],
            "strength": link["count"],
            "description": _link_description(link, quoted.get((link["first"], link["second"]))),
        }
        for link in records(network.links)
    ]
    document = {
        "network": {"items": items, "links": links} | ({"clusters": clusters} if clusters else {}),
        "config": {"terminology": {"item": "Work", "items": "Works", "link_strength": "Co-citations"}},
        "info": {"title": "Co-citation map", "description": "Made with citeshift."},
    }
    path.write_text(json.dumps(document, allow_nan=False), encoding="utf-8")


def _vosviewer_clusters(network: Map) -> tuple[dict[int | None, int], list[dict[str, Any]]]:
    """Cluster numbers end at 1,000 there. Works past that, or in no cluster, share one, under None."""
    fitting = [row for row in records(network.clusters) if row["cluster"] < _VOSVIEWER_CLUSTERS]
    numbers = {row["cluster"]: row["cluster"] for row in fitting}
    clusters = [{"cluster": row["cluster"], "label": row["label"]} for row in fitting]
    if fitting and not network.works["cluster"].isin(list(numbers)).all():
        numbers[None] = max(numbers) + 1
        clusters.append({"cluster": numbers[None], "label": "Other works"})
    return numbers, clusters


def _url(work: dict[str, Any]) -> str | None:
    if work["doi"]:
        return f"https://doi.org/{quote(work['doi'])}"
    return f"https://pubmed.ncbi.nlm.nih.gov/{work['pmid']}/" if work["pmid"] else None


def _link_description(link: dict[str, Any], sentence: str | None) -> str:
    """VOSviewer has no scores on links, so they go in the text."""
    facts = [
        f"{name} {value:.3f}" if isinstance(value, float) else f"{name} {value}"
        for name, value in _known(link).items()
        if name not in ("first", "second")
    ]
    return "<br>".join(escape(part) for part in (sentence, ", ".join(facts)) if part)


def write_gexf(network: Map, path: Path) -> None:
    graph = _graph(network)
    for _, work in graph.nodes(data=True):
        x, y = (_GEPHI_HALF_WIDTH * work.pop(axis) for axis in "xy")
        work["viz"] = {"position": {"x": x, "y": y, "z": 0.0}}
    nx.write_gexf(graph, path)


def write_graphml(network: Map, path: Path) -> None:
    nx.write_graphml(_graph(network), path)


def write_pajek(network: Map, path: Path) -> dict[Path, str]:
    """A .net file holds no attributes, so the clusters and the citations go in files beside it.

    Returns those files, with what each holds.
    """
    graph = nx.Graph()
    names = {}
    for work in records(network.works):
        # The id keeps labels apart. Pajek cannot escape a quote, and other readers choke on a backslash.
        names[work["id"]] = name = f"{work['label']} [{work['id']}]".replace('"', "'").replace("\\", "/")
        graph.add_node(name, x=round(0.5 + work["x"] / 2.1, 5), y=round(0.5 + work["y"] / 2.1, 5))
    for link in records(network.links):
        graph.add_edge(names[link["first"]], names[link["second"]], weight=link["count"])
    _write_lines(path, nx.generate_pajek(graph))
    beside = {}
    for suffix, column in ((".clu", "cluster"), (".vec", "citations")):
        if network.works[column].notna().any():
            values = network.works[column].fillna(0)
            _write_lines(path.with_suffix(suffix), [f"*Vertices {len(values)}", *map(str, values)])
            beside[path.with_suffix(suffix)] = f"each work's {column}"
    return beside


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\r\n")


def _graph(network: Map) -> nx.Graph:
    graph = nx.Graph()
    labels = dict(zip(network.clusters["cluster"], network.clusters["label"], strict=True))
    for work in records(network.works):
        graph.add_node(work.pop("id"), **_known(work | {"cluster_label": labels.get(work["cluster"])}))
    for link in records(network.links):
        graph.add_edge(link.pop("first"), link.pop("second"), weight=float(link["count"]), **_known(link))
    return graph


def _known(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None}
