"""The analyst's same / different pairs. They stay in the graph and hold for every later load."""

from collections.abc import Sequence
from pathlib import Path

from citeshift_graph.errors import InputError
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Transaction
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.identity import names
from citeshift_graph.identity.keys import key
from citeshift_graph.ingest import increment
from citeshift_graph.ingest.evidence import Evidence
from citeshift_graph.loaders.records import Correction


def apply(workspace: Workspace, path: Path, typed: Sequence[Correction]) -> None:
    """A pair that was corrected before takes its new verdict."""
    sources = store.state(workspace.db).sources
    evidence = Evidence(workspace.db.read)

    def work_id(text: str) -> str:
        readings = names.readings(text, sources)
        carried = [reading for reading in readings if evidence.named(names.name_of(reading))]
        if len(carried) > 1:
            raise InputError(f"{path}: {text!r} can be {' or '.join(carried)}. Write the one that you mean.")
        if carried:
            return carried[0]
        if not readings or (readings[0].partition(":")[0] not in names.RESERVED_PREFIXES and ":" not in text):
            raise InputError(f"{path}: {text!r} is no work's id. Use the ids that `citeshift merges` shows.")
        workspace.progress.say(
            f"{path}: nothing loaded has the id {readings[0]} yet. The correction is kept."
        )
        return readings[0]

    verdicts: dict[tuple[str, str], bool] = {}
    for correction in typed:
        first, second = sorted((work_id(correction.first), work_id(correction.second)))
        if first == second or verdicts.setdefault((first, second), correction.same) != correction.same:
            raise InputError(
                f"{path}: the pair {first}, {second} contradicts itself or another row. Remove it."
            )

    def write(tx: Transaction) -> None:
        before = _fingerprint(tx)
        tx.run_rows(
            "load/put_corrections", (Correction(*pair, same)._asdict() for pair, same in verdicts.items())
        )
        increment.add(tx, {}, {})
        store.add_facts(tx, before ^ _fingerprint(tx))

    workspace.db.transact(write)


def _fingerprint(tx: Transaction) -> int:
    return key("".join(sorted(str(tuple(row.values())) for row in tx.run("load/corrections"))))
