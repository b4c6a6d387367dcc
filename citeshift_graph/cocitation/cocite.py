"""The `cocite` job: pull the citations, count, and replace every CO_CITED edge."""

from collections.abc import Iterator

import pandas as pd

from citeshift_graph.cocitation import counting, reading
from citeshift_graph.cocitation.counting import Integers, Proximity, Survey
from citeshift_graph.cocitation.reading import Citations
from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.workspace import Workspace

MIN_COUNT = 4  # Hadj Taieb et al. keep the pairs co-cited more than three times
MAP_WORKS = 50  # the threshold goes down to 2 in search of this many works
FEWEST_WORKS = 10  # and to 1, where every reference list is a clique, only for this many
MOST_LOWERED_PAIRS = 50_000  # a few long reviews alone would give millions
_PAIRS_A_TRANSACTION = 5_000


def cocite(workspace: Workspace, min_count: int | None = None) -> pd.DataFrame:
    if min_count is not None and min_count < 1:
        raise InputError(
            f"--min-count is a number of citing papers, so it must be 1 or more, not {min_count}."
        )
    db = workspace.db
    with workspace.writing():
        earlier = {job.command: job for job in jobs.every(db)}
        if min_count is None and "cocite" in earlier:
            min_count = earlier["cocite"].settings.get("min_count")
        citations = reading.citations(workspace)
        survey = counting.survey(citations.matrix)
        threshold = min_count or lowered_threshold(survey)
        with jobs.recorded(workspace, "cocite", {"min_count": min_count}):
            if "cluster" in earlier or "titles" in earlier:
                db.write("jobs/cocite/clear_jobs", status=jobs.CLEARED)
            if "cluster" in earlier:
                # The next `cluster` compares with these, and nothing else shows them.
                db.write("jobs/cocite/set_clusters_aside")
                db.drain("jobs/cocite/set_members_aside")
            db.drain("jobs/cocite/delete_pairs")
            _write_pairs(workspace, citations, survey, threshold)
            db.write(
                "jobs/cocite/write_frequencies",
                counts=list(survey.frequencies),
                pairs=list(survey.frequencies.values()),
                min_count=threshold,
            )
    if remark := _remark(survey, threshold, lowered=min_count is None and threshold < MIN_COUNT):
        workspace.progress.say(remark)
    summary = {
        "citing_papers": citations.matrix.shape[0],
        "all_pairs": survey.pairs(1),
        "min_count": threshold,
        "pairs": survey.pairs(threshold),
        "works": len(survey.works(threshold)),
    }
    return pd.DataFrame([summary])


def lowered_threshold(survey: Survey) -> int:
    threshold = MIN_COUNT
    while (
        threshold > 1
        and len(survey.works(threshold)) < (MAP_WORKS if threshold > 2 else FEWEST_WORKS)
        and survey.pairs(threshold) < survey.pairs(1)
        and survey.pairs(threshold - 1) <= MOST_LOWERED_PAIRS
    ):
        threshold -= 1
    # A step down that added no pair is not taken.
    return min([count for count in survey.frequencies if count >= threshold] + [MIN_COUNT])


def _remark(survey: Survey, threshold: int, lowered: bool) -> str | None:
    if not survey.frequencies:
        return "No pairs: no loaded paper cites two works. Load files that have reference lists."
    if not survey.pairs(threshold):
        highest = max(survey.frequencies)
        return (
            f"No pairs reach --min-count {threshold}. The highest count is {highest}, and "
            f"`citeshift cocite --min-count {highest}` would keep {survey.pairs(highest):,}."
        )
    if lowered:
        return (
            f"Lowered --min-count from {MIN_COUNT} to {threshold}, since the corpus is small: "
            f"the map has {len(survey.works(threshold)):,} works instead of {len(survey.works(MIN_COUNT)):,}."
        ) + (" At 1, clusters mostly mirror single reference lists." if threshold == 1 else "")
    return None


def _write_pairs(workspace: Workspace, citations: Citations, survey: Survey, threshold: int) -> None:
    """Only works that have a pair take part, numbered in the order of their ids."""
    columns = survey.works(threshold)
    if not len(columns):
        return
    columns = columns[reading.order_by_id(workspace, citations.works[columns])]
    matrix, nodes = citations.matrix[:, columns], citations.works[columns]
    works, papers, *passages = reading.mentions(workspace, nodes, matrix.T @ citations.full_text.astype(int))
    paragraphs, sentences = (Proximity(works, papers, passage, len(nodes)) for passage in passages)
    found = counting.pairs(matrix, citations.full_text, paragraphs, sentences, threshold)
    with workspace.progress.task("Writing pairs", survey.pairs(threshold), " pairs") as advance:
        for batch in _batches(found, nodes):
            workspace.db.write("jobs/cocite/write_pairs", **batch)
            advance(len(batch["first"]))


def _batches(found: Iterator[counting.Pairs], nodes: Integers) -> Iterator[dict[str, list[int]]]:
    for block in found:
        columns = block._replace(first=nodes[block.first], second=nodes[block.second])._asdict()
        for start in range(0, len(block.first), _PAIRS_A_TRANSACTION):
            yield {
                name: values[start : start + _PAIRS_A_TRANSACTION].tolist()
                for name, values in columns.items()
            }
