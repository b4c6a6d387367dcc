"""Figures 5 and 6 of Hadj Taieb et al., from their tables."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter

from citeshift_graph.errors import StoreError
from citeshift_graph.report.figures import COLOURS, drawing

HIGHLY_REPEATED = 50  # where the paper's Figure 6b begins
_TAIL_PAIRS = 20
_GREY = COLOURS[-1]


def papers_per_year(years: pd.DataFrame) -> Figure:
    """The loaded papers, and beside them the works known only from reference lists, if there are any."""
    panels = {
        name: years[years[name] > 0] for name in ("papers", "only_cited") if years[name].to_numpy().any()
    }
    if not panels:
        raise StoreError("No loaded paper has a year, so there is no figure to draw.")
    with drawing(height=3) as figure:
        for axes, (name, rows) in zip(
            figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
        ):
            if name == "papers":
                _loaded(axes, rows)
            else:
                _only_cited(axes, rows)
            if len(panels) > 1:
                title = "(a) Loaded papers" if name == "papers" else "(b) Works that are only cited"
                axes.set_title(title, loc="left")
            axes.set_xlabel("Year of publication")
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            axes.xaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))
            _count_up(axes)
    return figure


def _loaded(axes: Axes, rows: pd.DataFrame) -> None:
    citing, rest = rows["with_references"], rows["papers"] - rows["with_references"]
    axes.bar(rows["year"], citing, color=COLOURS[0], label="With references")
    if rest.any():
        axes.bar(rows["year"], rest, bottom=citing, color=_GREY, label="Without")
        axes.legend(loc="upper left")
    axes.set_xlim(rows["year"].min() - 1, rows["year"].max() + 1)
    headroom = 1.3 if rest.any() else 1.05  # for the legend
    axes.set_ylim(0, headroom * rows["papers"].max())
    axes.set_ylabel("Papers")


def _only_cited(axes: Axes, rows: pd.DataFrame) -> None:
    """A few classics and misprints would stretch the axis over centuries, so it spans 99% of the works."""
    share = rows["only_cited"].cumsum() / rows["only_cited"].sum()
    inside = (share > 0.009) & (share.shift(fill_value=0) < 0.999)
    axes.bar(rows["year"][inside], rows["only_cited"][inside], width=1, color=COLOURS[5])
    if outside := rows["only_cited"][~inside].sum():
        axes.text(0.03, 0.95, f"{outside:,} lie outside these years", transform=axes.transAxes, fontsize=8)
    axes.set_ylabel("Works")


def frequency_distribution(frequencies: pd.DataFrame) -> Figure:
    """All pairs on logarithmic axes, and the highly repeated ones on linear axes."""
    if frequencies.empty:
        raise StoreError("There are no co-cited pairs, so there is no figure to draw.")
    # In a corpus with few pairs at the paper's 50, the tail begins where there are enough to show.
    enough = frequencies["count"][frequencies["at_least"] >= _TAIL_PAIRS]
    start = min(HIGHLY_REPEATED, max(enough, default=1))
    tail = frequencies[frequencies["count"] >= start]
    with drawing(height=3) as figure:
        whole, zoom = figure.subplots(1, 2)
        keys = []
        for kept, colour, label in ((False, _GREY, "Below the threshold"), (True, COLOURS[0], "Kept")):
            rows = frequencies[frequencies["kept"] == kept]
            if len(rows):
                whole.plot(rows["count"], rows["pairs"], "o", markersize=3, color=colour)
                keys.append(Patch(color=colour, label=label))  # a dot would pass for a data point
        whole.set(xscale="log", yscale="log", xlim=(0.85, max(5, 1.2 * frequencies["count"].max())))
        whole.set_ylim(0.7, max(10, 2 * frequencies["pairs"].max()))
        whole.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if tail["count"].max() < 400 else (1,)))
        for axis in (whole.xaxis, whole.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axis.set_minor_formatter(NullFormatter())
        whole.legend(handles=keys, loc="upper right")
        whole.set_title(f"(a) All {frequencies['pairs'].sum():,} pairs", loc="left")
        colours = [COLOURS[0] if kept else _GREY for kept in tail["kept"]]
        zoom.bar(tail["count"], tail["pairs"], color=colours, edgecolor=colours, linewidth=0.4)
        zoom.set_title(f"(b) {tail['pairs'].sum():,} pairs, count ≥ {start}", loc="left")
        zoom.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        _count_up(zoom)
        for axes in (whole, zoom):
            axes.set(xlabel="Papers that cite both works", ylabel="Pairs")
    return figure


def _count_up(axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
