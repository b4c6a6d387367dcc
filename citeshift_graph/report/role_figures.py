"""One work's story, and He & Chen's Figure 4."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from citeshift_graph.answers import story
from citeshift_graph.answers.digest import short_label
from citeshift_graph.answers.timeline import Step, holds
from citeshift_graph.defaults import LEVEL
from citeshift_graph.report.figures import COLOURS, drawing

_BEFORE, _AFTER, _NEITHER = COLOURS[0], COLOURS[1], COLOURS[-1]
_ROWS = 5  # for each direction


def score_distribution(bins: pd.DataFrame) -> Figure:
    """Takes `role_tables.distribution`. As in the paper, the more cited a band, the deeper its orange."""
    with drawing() as figure:
        axes = figure.subplots()
        bands = bins.groupby("times_cited", sort=False)
        for (band, rows), depth in zip(bands, np.linspace(1, 0.3, bands.ngroups)[::-1], strict=True):
            middles = (rows["score_from"] + rows["score_to"]) / 2
            label = f"{band} (n = {rows['n'].sum():,})"
            axes.plot(
                middles, rows["share"], "o-", markersize=3, color=colormaps["Oranges"](depth), label=label
            )
        axes.set(xlabel="Change score", ylabel="Share of the band's scores", xlim=(0, None), ylim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.legend(title="In-text citations", alignment="left")
    return figure


def work_story(told: story.Story) -> Figure:
    """A panel for each part of the story that the data supports, four at most."""
    tables = told.tables
    contrasts = [
        (story.WORDS, "word", "Words gained and lost"),
        (story.SECTIONS, "section", "Sections that cite it"),
        (story.PARTNERS, "label", "Partners gained and lost"),
        (story.TOPICS, "topic", "Topics gained and lost"),
    ]
    has_drift = "drift" in tables.get(story.CHANGE, ())
    contrasts = [panel for panel in contrasts if panel[0] in tables][: 3 - has_drift]
    panels = 1 + has_drift + len(contrasts)
    with drawing(7, 3.2 if panels < 3 else 5.6) as figure:
        grid = figure.subfigures(1 + (panels > 2), 1 + (panels > 1), squeeze=False).ravel()
        free = (part.subplots() for part in grid)
        _years(next(free), tables.get(story.YEARS), told.step)
        if has_drift:
            _drift(next(free), tables[story.CHANGE])
        for title, column, heading in contrasts:
            assert told.step
            _before_and_after(next(free), tables[title], column, heading, told.step)
        work = tables[story.WORK].iloc[0]
        heading = ("Retracted: " if work["retracted"] else "") + work["label"]
        lines = textwrap.wrap(heading, 90, max_lines=1) + textwrap.wrap(
            work.get("title", ""), 90, max_lines=2
        )
        figure.suptitle("\n".join(lines), fontsize=10)
    return figure


def _years(axes: Axes, years: pd.DataFrame | None, step: Step | None) -> None:
    _heading(axes, "Citations per year")
    axes.set_ylabel("Share of the year's papers")
    if years is None:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "No dated paper cites this work.", ha="center")
        return
    sides = list(zip(step, (_BEFORE, _AFTER), strict=True)) if step else []
    colours = [next((c for period, c in sides if holds(period, year)), _NEITHER) for year in years["year"]]
    bars = axes.bar(years["year"], years["share"], color=colours)
    if np.ptp(years["year"]) < 16:
        axes.bar_label(bars, [f"{count:,}" for count in years["citers"]], fontsize=7, padding=1)
        axes.set_xlabel("Above each bar: its citing papers", fontsize=8)
    axes.margins(y=0.1)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _drift(axes: Axes, changes: pd.DataFrame) -> None:
    changes = changes.reindex(columns=["period", "drift", "drift_low", "drift_high", "q", "score"])
    at = np.arange(len(changes))
    axes.axhline(0, color=_NEITHER, linewidth=0.6)
    axes.vlines(at, changes["drift_low"], changes["drift_high"], color="black", linewidth=1)
    passed = (changes["q"] < LEVEL).to_numpy()
    for chosen, fill, label in ((passed, "black", f"q < {LEVEL}"), (~passed, "white", f"q ≥ {LEVEL}")):
        if chosen.any():
            axes.plot(
                at[chosen], changes["drift"][chosen], "ko", markerfacecolor=fill, label=f"Drift, {label}"
            )
    axes.plot(at + 0.15, changes["score"], "D", color=COLOURS[2], markersize=4, label="He & Chen's score")
    axes.set_xticks(at, changes["period"], rotation=45 if len(at) > 3 else 0)
    axes.set_xlim(-0.6, len(at) - 0.4)
    _heading(axes, "Change from the period before")
    _legend_below(axes)


def _before_and_after(axes: Axes, table: pd.DataFrame, column: str, heading: str, step: Step) -> None:
    if "change" in table:
        table = table.groupby("change", sort=False).head(_ROWS)
    at = np.arange(len(table))
    shares = table[["share_before", "share_after"]].astype(float)
    axes.hlines(at, shares["share_before"], shares["share_after"], color=_NEITHER, linewidth=1, zorder=1)
    for side, period, colour, marker in zip(shares, step, (_BEFORE, _AFTER), "so", strict=True):
        axes.scatter(shares[side], at, s=22, color=colour, marker=marker, label=period.name, clip_on=False)
    names = [short_label(name) for name in table[column]]
    axes.set_yticks(at, [name if len(name) <= 26 else name[:25] + "…" for name in names], fontsize=8)
    axes.set(xlabel="Share of its citing papers", xlim=(-0.04, 1), ylim=(len(at) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _heading(axes, heading)
    _legend_below(axes)


def _heading(axes: Axes, text: str) -> None:
    axes.figure.suptitle(text, fontsize=9, fontweight="bold")


def _legend_below(axes: Axes) -> None:
    axes.figure.legend(loc="outside lower right", ncols=3, fontsize=7, handletextpad=0.1, columnspacing=0.8)
