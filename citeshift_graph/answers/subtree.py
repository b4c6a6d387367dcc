"""The works that are cited from one branch of MeSH."""

import difflib

import pandas as pd

from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import thesaurus
from citeshift_graph.graph.database import Database


def works_under(db: Database, mesh: str, least_share: float) -> pd.DataFrame:
    """`id` and `mesh_share`: the part of the work's indexed citers that have a heading in the subtree."""
    if not db.read("answers/any_heading"):
        raise StoreError(
            "--mesh needs a MeSH tree and the headings of the citing papers. Load both; "
            "`citeshift fetch --headings DIR` gets the headings."
        )
    works = db.frame("answers/works_under", roots=_roots(db, " ".join(mesh.split())), share=least_share)
    return works.astype({"id": object, "mesh_share": float})


def _roots(db: Database, text: str) -> list[str]:
    if roots := [row["tree_number"] for row in db.read("answers/mesh_roots", text=text)]:
        return roots
    stored = thesaurus.stored(db)
    placed = [descriptor for descriptor in (stored.descriptors if stored else ()) if descriptor.tree_numbers]
    wanted = text.casefold()
    for descriptor in placed:
        if wanted in map(str.casefold, descriptor.entry_terms):
            return list(descriptor.tree_numbers)
    names = {descriptor.name.casefold(): descriptor.name for descriptor in placed}
    close = sorted((name for name in names if wanted in name), key=len)
    close = close or difflib.get_close_matches(wanted[:100], names, cutoff=0.8)
    hint = f" Did you mean: {'; '.join(names[name] for name in close[:5])}?" if close else ""
    raise InputError(f"--mesh {text!r} is no heading or tree number (such as C04) in the loaded trees.{hint}")
