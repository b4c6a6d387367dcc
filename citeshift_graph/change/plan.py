"""What a cut into periods can score, known before anything is trained."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from citeshift_graph.change import periods, spaces
from citeshift_graph.change.corpus import Corpus
from citeshift_graph.change.periods import Period
from citeshift_graph.change.settings import WINDOWS, Settings

MIN_COUNT = 5  # of a token in a vocabulary, as in gensim
FEWEST_TOKENS = 1000  # in a period that is trained on
FEWEST_CITATIONS = 200  # the same, where citations are the only tokens


@dataclass(frozen=True)
class Slice:
    """The corpus in one period."""

    articles: np.ndarray  # true for those of this period
    works: np.ndarray  # the token numbers of the works that are cited enough, in order
    citers: np.ndarray  # of each of these works
    mentions: np.ndarray
    cited_works: int
    citations: int
    training: spaces.Training
    thin: bool

    def counts(self, work: int) -> dict[str, int]:
        at = self.works.searchsorted(work)
        return {"citers": int(self.citers[at]), "mentions": int(self.mentions[at])}


@dataclass(frozen=True)
class Plan:
    settings: Settings
    periods: list[Period]
    slices: list[Slice]

    @cached_property
    def scored(self) -> list[np.ndarray]:
        return scored(self.slices)

    @property
    def richest_pair(self) -> slice:
        """The two neighbouring periods that share the most works."""
        first = int(np.argmax([len(works) for works in self.scored]))
        return slice(first, first + 2)


def scored(slices: list[Slice]) -> list[np.ndarray]:
    """For each period but the first, the works that it can compare with the period before."""
    return [
        np.empty(0, int) if before.thin or after.thin else np.intersect1d(before.works, after.works)
        for before, after in pairwise(slices)
    ]


def make(corpus: Corpus, years: np.ndarray, settings: Settings) -> Plan:
    """Without periods in the settings: the paper's width, or else another cut that can score something."""
    if settings.periods is None:
        plans = (
            make(corpus, years, replace(settings, periods=cut)) for cut in _cuts(corpus, years, settings)
        )
        paper = replace(settings, periods=str(periods.PAPER_WIDTH))
        return next((plan for plan in plans if any(map(len, plan.scored))), None) or make(
            corpus, years, paper
        )
    cut = periods.cut(settings.periods, np.unique(years))
    place = periods.place(cut, years)
    return Plan(settings, cut, [take(corpus, place == index, settings, index) for index in range(len(cut))])


def take(corpus: Corpus, articles: np.ndarray, settings: Settings, index: int) -> Slice:
    citers, mentions = _counts(corpus, articles)
    enough = _enough(citers, mentions, settings)
    only_works = settings.contexts == "citation-only"
    least = np.where(enough, 1, np.where(corpus.is_work | (not only_works), MIN_COUNT, np.inf))
    starts, ends = corpus.sequences(settings.contexts, articles)
    tokens, counts = spaces.vocabulary(corpus.file, starts, ends, least)
    seed = int(np.random.SeedSequence([settings.seed, index]).generate_state(1)[0])
    window = WINDOWS[settings.contexts]
    training = spaces.Training(corpus.file, starts, ends, tokens, counts, window, seed, settings.trainer)
    thin = bool(counts.sum() < (FEWEST_CITATIONS if only_works else FEWEST_TOKENS))
    works = np.sort(tokens[enough[tokens]])
    totals = int(np.count_nonzero(citers)), int(mentions.sum())
    return Slice(articles, works, citers[works], mentions[works], *totals, training, thin)


def followed(corpus: Corpus, articles: np.ndarray, settings: Settings) -> np.ndarray:
    """The works that get a trend test: those cited, in all, as much as two periods need."""
    citers, mentions = _counts(corpus, articles)
    return np.flatnonzero(_enough(citers // 2, mentions // 2, settings))


def advice(corpus: Corpus, years: np.ndarray, plan: Plan) -> str:
    """Why this plan scores nothing, and the options that would score something."""
    settings = plan.settings
    if years.min() == years.max():
        return f"Every citing article is from {years[0]}. Load full texts of other years too."
    remedies = []
    other = make(corpus, years, replace(settings, periods=None))
    if count := sum(map(len, other.scored)):
        remedies.append(f"`--periods {other.settings.periods}` gives {count:,} scores")
    for citers in range(min(settings.min_citers, Settings.min_citers), 1, -1):
        laxer = replace(settings, min_citers=citers, min_mentions=1)
        laxer_plan = make(corpus, years, replace(laxer, periods=None) if len(plan.slices) < 2 else laxer)
        if count := sum(map(len, laxer_plan.scored)):
            mentions = " --min-mentions 1" if settings.min_mentions > 1 else ""
            cut = f"--periods {laxer_plan.settings.periods} --min-citers {citers}{mentions}"
            remedies.append(f"`{cut}` gives {count:,} scores")
            break
    if sum(part.articles.any() for part in plan.slices) < 2:
        cause = f"The citing articles, from {years.min()} to {years.max()}, do not fill two of these periods."
    elif all(before.thin or after.thin for before, after in pairwise(plan.slices)):
        cause = "No two neighbouring periods have enough text to train on."
    else:
        mentions = f" and {settings.min_mentions} in-text citations" if settings.min_mentions > 1 else ""
        cause = f"No work has {settings.min_citers} citing articles{mentions} in two neighbouring periods."
    more = "more full texts from one field, which cite the same works"
    return f"{cause} {'; '.join(remedies)}. Or load {more}." if remedies else f"{cause} Load {more}."


def _cuts(corpus: Corpus, years: np.ndarray, settings: Settings) -> Iterator[str]:
    """The paper's width, then each split into two periods, the one that scores most works first."""
    yield str(periods.PAPER_WIDTH)
    known = np.unique(years)

    def works(first_later: int) -> int:
        sides = (
            _enough(*_counts(corpus, side), settings) for side in (years < first_later, years >= first_later)
        )
        return int(np.logical_and(*sides).sum())

    splits = sorted((-works(year), year) for year in known[1:])
    for count, year in splits:
        if count:
            yield periods.spelled([(known[0], year - 1), (year, known[-1])])


def _counts(corpus: Corpus, articles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By token number, the citing articles and the in-text citations among these articles."""
    inside = articles[corpus.citers.article]
    work, size = corpus.citers.work[inside], len(corpus.keys)
    return np.bincount(work, None, size), np.bincount(work, corpus.citers.mentions[inside], size).astype(int)


def _enough(citers: np.ndarray, mentions: np.ndarray, settings: Settings) -> np.ndarray:
    return (citers >= settings.min_citers) & (mentions >= settings.min_mentions)
