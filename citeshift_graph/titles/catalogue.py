"""The measures by name, and their parameters. Light to import."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from citeshift_graph.errors import InputError

WORDNET = ("wp", "li", "liu1", "liu2", "hao", "gao", "hadj1", "hadj2", "sanchez", "zhou")
OF_TITLES = (*WORDNET, "tfidf", "neural")
ALL = (*OF_TITLES, "context")
DEFAULT = tuple(name for name in ALL if name != "neural")


def label(measure: str) -> str:
    """The name as the paper prints it."""
    return {"wp": "WP", "tfidf": "TF-IDF"}.get(measure, measure.capitalize())


def chosen(names: str | Iterable[str], among: Sequence[str] = ALL) -> list[str]:
    """The measures that a user named, in the order of `among`. "default" is all of them but `neural`."""
    wanted: set[str] = set()
    for name in (names if isinstance(names, str) else ",".join(names)).split(","):
        plain = name.strip().lower().removeprefix("sim_").replace("-", "").replace("á", "a")
        if plain == "default":
            wanted.update(set(among) - {"neural"})
        elif plain in among:
            wanted.add(plain)
        else:
            raise InputError(f"--measure {name!r} is none of {', '.join(among)}. Choose one, or `default`.")
    return [name for name in among if name in wanted]


@dataclass(frozen=True)
class Parameters:
    """Of Eq. 4 and Eq. 5. The defaults reproduce the paper's Tables 1 and 2."""

    li_alpha: float = 0.2
    li_beta: float = 0.6
    hao_alpha: float = 0.0
    hao_beta: float = 1.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            low, high = (1, 10) if name == "hao_beta" else (0, 1)
            if not (math.isfinite(value) and low <= value <= high):
                raise InputError(
                    f"--{name.replace('_', '-')} is {value}. Give a number from {low} to {high}, "
                    "the range that the paper searches."
                )

    def updated(self, **given: float | None) -> "Parameters":
        """These parameters, with those that are not None replaced."""
        return Parameters(**asdict(self) | {name: float(v) for name, v in given.items() if v is not None})
