"""Writes the two pages of the docs that are made from the product: `--help`, and the queries' headers."""

from collections.abc import Iterator
from pathlib import Path

from typer.main import get_command
from typer.testing import CliRunner

from citeshift_graph.cli import app
from citeshift_graph.graph.free_queries import library

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- The rest of this page is written by scripts/write_references.py. -->\n"


def commands(group: object = None, words: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for name, command in sorted(getattr(group or get_command(app), "commands", {}).items()):
        yield from commands(command, (*words, name)) if hasattr(command, "commands") else [(*words, name)]


def help_of(words: tuple[str, ...]) -> str:
    return CliRunner().invoke(app, [*words, "--help"], prog_name="citeshift", terminal_width=110).output


def pages() -> dict[Path, str]:
    helps = (
        f"\n## {' '.join(words) or 'citeshift'}\n\n```text\n{help_of(words)}```\n"
        for words in [(), *commands()]
    )
    queries = (
        f"| [`{query.name}`](../citeshift_graph/cypher/analysis/{query.name}.cypher) | {query.summary} "
        f"| {', '.join(f'`{usage}`' for usage in query.usage)} |\n"
        for query in library().values()
    )
    made = {
        "commands.md": "".join(helps),
        "queries.md": "\n| Query | Answers | Parameters |\n|---|---|---|\n" + "".join(queries),
    }
    return {
        DOCS / name: (DOCS / name).read_text().partition(MARK)[0] + MARK + text for name, text in made.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
