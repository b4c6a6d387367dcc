"""A work's story in a few plain sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from citeshift_graph.answers import sections
from citeshift_graph.answers.contrast import CLEAR, Contrast
from citeshift_graph.answers.dossier import Dossier
from citeshift_graph.answers.timeline import Step, Timeline, holds
from citeshift_graph.defaults import LEVEL

_WORDS = 5
_LEAST_MOVE = 0.2  # of a work's citers with a citing sentence
_BASIS = (
    "The run took the {citers_before:,} and {citers_after:,} citers with a citing sentence, and compared "
    "{groups_before:,} and {groups_after:,} author groups. The tables count, and group, all its citers."
)


def summary(
    dossier: Dossier,
    timeline: Timeline,
    step: Step | None,
    change: dict[str, Any] | None,
    words: tuple[Sequence[str], Sequence[str]],
    places: Contrast,
) -> pd.DataFrame:
    lines = [("Retracted", "This work has been retracted.")] if dossier.retracted else []
    lines.append(("Citations", _citations(dossier, timeline, step)))
    if dossier.citations:
        lines.append(("Role", _role(dossier, timeline, change)))
    if change and "groups_before" in change:
        lines.append(("Basis", _BASIS.format(**change)))
    if dossier.trend:
        lines.append(("Trend", _trend(dossier.trend)))
    for about, moved in zip(("Words gained", "Words lost"), words, strict=True):
        if moved:
            lines.append((about, ", ".join(moved[:_WORDS])))
    if moves := list(_moves(places)):
        lines.append(("Sections", " ".join(moves)))
    return pd.DataFrame(lines, columns=["about", "finding"])


def _citations(dossier: Dossier, timeline: Timeline, step: Step | None) -> str:
    if not dossier.citations:
        return "No loaded paper cites this work."
    if step is None:
        return f"Cited by {len(dossier.citations):,} of the loaded papers, in too few years to compare."
    before, after = (
        f"{sum(holds(period, c.paper.year) for c in dossier.citations):,} of {timeline.papers_in(period):,}"
        for period in step
    )
    text = f"Cited by {before} papers in {step[0].name} (before) and by {after} in {step[1].name} (after)."
    if timeline.run and timeline.run.settings.get("exclude_self_citations"):
        text += " Like the run, the comparisons below leave out self-citations."
    return text


def _role(dossier: Dossier, timeline: Timeline, change: dict[str, Any] | None) -> str:
    if not any(citation.sentences for citation in dossier.citations):
        return "Unknown: no loaded paper has a sentence that cites it. Sentences come with full texts."
    if timeline.run is None:
        return "Not tested yet, so the differences below may be chance. Run `citeshift change`."
    if change is None or "q" not in change or "drift" not in change:
        return (
            f"Not tested: the run {timeline.run.name!r} did not compare these years, or found too few "
            "independent citers in them. The differences below may be chance."
        )
    drift = f"drift {change['drift']:.3f}"
    if "drift_low" in change and "drift_high" in change:
        drift += f", interval {change['drift_low']:z.3f} to {change['drift_high']:z.3f}"
    if change["q"] < LEVEL:
        return f"Changed ({drift}; {_evidence(change)})."
    if change["p"] < LEVEL:
        return f"A candidate only ({drift}; {_evidence(change)}). Among so many works, this may be chance."
    return f"No change is shown ({drift}; {_evidence(change)}). The differences below may be chance."


def _trend(test: dict[str, float]) -> str:
    if test["q"] < LEVEL:
        return f"Its later use differs from its earlier use, gradually or in a jump ({_evidence(test)})."
    if test["p"] < LEVEL:
        return f"A candidate only for a change over the years ({_evidence(test)})."
    return f"No change over the years is shown ({_evidence(test)})."


def _evidence(test: dict[str, Any]) -> str:
    return f"p = {test['p']:.2g}, q = {test['q']:.2g}"


def _moves(places: Contrast) -> Iterator[str]:
    weights = {kind: places.weight(kind) for kind in sections.KINDS if kind != sections.OTHER}
    into, out_of = max(weights, key=weights.__getitem__), min(weights, key=weights.__getitem__)
    for kind, direction, sign in ((out_of, "Less", -1), (into, "More", 1)):
        *counts, before, after = places.counts(kind)
        if sign * weights[kind] >= CLEAR and abs((after or 0) - (before or 0)) >= _LEAST_MOVE:
            was, now = (
                f"{count:,} of {papers:,}" for count, papers in zip(counts, places.papers, strict=True)
            )
            yield f"{direction} in {kind}: from {was} citers with a citing sentence to {now}."
