"""Finds the work that a user means."""

from difflib import SequenceMatcher

from citeshift_graph.errors import InputError
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database, Row
from citeshift_graph.identity import keys, names
from citeshift_graph.identity.works import ID_FIELDS

_LISTED = 8
_WORDS_SEARCHED = 40


def find(db: Database, text: str) -> str:
    """Takes any id that the work ever had, bare or as a URL, or words of its title or label."""
    text = str(text).strip()
    found = _by_id(db, text) or _by_words(db, text)
    if len(found) > 1:
        raise InputError(f"Several works fit {text!r}. Name one by its id:\n{_listed(found)}")
    return found[0]["id"]


def _by_id(db: Database, text: str) -> list[Row]:
    readings = names.readings(text, store.state(db).sources)
    # A bare number is a PMID before it is a data set's own id.
    standard = [reading for reading in readings if reading.partition(":")[0] in names.RESERVED_PREFIXES]
    for candidates in filter(None, (standard, readings[len(standard) :])):
        wanted: dict[str, list[int]] = {field: [] for field in ("hash", *ID_FIELDS)}
        for name in map(names.name_of, candidates):
            wanted["hash" if name.slot == names.HASH else ID_FIELDS[name.slot]].append(name.key)
        if found := db.read("works/by_id", ids=candidates) or db.read("works/by_former_id", **wanted):
            return found
    return []


def _by_words(db: Database, text: str) -> list[Row]:
    words = list(dict.fromkeys(keys.words(text)))[:_WORDS_SEARCHED]
    # The server narrows by substring, in the user's own spelling; whole words are compared here.
    pieces = [piece.strip(".,:;()[]\"'?") for piece in text.lower().split()[:_WORDS_SEARCHED]]
    candidates = db.read("works/by_words", pieces=[piece for piece in pieces if piece], phrase=text.lower())

    def shown(row: Row) -> set[str]:
        return set(keys.words(f"{row['title'] or ''} {row['label']}"))

    exact = [
        row
        for row in candidates
        if keys.fold(text) in (keys.fold(row["title"] or " "), keys.fold(row["label"]))
    ]
    if words and (found := exact or [row for row in candidates if shown(row).issuperset(words)]):
        return found
    if not db.read("works/any"):
        raise InputError(
            f"No work fits {text!r}, because the graph is empty. Load files first, or check --home."
        )

    def likeness(row: Row) -> float:
        own = shown(row) or {""}
        return sum(max(SequenceMatcher(None, word, other).ratio() for other in own) for word in words)

    stems = [
        part for word in words if len(word) > 2 and not text[:1].isdigit() for part in (word[:4], word[-4:])
    ]
    near = sorted(db.read("works/near_words", pieces=stems), key=likeness, reverse=True)
    advice = f"The nearest are:\n{_listed(near[:5])}" if near else "Try a PMID, a DOI or words of its title."
    raise InputError(f"No work fits {text!r}. {advice}")


def _listed(found: list[Row]) -> str:
    lines = [
        f"  {row['id']}  {row['label']}  {row['title'] or ''}  [cited {row['citers']}x]" for row in found
    ]
    return "\n".join(lines[:_LISTED] + (["  ... and more"] if len(lines) > _LISTED else []))
