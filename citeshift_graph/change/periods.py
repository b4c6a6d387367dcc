"""Cutting the years of the citing articles into periods."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from citeshift_graph.errors import InputError

Cut = int | str | Sequence[str | int | tuple[int, int]]

PAPER_WIDTH = 2
_WIDEST = 200
_FORMS = "Give a width in years, such as 2, or two periods or more, such as 2012-2016,2017-2020."


class Period(NamedTuple):
    first_year: int
    last_year: int
    partial: bool = False  # its years are not all over, or not all in the corpus yet

    @property
    def name(self) -> str:
        first, last = self.first_year, self.last_year
        return str(first) if first == last else f"{first}-{last}"


def spelled(periods: Cut) -> str:
    """A width or a list of periods, checked and in its one spelling: "2" or "2012-2016,2017-2020"."""
    parsed = _parse(periods)
    return str(parsed) if isinstance(parsed, int) else ",".join(period.name for period in parsed)


def span(text: str) -> Period:
    """The one period of `--period`."""
    forms = "Give one year or one span of years, such as 2017-2020."
    found = _spans(str(text), "--period", forms)
    if len(found) != 1:
        raise InputError(f"--period {text} names {len(found)} periods. {forms}")
    return found[0]


def cut(periods: Cut, years: Iterable[int]) -> list[Period]:
    """The periods for these years of citing articles. A width counts from the first of them."""
    parsed = _parse(periods)
    known = {int(year) for year in years}
    if not known:
        return [] if isinstance(parsed, int) else parsed
    if isinstance(parsed, int):
        parsed = [Period(first, first + parsed - 1) for first in range(min(known), max(known) + 1, parsed)]
    last_full = min(max(known), date.today().year - 1)
    return [period._replace(partial=period.last_year > last_full) for period in parsed]


def place(periods: Sequence[Period], years: ArrayLike) -> np.ndarray:
    """For each year the index of its period, or -1."""
    years = np.asarray(years)
    index = np.searchsorted([period.first_year for period in periods], years, side="right") - 1
    last_years = np.array([*(period.last_year for period in periods), 0])
    return np.where(years <= last_years[index], index, -1)


def _parse(periods: Cut) -> int | list[Period]:
    if isinstance(periods, Iterable) and not isinstance(periods, str):
        text = ",".join("-".join(map(str, p)) if isinstance(p, tuple | list) else str(p) for p in periods)
    else:
        text = str(periods).strip()
    if re.fullmatch(r"\d{1,3}", text) and 0 < int(text) <= _WIDEST:
        return int(text)
    found = _spans(text, "--periods", _FORMS)
    if len(found) < 2:
        raise InputError(f"--periods {text}: a change needs two periods to compare. {_FORMS}")
    found.sort()
    for before, after in pairwise(found):
        if before.last_year >= after.first_year:
            raise InputError(
                f"--periods {text}: {before.name} and {after.name} overlap. Put each year in one period only."
            )
    return found


def _spans(text: str, option: str, forms: str) -> list[Period]:
    found = []
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*(?:[-‐‑–—−:]|\.\.|to)\s*", "-", text)):
        match = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", part)
        if not match:
            raise InputError(f"{option} {text}: {part!r} is neither a year nor a span of years. {forms}")
        found.append(Period(int(match[1]), int(match[2] or match[1])))
        if found[-1].first_year > found[-1].last_year:
            raise InputError(f"{option} {text}: {part} ends before it begins. {forms}")
    return found
