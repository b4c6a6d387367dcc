"""The top pairs, and what stands behind one pair."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import pandas as pd

from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import jobs, works
from citeshift_graph.graph.database import Row
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.titles import baseline, catalogue
from citeshift_graph.titles.baseline import RELATIONS

COUNTS = ("count", "same_paragraph", "same_sentence")
SIMILARITIES = tuple(f"sim_{name}" for name in catalogue.ALL)
_BEST_FIRST = tuple(f"sim_{name}" for name in (*baseline.BEST_FIRST, "context"))
_CLOSENESS = ("sentence", "paragraph", "paper", "reference list")
_EVERY_ROW = 2**31 - 1


def require_pairs(workspace: Workspace) -> jobs.Job:
    job = jobs.warn(workspace, "cocite")
    if job is None:
        raise StoreError("There are no co-cited pairs yet. Run `citeshift cocite` on a loaded corpus.")
    return job


def require_all_pairs(workspace: Workspace, command: str) -> jobs.Job:
    """For a job that builds on the pairs."""
    job = require_pairs(workspace)
    if job.status == jobs.INCOMPLETE:
        raise StoreError(f"The pairs are incomplete. Run `citeshift cocite` again, then `{command}`.")
    return job


def relation_named(relation: str | None) -> str | None:
    if relation is not None and relation.strip().lower() not in RELATIONS:
        raise InputError(f"--relation {relation!r} is none of {', '.join(RELATIONS)}. Choose one.")
    return relation and relation.strip().lower()


def top(
    workspace: Workspace,
    work: str | None,
    relation: str | None,
    sort: str,
    measures: str | Sequence[str],
    limit: int | None,
) -> pd.DataFrame:
    sort, relation = _sort_key(sort), relation_named(relation)
    asked = {f"sim_{name}" for name in catalogue.chosen(measures)} if measures else set()
    work = works.find(workspace.db, work) if work is not None else None
    rows = _best(workspace, work, relation, sort, limit)
    scores = pd.DataFrame([row["scores"] for row in rows], columns=[*COUNTS, "relation", *SIMILARITIES])
    known = [name for name in _BEST_FIRST if scores[name].notna().any()]
    shown = [name for name in SIMILARITIES if name in (asked or known[:1]) or name == sort]
    needs_titles = bool(relation or shown)
    titles = jobs.warn(workspace, "titles") if needs_titles else None
    if needs_titles and titles is None:
        workspace.progress.say("Similarities and relations come from `citeshift titles`. Run it first.")
    elif not rows and not (titles and titles.status == jobs.CLEARED):
        workspace.progress.say(_why_none(workspace, work, relation, sort))
    labelled = ["relation"] if scores["relation"].notna().any() else []
    kinds = dict.fromkeys(COUNTS, "Int64") | dict.fromkeys(shown, "float64")
    found = scores[[*COUNTS, *labelled, *shown]].astype(kinds)
    for end in ("first", "second"):
        found[end] = [row[end]["title"] or row[end]["label"] for row in rows]
    for end in ("first", "second"):
        found[f"{end}_id"] = [row[end]["id"] for row in rows]
    return found


def appendix(workspace: Workspace, limit: int | None) -> pd.DataFrame:
    """Hadj Taieb et al.'s Appendix B."""
    rows = _best(workspace, None, None, "count", limit)
    if not rows:
        workspace.progress.say(_why_none(workspace, None, None, "count"))

    def reference(work: Row) -> str:
        return ". ".join(part.rstrip(".") for part in (work["label"], work["title"]) if part)

    ranked = [
        (rank, reference(row["first"]), reference(row["second"]), row["scores"]["count"])
        for rank, row in enumerate(rows, 1)
    ]
    return pd.DataFrame(ranked, columns=["rank", "first", "second", "count"])


def _best(
    workspace: Workspace, work: str | None, relation: str | None, sort: str, limit: int | None
) -> list[Row]:
    require_pairs(workspace)
    query = "pairs/of_work" if work else "pairs/top"
    return workspace.db.read(query, work=work, relation=relation, sort=sort, limit=_rows(limit))


def _rows(limit: int | None) -> int:
    if limit is not None and limit < 0:
        raise InputError(f"--limit is a number of rows, or 0 for all, so it cannot be {limit}.")
    return min(limit or _EVERY_ROW, _EVERY_ROW)


def _sort_key(sort: str) -> str:
    name = sort.strip().lower().replace("-", "_")
    for key in (name, f"same_{name}", f"sim_{name.replace('_', '')}"):
        if key in COUNTS + SIMILARITIES:
            return key
    raise InputError(f"--sort {sort!r} is none of {', '.join(COUNTS + SIMILARITIES)}. Choose one.")


def _why_none(workspace: Workspace, work: str | None, relation: str | None, sort: str) -> str:
    query = "pairs/of_work" if work else "pairs/top"
    which = f"of {work} " if work else ""
    if not workspace.db.read(query, work=work, relation=None, sort="count", limit=1):
        return f"No pair {which}reached the threshold. `citeshift cocite --min-count` lowers it."
    if not workspace.db.read(query, work=work, relation=None, sort=sort, limit=1):
        if sort in COUNTS:
            return f"No pair {which}has `{sort}`, which needs the full text of a citing paper."
        needs = "citing sentences" if sort == "sim_context" else "both titles"
        return f"No pair {which}has `{sort}`, which needs {needs} and `titles --measure {sort[4:]}`."
    return f"No pair {which}is {relation}" + ("." if sort == "count" else f" and has `{sort}`.")


def behind(workspace: Workspace, work: str, other: str, limit: int | None) -> pd.DataFrame:
    """The papers that cite both works, closest and then latest first, with their closest sentences."""
    db, most = workspace.db, _rows(limit)
    first, second = works.find(db, work), works.find(db, other)
    if first == second:
        raise InputError(f"{work!r} and {other!r} are the same work, {first}. Name two works.")
    citers = [(*_closest(paper), paper) for paper in db.read("pairs/citers", first=first, second=second)]
    citers.sort(key=lambda citer: (_CLOSENESS.index(citer[0]), -(citer[2]["year"] or 0), citer[2]["id"]))
    workspace.progress.say(_account(Counter(citer[0] for citer in citers), first, second, most))
    which = {frozenset([first]): "first", frozenset([second]): "second", frozenset([first, second]): "both"}
    rows = [
        {"together_in": together, "year": paper["year"], "citing": paper["name"], "citing_id": paper["id"]}
        | (
            {"cites": which[frozenset(c["works"])], "section": c["section"], "sentence": c["text"]}
            if c
            else {}
        )
        for together, contexts, paper in citers[:most]
        for c in contexts or [{}]
    ]
    columns = ["together_in", "year", "citing", "cites", "section", "sentence", "citing_id"]
    return pd.DataFrame(rows, columns=columns).astype({"year": "Int64"})


def _closest(paper: Row) -> tuple[str, list[Row]]:
    contexts = paper["contexts"]
    if both := [context for context in contexts if len(context["works"]) == 2]:
        return "sentence", both
    cited = defaultdict(set)
    for context in contexts:
        cited[context["paragraph"]].update(context["works"])
    if near := [context for context in contexts if len(cited[context["paragraph"]]) == 2]:
        return "paragraph", near
    first_of_each = {context["works"][0]: context for context in reversed(contexts)}.values()
    return "paper" if paper["full_text"] else "reference list", [c for c in contexts if c in first_of_each]


def _account(closeness: Counter[str], first: str, second: str, limit: int) -> str:
    total = closeness.total()
    if not total:
        return f"No loaded paper cites both {first} and {second}."
    account = f"Papers that cite both {first} and {second}: {total:,}."
    if with_text := total - closeness["reference list"]:
        paragraph = closeness["sentence"] + closeness["paragraph"]
        account += (
            f" With full text: {with_text:,}; in one paragraph: {paragraph:,}; "
            f"in one sentence: {closeness['sentence']:,}."
        )
    else:
        account += " None has full text, so there are no sentences."
    return account + (f" Showing {limit:,}; --limit 0 shows all." if total > limit else "")
