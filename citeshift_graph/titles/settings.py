"""The settings of the `titles` job: those given, else those saved, else the defaults."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from citeshift_graph.errors import InputError
from citeshift_graph.titles import catalogue, neural
from citeshift_graph.titles.catalogue import Parameters


@dataclass(frozen=True)
class Settings:
    measures: list[str]
    parameters: Parameters
    model: str
    seed: int

    def saved(self) -> dict[str, Any]:
        return {"measures": self.measures, **asdict(self.parameters), "model": self.model, "seed": self.seed}


@dataclass(frozen=True)
class Request:
    """What the user gave. None is the saved setting, else the default."""

    measures: str | Iterable[str] | None
    only: bool
    parameters: Mapping[str, float | None]
    model: str | None
    seed: int | None

    def settled(self, saved: Mapping[str, Any]) -> Settings:
        """Measures add to the saved ones, so that asking for one more never loses the others."""
        asked = catalogue.chosen(self.measures) if self.measures else []
        if self.only and not asked:
            raise InputError("--only keeps the measures that --measure names. Name at least one.")
        kept = [] if self.only else saved.get("measures", [] if asked else catalogue.DEFAULT)
        tuned = Parameters().updated(**{field.name: saved.get(field.name) for field in fields(Parameters)})
        return Settings(
            catalogue.chosen([*asked, *kept, *(["neural"] if self.model else [])]),
            tuned.updated(**self.parameters),
            neural.canonical(self.model) if self.model else saved.get("model", neural.DEFAULT_MODEL),
            saved.get("seed", 0) if self.seed is None else self.seed,
        )
