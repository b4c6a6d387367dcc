"""The account with which a load ends."""

import pandas as pd

from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.ingest.load import Account

_REMARKS_SHOWN = 12


def tell(workspace: Workspace, account: Account) -> pd.DataFrame:
    """Says what needs saying and returns one row. Its `attrs["skipped"]` has a message for each bad file."""
    say = workspace.progress.say
    remarks = [remark for outcome in account.outcomes for remark in outcome.remarks]
    for remark in remarks[:_REMARKS_SHOWN]:
        say(remark)
    if len(remarks) > _REMARKS_SHOWN:
        say(f"... and {len(remarks) - _REMARKS_SHOWN:,} more such remarks.")
    for outcome in account.skipped:
        say(f"Skipped: {outcome.refusal}")
    if account.passed_over:
        say(
            f"Passed over {len(account.passed_over):,} file(s) that hold no articles. "
            f"The first: {account.passed_over[0].refusal}"
        )
    if sets := sorted({outcome.table_set for outcome in account.outcomes} - {""}):
        say(
            f"The tables' own ids belong to the data set {' and '.join(sets)} (their folder's name, or --dataset)."
        )
    if any(outcome.thesaurus or outcome.headings for outcome in account.outcomes):
        _tell_of_mesh(workspace)
    if account.unchanged and not account.outcomes:
        say("These files were loaded before and have not changed.")
    references = sum(outcome.references for outcome in account.outcomes)

    def share(count: str) -> float | None:
        return (
            sum(getattr(outcome, count) for outcome in account.outcomes) / references if references else None
        )

    row = {
        **account.after,
        "new_articles": account.after["articles"] - account.before["articles"],
        "references_read": references,
        "identified": share("identified"),
        "with_id": share("with_id"),
        "files_read": len(account.outcomes),
        "files_unchanged": account.unchanged,
        "files_skipped": len(account.skipped),
    }
    frame = pd.DataFrame([row]).astype({"identified": float, "with_id": float})
    frame.attrs["skipped"] = [outcome.refusal for outcome in account.skipped]
    return frame


def _tell_of_mesh(workspace: Workspace) -> None:
    mesh = workspace.db.read("mesh/outside_tree")[0]
    if mesh["concepts"] and not mesh["headings"]:
        workspace.progress.say(
            f"MeSH has {mesh['concepts']:,} concepts, but no work has headings yet. They come with PubMed records, "
            "or from `citeshift fetch --headings DIR`."
        )
    elif mesh["concepts"]:
        workspace.progress.say(
            f"MeSH has {mesh['concepts']:,} concepts. Of the {mesh['headings']:,} headings of works in the graph, "
            f"{mesh['outside']:,} are in no tree (such as Male and Female) and do not count towards topical change."
        )
    else:
        workspace.progress.say(
            f"Works have {mesh['headings']:,} MeSH headings. To use them, load a MeSH tree too."
        )
