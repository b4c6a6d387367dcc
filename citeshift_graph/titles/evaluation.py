"""How well each measure agrees with people: Tables 1 and 2, Figure 7, and the same for titles."""

from collections.abc import Collection, Sequence
from itertools import product

import numpy as np
import pandas as pd

from citeshift_graph.errors import InputError
from citeshift_graph.progress import Progress
from citeshift_graph.titles import measures, similarity, wordnet
from citeshift_graph.titles.catalogue import WORDNET, Parameters, label
from citeshift_graph.titles.neural import Encoder
from citeshift_graph.titles.nouns import nouns_of
from citeshift_graph.titles.rated import Benchmark

STATISTICS = ("pearson", "spearman")
_TENTHS = [step / 10 for step in range(11)]
GRIDS = {"li": (_TENTHS, _TENTHS), "hao": (_TENTHS, [float(step) for step in range(1, 11)])}


def correlations(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """Eq. 15, and Eq. 16 with mean ranks for ties. NaN when either side never varies."""
    both = pd.DataFrame({"first": first, "second": second}).round(similarity.DECIMALS)
    return {"pearson": both.corr().to_numpy()[0, 1], "spearman": both.corr("spearman").to_numpy()[0, 1]}


def _lemmas(benchmark: Benchmark, progress: Progress) -> tuple[list[str], list[str]]:
    """As WordNet spells them. Plurals stay plural, as they did for the paper's tables."""
    first, second = (
        ["_".join(w.lower().split()) for w in side] for side in (benchmark.first, benchmark.second)
    )
    known = wordnet.lemmas("noun")
    unknown = sum(x not in known or y not in known for x, y in zip(first, second, strict=True))
    if unknown == len(first):
        raise InputError(
            f"{benchmark.name}: no pair has two words that WordNet lists as nouns. Give bare English nouns, "
            "or use `evaluate titles` for titles and sentences."
        )
    if unknown:
        progress.say(
            f"{benchmark.name}: {unknown:,} of {len(first):,} pairs have a word that is no noun of WordNet, "
            "and score 0 as in the paper."
        )
    return first, second


def of_words(
    benchmarks: Sequence[Benchmark], names: Collection[str], parameters: Parameters, progress: Progress
) -> pd.DataFrame:
    scores = [measures.word_similarity(*_lemmas(benchmark, progress), parameters) for benchmark in benchmarks]
    return pd.DataFrame(
        {"measure": label(name), "benchmark": b.name, **correlations(ten[:, WORDNET.index(name)], b.ratings)}
        for name in names
        for b, ten in zip(benchmarks, scores, strict=True)
    )


def side_by_side(rows: pd.DataFrame, statistic: str) -> pd.DataFrame:
    """The layout of Tables 1 and 2: a row a measure, a column a benchmark."""
    if statistic.lower() not in STATISTICS:
        raise InputError(f"--table {statistic!r} is neither pearson nor spearman. Choose one.")
    wide = rows.pivot(index="measure", columns="benchmark", values=statistic.lower())
    wide = wide.reindex(index=rows["measure"].unique(), columns=rows["benchmark"].unique())
    return wide.rename_axis(index="measure", columns=None).reset_index()


def grid(benchmarks: Sequence[Benchmark], name: str, progress: Progress) -> pd.DataFrame:
    """The correlations at every alpha and beta that the paper tries, for Li or Hao."""
    rows = []
    for benchmark in benchmarks:
        first, second = _lemmas(benchmark, progress)
        for alpha, beta in product(*GRIDS[name]):
            parameters = Parameters(**{f"{name}_alpha": alpha, f"{name}_beta": beta})
            scores = measures.word_similarity(first, second, parameters)[:, WORDNET.index(name)]
            point = {"measure": label(name), "benchmark": benchmark.name, "alpha": alpha, "beta": beta}
            rows.append(point | correlations(scores, benchmark.ratings))
    return pd.DataFrame(rows)


def best(points: pd.DataFrame) -> pd.DataFrame:
    """The point of a grid with the highest Pearson on each benchmark, then on their mean."""
    points = points.dropna()
    if points["benchmark"].nunique() > 1:
        mean = points.groupby(["measure", "alpha", "beta"], as_index=False)[list(STATISTICS)].mean()
        points = pd.concat([points, mean.assign(benchmark="mean of all")], ignore_index=True)
    return points.loc[points.groupby("benchmark", sort=False)["pearson"].idxmax()].reset_index(drop=True)


def _noun_overlap(titles: Sequence[str], pairs: np.ndarray) -> np.ndarray:
    """Eq. 1 with no taxonomy: what a measure must beat to show that WordNet helps."""
    nouns = [set(nouns_of(title)) for title in titles]
    return np.array([len(nouns[a] & nouns[b]) / max(len(nouns[a]), len(nouns[b]), 1) for a, b in pairs])


def of_titles(
    benchmarks: Sequence[Benchmark],
    names: Collection[str],
    parameters: Parameters,
    encoder: Encoder | None,
    progress: Progress,
) -> pd.DataFrame:
    rows = []
    for benchmark in benchmarks:
        titles = list(dict.fromkeys(benchmark.first + benchmark.second))
        number = {title: at for at, title in enumerate(titles)}
        pairs = np.array(
            [[number[title] for title in side] for side in (benchmark.first, benchmark.second)]
        ).T
        scores = similarity.score(titles, pairs, names, parameters, encoder)
        if undefined := max(np.isnan(values).sum() for values in scores.values()):
            progress.say(
                f"{benchmark.name}: {undefined:,} of {len(pairs):,} pairs have a text with no noun. They "
                "score 0 where a measure is undefined, so that all measures are judged on the same pairs."
            )
        for name, values in (scores | {"noun overlap": _noun_overlap(titles, pairs)}).items():
            agreement = correlations(np.nan_to_num(values), benchmark.ratings)
            rows.append({"measure": label(name), "benchmark": benchmark.name, **agreement})
    return pd.DataFrame(rows)
