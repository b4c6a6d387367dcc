"""Figures 7 and 8 of Hadj Taieb et al., from their tables."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from citeshift_graph.report.figures import COLOURS, drawing

_WIDTH = 6.5


def _panels(figure: Figure, count: int, columns: int, share_y: bool) -> list[Axes]:
    grid = figure.subplots(math.ceil(count / columns), columns, sharey=share_y, squeeze=False)
    for unused in grid.flat[count:]:
        unused.remove()
    return list(grid.flat[:count])


def parameter_grid(points: pd.DataFrame) -> Figure:
    """Figure 7: Pearson against alpha, a curve for each beta and a panel for each benchmark."""
    from matplotlib import cm, colors

    benchmarks = points.groupby("benchmark", sort=False)
    columns = min(len(benchmarks), 3)
    shades = cm.ScalarMappable(colors.Normalize(points["beta"].min(), points["beta"].max()), "viridis")
    with drawing(min(_WIDTH, 4 * columns), 0.7 + 2 * math.ceil(len(benchmarks) / columns)) as figure:
        panels = _panels(figure, len(benchmarks), columns, share_y=False)
        for axes, (name, rows) in zip(panels, benchmarks, strict=True):
            for _, curve in rows.groupby("beta"):
                shade = shades.to_rgba(curve["beta"].to_numpy())[0]
                axes.plot(curve["alpha"], curve["pearson"], color=shade, linewidth=1)
            axes.set_title(str(name))
            for top in rows.dropna().nlargest(1, "pearson").to_dict("records"):
                axes.plot(top["alpha"], top["pearson"], "o", color=COLOURS[1], markersize=4)
                axes.set_title(
                    "{benchmark}\nr = {pearson:.3f} at α = {alpha:g}, β = {beta:g}".format_map(top), size=8
                )
        figure.colorbar(shades, ax=panels, label="β", aspect=30)
        figure.supxlabel(f"α of {points['measure'].iloc[0]}'s measure", size=9)
        figure.supylabel("Pearson's r with people's ratings", size=9)
    return figure


def similar_shares(shares: pd.DataFrame) -> Figure:
    """Figure 8: a panel for each measure, with co-cited pairs beside those never co-cited."""
    measures = shares.groupby("measure", sort=False)
    columns = min(len(measures), 5 if len(measures) in (5, 9, 10, 13) else 4)
    rows = math.ceil(len(measures) / columns)
    curves = {
        "co_cited": Line2D([], [], color=COLOURS[0], label="Co-cited"),
        "never_co_cited": Line2D(
            [], [], color=COLOURS[1], linestyle="--", label="Equally cited, never co-cited"
        ),
    }
    curves = {column: line for column, line in curves.items() if shares[column].notna().any()}
    with drawing(min(_WIDTH, 4.5 * columns), max(3, 0.7 + 1.45 * rows)) as figure:
        panels = _panels(figure, len(measures), columns, share_y=True)
        for axes, (name, points) in zip(panels, measures, strict=True):
            for column, line in curves.items():
                axes.plot(
                    points["threshold"],
                    points[column],
                    color=line.get_color(),
                    ls=line.get_linestyle(),
                    lw=1.3,
                )
            axes.set(title=name, xlim=(0, 1), ylim=(-0.02, 1.02))
            axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(handles=list(curves.values()), loc="outside upper center", ncols=2)
        figure.supxlabel("Threshold θ", size=9)
        figure.supylabel("Pairs with a similarity of θ or more", size=9)
    return figure
