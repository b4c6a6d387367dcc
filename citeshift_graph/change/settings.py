"""The options of a run of `change`."""

from dataclasses import asdict, dataclass, fields
from numbers import Integral
from typing import Any

from citeshift_graph.change import periods
from citeshift_graph.errors import InputError

WINDOWS = {"with-citation": 10, "citation-only": 3, "full-set": 10}
_CHOICES = {"contexts": list(WINDOWS), "trainer": ["numba", "gensim"]}
_LOWEST = {"min_citers": 1, "min_mentions": 0, "seed": 0}
_HIGHEST = 2**31 - 1


@dataclass(frozen=True)
class Settings:
    periods: str | None = None  # None: to be chosen from the corpus
    contexts: str = "with-citation"
    min_citers: int = 5
    min_mentions: int = 1
    exclude_self_citations: bool = False
    trainer: str = "numba"
    seed: int = 1


def checked(**given: Any) -> dict[str, Any]:
    """The options that are not None, each in its one spelling."""
    options = {name: value for name, value in given.items() if value is not None}
    for name, value in options.items():
        option = f"--{name.replace('_', '-')} {value}"
        if name == "periods":
            options[name] = periods.spelled(value)
        elif name in _CHOICES:
            options[name] = str(value).strip().lower().replace("_", "-")
            if options[name] not in _CHOICES[name]:
                raise InputError(f"{option} is unknown. Choose one of {', '.join(_CHOICES[name])}.")
        elif name in _LOWEST:
            if not isinstance(value, Integral) or not _LOWEST[name] <= int(value) <= _HIGHEST:
                raise InputError(f"{option}: give a whole number from {_LOWEST[name]} to {_HIGHEST:,}.")
            options[name] = int(value)
    return options


def combined(saved: dict[str, Any], given: dict[str, Any]) -> Settings:
    """Each option as given, else as saved, else its default."""
    known = {field.name for field in fields(Settings)}
    return Settings(**{name: value for name, value in (saved | given).items() if name in known})


def as_options(settings: Settings) -> str:
    """The settings that are not defaults, as they would be typed."""
    defaults = asdict(Settings())
    return " ".join(
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in asdict(settings).items()
        if value != defaults[name]
    )
