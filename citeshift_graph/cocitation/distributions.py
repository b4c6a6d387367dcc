"""The tables behind Figures 5 and 6 of Hadj Taieb et al."""

import pandas as pd

from citeshift_graph.cocitation.pairs import require_pairs
from citeshift_graph.graph.workspace import Workspace


def years(workspace: Workspace) -> pd.DataFrame:
    found = workspace.db.frame("pairs/years")
    undated = found[found["year"].isna()]
    if found.empty:
        workspace.progress.say("Nothing is loaded yet. Run `citeshift load` first.")
    elif len(undated):
        workspace.progress.say(
            f"Left out for lack of a year: {undated['papers'].sum():,} of the loaded papers, and "
            f"{undated['only_cited'].sum():,} of the works that are only cited."
        )
    return found.drop(undated.index).astype("int64")


def frequencies(workspace: Workspace) -> pd.DataFrame:
    job = require_pairs(workspace)
    found = workspace.db.frame("pairs/frequencies").astype({"count": "int64", "pairs": "int64", "kept": bool})
    if found.empty and not job.caveat:
        workspace.progress.say("No loaded paper cites two works, so there are no pairs to count.")
    found.insert(2, "percent", 100 * found["pairs"] / found["pairs"].sum())
    found.insert(3, "at_least", found["pairs"][::-1].cumsum())
    return found
