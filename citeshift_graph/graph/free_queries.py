"""The analyst's own Cypher, and the named queries of `cypher/analysis/`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import msgspec
import neo4j
import pandas as pd

from citeshift_graph import cypher
from citeshift_graph.defaults import DEFAULT_RUN
from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs, works
from citeshift_graph.graph.database import as_frame
from citeshift_graph.graph.workspace import Workspace

# In a header: `// $limit (int = 20): how many rows`, or without a default `// $work (work): ...`.
_PARAMETER = re.compile(r"^// \$(\w+) \((\w+)(?: = (.*?))?\): (.*)$", re.MULTILINE)
_TYPES = {"int": int, "float": float, "text": str, "work": str}
_RESULTS_OF = {
    "change": re.compile(r"CHANGED|TREND|Embedding|HAS_EMBEDDING|\.change\b"),
    "cocite": re.compile(r"CO_CITED"),
    "titles": re.compile(r"\bsim_|\.relation\b"),
    "cluster": re.compile(r"\.cluster\b|:Cluster\b"),
}


@dataclass(frozen=True)
class Named:
    name: str
    text: str

    @property
    def summary(self) -> str:
        return self.text.splitlines()[0].removeprefix("// ")

    @property
    def parameters(self) -> dict[str, tuple[str, str | None]]:
        """The type and the default of each."""
        return {found[1]: (found[2], found[3]) for found in _PARAMETER.finditer(self.text)}

    @property
    def usage(self) -> list[str]:
        return [
            name if default is None else f"{name}={default}" for name, (_, default) in self.parameters.items()
        ]

    @property
    def help(self) -> str:
        return "\n".join(line[3:] for line in self.text.splitlines() if line.startswith("//"))


def library() -> dict[str, Named]:
    paths = sorted((cypher.FOLDER / "analysis").glob("*.cypher"))
    return {path.stem: Named(path.stem, cypher.text(f"analysis/{path.stem}")) for path in paths}


def listing() -> pd.DataFrame:
    return pd.DataFrame(
        {
            "name": query.name,
            "parameters": " ".join(query.usage),
            "answers": query.summary,
        }
        for query in library().values()
    )


def named(text: str) -> Named | None:
    """None for Cypher."""
    if not re.fullmatch(r"[\w.-]+", text.strip()):
        return None
    queries = library()
    name = text.strip().lower().replace("_", "-").removesuffix(".cypher")
    if name not in queries:
        close = "".join(f" Did you mean {guess}?" for guess in get_close_matches(name, queries, 1))
        raise InputError(f"There is no query named {text!r}.{close} `citeshift query` lists them.")
    return queries[name]


def run(workspace: Workspace, text: str, parameters: Mapping[str, Any], *, write: bool) -> pd.DataFrame:
    query = named(text)
    if query:
        text, parameters = query.text, _declared(workspace, query, parameters)
    db = workspace.db
    if write:
        with workspace.writing(any_node=True), db.session() as session:
            db.before_write()
            # Auto-commit, because `IN TRANSACTIONS` runs in nothing else.
            return as_frame(session.run(text, dict(parameters)))
    with db.session(neo4j.READ_ACCESS) as session:
        explained = re.sub(r"^\s*(?:EXPLAIN|PROFILE)\b", "", text, flags=re.IGNORECASE)
        if session.run(f"EXPLAIN {explained}", dict(parameters)).consume().query_type != "r":
            raise InputError("This query writes to the database. Add --write (write=True) if that is meant.")
        frame = session.execute_read(lambda tx: as_frame(tx.run(text, dict(parameters))))
    missing = [
        command
        for command, pattern in _RESULTS_OF.items()
        if pattern.search(text)
        and not jobs.warn(
            workspace, command, parameters.get("run", DEFAULT_RUN) if command == "change" else None
        )
    ]
    if query and "other_run" in parameters and not jobs.warn(workspace, "change", parameters["other_run"]):
        missing.append("change")
    if frame.empty:
        reason = (
            f"`{missing[0]}` has not been run{' under that name' * (missing[0] == 'change')}"
            if missing
            else "nothing in the graph matches"
        )
        workspace.progress.say(f"No rows: {reason}. `citeshift status` shows what the graph holds.")
    return frame


def _declared(workspace: Workspace, query: Named, given: Mapping[str, Any]) -> dict[str, Any]:
    declared = query.parameters
    if unknown := given.keys() - declared.keys():
        raise InputError(f"{query.name} has no parameter {min(unknown)}.\n{query.help}")
    values: dict[str, Any] = {}
    for name, (kind, default) in declared.items():
        value = given.get(name, default)
        if value is None:
            raise InputError(f"{query.name} needs --param {name}=...\n{query.help}")
        try:
            values[name] = msgspec.convert(str(value), _TYPES[kind], strict=False)
        except msgspec.ValidationError as error:
            raise InputError(
                f"The parameter {name} must be of type {kind}, which {value!r} is not."
            ) from error
        if kind == "work":
            values[name] = works.find(workspace.db, values[name])
    return values
