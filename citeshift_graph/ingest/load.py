"""A load from start to end: read, write by the fitting path, and give an account."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from citeshift_graph.errors import InputError
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.identity.keys import key
from citeshift_graph.ingest import bulk, corrections, increment, inputs, mesh
from citeshift_graph.ingest.parsing import Options, Outcome
from citeshift_graph.ingest.spool import PART_ENTRIES, Part
from citeshift_graph.loaders import corrections as corrections_file
from citeshift_graph.loaders import files
from citeshift_graph.loaders.records import Correction, Thesaurus
from citeshift_graph.paths import expanded


@dataclass
class Account:
    outcomes: list[Outcome]  # of the files that were read
    skipped: list[Outcome]
    passed_over: list[Outcome]  # images, notes and the like in a folder or an archive
    unchanged: int
    before: dict[str, int]
    after: dict[str, int]


@dataclass
class Plan:
    paths: Sequence[Path]  # as the user named them
    files: list[Path]
    corrected: Path | None
    corrections: list[Correction]

    @cached_property
    def resolved(self) -> set[Path]:
        return {path.resolve() for path in self.files}


def plan(paths: Sequence[Path], corrected: Path | None) -> Plan:
    """Whatever can be refused without a server."""
    typed = corrections_file.read(corrected) if corrected else []
    found = [path for path in files.discover(paths) if not (corrected and path.samefile(corrected))]
    if not found and not corrected:
        named = f"There are no files in {', '.join(map(str, paths))}." if paths else "No path was given."
        raise InputError(f"{named} Name the files, folders or archives to load.")
    return Plan(paths, found, corrected, typed)


def load(workspace: Workspace, planned: Plan, options: Options) -> Account:
    db = workspace.db
    with workspace.writing():
        before = db.read("load/counts")[0]
        # Kept until the load has ended, so that an interrupted one parses nothing twice. One for each graph.
        folder = workspace.scratch / f"spool-{0 if workspace.server else key(repr(db.address)):x}"
        folder.mkdir(parents=True, exist_ok=True)
        reading = inputs.read(workspace, planned.files, options, folder)
        account = _sorted_out(reading, planned.paths, before)
        interrupted = store.state(db).loading
        left = [path for path in interrupted if not _covered(Path(path), planned)]
        if account.outcomes or interrupted:
            begun = {
                *interrupted,
                *(inputs.printable(str(expanded(path).absolute())) for path in planned.paths),
            }
            _write(workspace, reading, account, options, sorted(begun))
            db.write("store/set", properties={"loading": left or None})
        if planned.corrected:
            corrections.apply(workspace, planned.corrected, planned.corrections)
        if not left:
            shutil.rmtree(folder, ignore_errors=True)
        account.after = db.read("load/counts")[0]
    return account


def _covered(path: Path, planned: Plan) -> bool:
    """Whether this load finishes an earlier one of that path. What no longer exists cannot be finished."""
    return not path.exists() or all(found.resolve() in planned.resolved for found in files.discover([path]))


def _sorted_out(reading: inputs.Reading, paths: Sequence[Path], before: dict[str, int]) -> Account:
    named = {expanded(path).resolve() for path in paths}
    account = Account([], [], [], reading.unchanged, before, before)
    for outcome in reading.outcomes:
        if not outcome.refusal:
            account.outcomes.append(outcome)
        elif outcome.not_data and Path(outcome.name).resolve() not in named:
            account.passed_over.append(outcome)
        else:
            account.skipped.append(outcome)
    if not account.outcomes and not account.unchanged:
        account.skipped, account.passed_over = account.skipped + account.passed_over, []
    return account


def _write(
    workspace: Workspace, reading: inputs.Reading, account: Account, options: Options, begun: list[str]
) -> None:
    db = workspace.db
    _claim_table_sets(db, account.outcomes, options)
    state = store.state(db)
    sources = sorted(set(state.sources).union(*(outcome.sources for outcome in account.outcomes)))
    db.write("store/set", properties={"loading": begun, "sources": sources or None})
    # A file is never marked finished if it has to be named again, or if it is a MeSH year to return to.
    unfinished = {outcome.origin for outcome in account.skipped}
    unfinished |= {outcome.origin for outcome in account.outcomes if outcome.thesaurus}
    parts = [part for batch in reading.batches for part in batch.parts]
    imported = bulk.suits(workspace, parts)
    if imported:
        bulk.write(workspace, parts, {outcome.origin for outcome in account.outcomes} - unfinished)
    else:
        store.create_indexes(db)
        with workspace.progress.task("Writing", sum(part.size for part in parts), "records") as advance:
            for group, finished in _transactions(reading):
                add_parts(db, group)
                db.write_rows("load/finish_files", finished - unfinished)
                advance(sum(part.size for part in group))
    given = _chosen_thesaurus(workspace, account.outcomes)
    if given or imported or state.loading or any(outcome.headings for outcome in account.outcomes):
        mesh.settle(db, given)


def add_parts(db: Database, parts: Sequence[Part]) -> None:
    entries = {entry.hash: entry for part in parts for entry in part.entries()}
    documents = {document.entry.hash: document for part in parts for document in part.documents()}
    if entries:
        db.transact(partial(increment.add, entries=entries, documents=documents))


def _transactions(reading: inputs.Reading) -> Iterator[tuple[list[Part], set[int]]]:
    """Groups of parts, each with the files that are whole once it is written."""
    waiting = Counter(outcome.origin for batch in reading.batches for outcome in batch.outcomes)
    read = {outcome.origin for outcome in reading.outcomes if not outcome.refusal}
    group: list[Part] = []
    finished: set[int] = set()
    for batch in reading.batches:
        for part in batch.parts:
            if group and sum(other.size for other in group) + part.size > PART_ENTRIES:
                yield group, finished
                group, finished = [], set()
            group.append(part)
        waiting.subtract(outcome.origin for outcome in batch.outcomes)
        finished |= {outcome.origin for outcome in batch.outcomes if not waiting[outcome.origin]} & read
    yield group, finished


def _claim_table_sets(db: Database, outcomes: list[Outcome], options: Options) -> None:
    """Two folders of one name would otherwise pool their tables' ids unseen."""
    folders = {row["name"]: row["folder"] for row in db.read("load/table_sets")}
    for outcome in outcomes:
        folder = str(Path(outcome.name).parent)
        if (
            outcome.table_set
            and folders.setdefault(outcome.table_set, folder) != folder
            and not options.dataset
        ):
            raise InputError(
                f"{outcome.name} has ids of its own, and its folder has the same name as {folders[outcome.table_set]}. "
                f"If the ids mean the same in both, load it with --dataset {outcome.table_set}; if not, with "
                "--dataset and a new name."
            )
    db.write_rows("load/put_table_sets", folders.items())


def _chosen_thesaurus(workspace: Workspace, outcomes: list[Outcome]) -> Thesaurus | None:
    offers = [(outcome.thesaurus, outcome.name) for outcome in outcomes if outcome.thesaurus]
    if not offers:
        return None

    def fullness(offer: tuple[Thesaurus, str]) -> tuple[int, int, int]:
        descriptors = offer[0].descriptors
        terms, ids = (
            sum(len(found.entry_terms) for found in descriptors),
            sum(bool(found.ui) for found in descriptors),
        )
        return sum(len(found.tree_numbers) for found in descriptors), terms, ids

    chosen, name = max(offers, key=fullness)
    if len(offers) > 1:
        workspace.progress.say(
            f"A graph holds one year of MeSH. Of {len(offers)} files, {name} has the largest tree and is used."
        )
    return chosen
