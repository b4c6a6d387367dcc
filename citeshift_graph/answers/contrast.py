"""What the papers that cite a work mention more, or less, after a turn than before it."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import pandas as pd

# A citing paper: its author group, and its words, partners, topics or sections.
Paper = tuple[int, Collection[str]]

COLUMNS = ["before", "after", "share_before", "share_after"]
SUGGESTIVE, CLEAR = 2.71, 3.84  # G squared at the 10% and 5% levels
_FEWEST_GROUPS = 2


class Contrast:
    """Counts papers, but weighs them by author group, so that one laboratory's habit is no finding."""

    def __init__(self, before: Iterable[Paper], after: Iterable[Paper]) -> None:
        self._sides = _Side(before), _Side(after)

    @property
    def possible(self) -> bool:
        return all(side.papers for side in self._sides)

    @property
    def papers(self) -> tuple[int, int]:
        """Before and after, those that have any item. The shares are of these."""
        return self._sides[0].papers, self._sides[1].papers

    def weight(self, item: str) -> float:
        """Dunning's G squared, positive for a gain and negative for a loss."""
        before, after = self._sides
        if not self.possible:
            return 0.0
        rise = after.votes[item] / after.groups - before.votes[item] / before.groups
        richer, poorer = (after, before) if rise > 0 else (before, after)
        if richer.groups_with[item] < _FEWEST_GROUPS or richer.share(item) <= poorer.share(item):
            return 0.0
        apart = sum(_likelihood(side.votes[item], side.groups) for side in self._sides)
        together = _likelihood(before.votes[item] + after.votes[item], before.groups + after.groups)
        return math.copysign(2 * (apart - together), rise)

    def strongest(self, limit: int) -> tuple[list[str], list[str]]:
        """The items gained and the items lost."""
        common = {item for side in self._sides for item, n in side.groups_with.items() if n >= _FEWEST_GROUPS}
        weights = {item: round(self.weight(item), 9) for item in common}
        ranked = sorted(weights, key=lambda item: (-abs(weights[item]), item))
        gained = [item for item in ranked if weights[item] >= SUGGESTIVE]
        return gained[:limit], [item for item in ranked if weights[item] <= -SUGGESTIVE][:limit]

    def counts(self, item: str) -> tuple[int, int, float | None, float | None]:
        before, after = self._sides
        shares = [side.share(item) if side.papers else None for side in self._sides]
        return before.papers_with[item], after.papers_with[item], shares[0], shares[1]

    def table(self, column: str, gained: Sequence[str], lost: Sequence[str]) -> pd.DataFrame:
        moves = [("gained", item) for item in gained] + [("lost", item) for item in lost]
        rows = [(move, item, *self.counts(item)) for move, item in moves]
        return pd.DataFrame(rows, columns=["change", column, *COLUMNS])


class _Side:
    def __init__(self, papers: Iterable[Paper]) -> None:
        by_group: dict[int, list[Collection[str]]] = defaultdict(list)
        for group, items in papers:
            if items:
                by_group[group].append(items)
        self.groups, self.papers = len(by_group), sum(map(len, by_group.values()))
        self.papers_with: Counter[str] = Counter()
        self.groups_with: Counter[str] = Counter()
        self.votes: dict[str, float] = defaultdict(float)  # a group shares one vote among its papers
        for own in by_group.values():
            for item, count in Counter(item for items in own for item in set(items)).items():
                self.papers_with[item] += count
                self.groups_with[item] += 1
                self.votes[item] += count / len(own)

    def share(self, item: str) -> float:
        return self.papers_with[item] / self.papers


def _likelihood(hits: float, trials: int) -> float:
    return sum(count * math.log(count / trials) for count in (hits, trials - hits) if count > 0)
