"""The `export` command: what to write, in which format."""

import re
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from citeshift_graph.answers import runs
from citeshift_graph.change import vectors
from citeshift_graph.cocitation.pairs import relation_named
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import table_export, tables
from citeshift_graph.report.table_export import TABLES

SUFFIXES = {
    "map": (".json", ".gexf", ".graphml", ".net"),
    "vectors": (".txt", ".vec"),
    **dict.fromkeys(TABLES, tables.SUFFIXES),
}
MAP_WORKS = 10_000


def subject(what: str | None, output: Path) -> str:
    """What was asked for, else the table that the file is named after, else what its suffix implies."""
    suffix = output.suffix.lower()
    if what is None:
        what = next(
            (name for name in (output.stem.lower(), "map", "vectors") if suffix in SUFFIXES.get(name, ())),
            None,
        )
    if what is None and suffix in tables.SUFFIXES:
        raise InputError(f"Name the table, as in `export pairs --output {output}`: {', '.join(TABLES)}.")
    if what is None:
        raise InputError(
            f"--output {output} names no format. End it in {', '.join(SUFFIXES['map'])} for the map, "
            f"{', '.join(tables.SUFFIXES)} for a table, or {', '.join(SUFFIXES['vectors'])} for vectors."
        )
    what = what.strip().lower()
    if what not in SUFFIXES:
        raise InputError(f"There is no {what!r} to export. Choose one of {', '.join(SUFFIXES)}.")
    if suffix not in SUFFIXES[what]:
        raise InputError(f"--output {output}: for {what}, end it in one of {', '.join(SUFFIXES[what])}.")
    return what


def export(
    workspace: Workspace,
    what: str,
    output: Path,
    run: str | None,
    period: str | None,
    relation: str | None,
    max_works: int | None,
    seed: int,
) -> pd.DataFrame:
    for option, value, takers in (
        ("--period", period, ("vectors",)),
        ("--relation", relation, ("map", "pairs")),
        ("--max-works", max_works, ("map",)),
    ):
        if value is not None and what not in takers:
            raise InputError(f"{option} applies to {' and '.join(takers)}, not to {what}. Leave it out.")
    output.parent.mkdir(parents=True, exist_ok=True)
    if what == "map":
        written = _map(workspace, output, run, relation, MAP_WORKS if max_works is None else max_works, seed)
    elif what == "vectors":
        written = {output: _vectors(workspace, output, runs.require(workspace, run).name, period)}
    else:
        if run is not None or "change" in TABLES[what].jobs:
            run = runs.meant(workspace.db, run)
        for command in TABLES[what].jobs:
            jobs.warn(workspace, command, run if command == "change" else None)
        written = {
            output: f"{table_export.write(workspace, what, output, run, relation_named(relation)):,} {what}"
        }
    return pd.DataFrame({"file": list(map(str, written)), "holds": list(written.values())})


def _map(
    workspace: Workspace, output: Path, run: str | None, relation: str | None, max_works: int, seed: int
) -> dict[Path, str]:
    from citeshift_graph.report import map_files, maps

    network = maps.cocitation_map(
        workspace, max_works=max_works or None, relation=relation, run=run, seed=seed
    )
    if network.works.empty:
        raise StoreError(
            f"No pair is {relation}, so there is no map. Relations come from `citeshift titles`."
            if relation
            else "`cocite` kept no pairs, so there is no map. Run it with a lower --min-count."
        )
    if network.works_left_out:
        workspace.progress.say(
            f"Left out the {network.works_left_out:,} least co-cited works. --max-works 0 keeps all."
        )
    written = {output: f"{len(network.works):,} works, {len(network.links):,} links"}
    match output.suffix.lower():
        case ".json":
            map_files.write_vosviewer(network, maps.link_sentences(workspace.db, network.links), output)
        case ".gexf":
            map_files.write_gexf(network, output)
        case ".graphml":
            map_files.write_graphml(network, output)
        case _:
            written |= map_files.write_pajek(network, output)
    return written


def _vectors(workspace: Workspace, output: Path, run: str, period: str | None) -> str:
    trained = [row["period"] for row in workspace.db.read("export/periods", run=run) if not row["thin"]]
    if not trained:
        raise StoreError(f"The run {run!r} trained no period. Run `citeshift change` with wider --periods.")
    if period is None:
        period = trained[-1]
        if len(trained) > 1:
            workspace.progress.say(f"Took the last period. --period takes any of {', '.join(trained)}.")
    elif period not in trained:
        raise InputError(f"--period {period}: the run {run!r} has vectors for {', '.join(trained)}.")
    space = vectors.load(workspace.db, run, period)
    with output.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{len(space)} {space.vector_size}\n")
        for key, vector in zip(space.index_to_key, space.vectors, strict=True):
            # The format ends a key at white space, which an id from a user's table may hold.
            unbroken = re.sub(r"\s", lambda space: quote(space[0]), key)
            file.write(f"{unbroken} {' '.join(map(str, vector))}\n")
    return f"{len(space):,} vectors of {period}"
