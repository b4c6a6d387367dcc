"""Every query, as a plain file beside this one."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def text(name: str) -> str:
    """The query in a file such as "store/state" (store/state.cypher)."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
