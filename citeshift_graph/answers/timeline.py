"""The years of a corpus, and which two spans of them an answer compares."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from citeshift_graph.answers.runs import Run
from citeshift_graph.change.periods import Period, span
from citeshift_graph.errors import InputError
from citeshift_graph.graph.database import Database

Step = tuple[Period, Period]


@dataclass(frozen=True)
class Timeline:
    papers: Mapping[int, int]  # by year, the papers that cite anything
    run: Run | None = None

    @classmethod
    def pull(cls, db: Database, run: Run | None) -> "Timeline":
        return cls(dict(map(tuple, db.stream("answers/citing_years"))), run)

    def papers_in(self, period: Period) -> int:
        return sum(count for year, count in self.papers.items() if holds(period, year))

    def step(self, period: str | None = None) -> Step | None:
        """A run's period and the one before it, or any other span of years and all the years before it.

        With no period: the run's only two periods, else the halves of the corpus.
        """
        steps = self.run.steps if self.run else {}
        if period is None:
            return next(iter(steps.values())) if len(steps) == 1 else halves(self.papers)
        after = span(period)
        if after.name in steps:
            return steps[after.name]
        before = Period(min(self.papers, default=after.first_year), after.first_year - 1)
        if not self.papers_in(before) or not self.papers_in(after):
            known = Period(min(self.papers), max(self.papers)).name if self.papers else "no known year"
            raise InputError(
                f"--period {period}: a comparison needs citing papers both in that period and before it. "
                f"The citing papers are from {known}."
            )
        return before, after


def holds(period: Period, year: int | None) -> bool:
    return year is not None and period.first_year <= year <= period.last_year


def halves(papers: Mapping[int, int]) -> Step | None:
    """Cuts the years where the two sides hold the most equal numbers of papers."""
    years = sorted(papers)
    if len(years) < 2:
        return None
    totals = list(accumulate(papers[year] for year in years))
    last = min(range(len(years) - 1), key=lambda at: abs(2 * totals[at] - totals[-1]))
    return Period(years[0], years[last]), Period(years[last] + 1, years[-1])
