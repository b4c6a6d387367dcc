"""Downloads the MeSH headings of given articles."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from citeshift_graph.europepmc.folder import opened
from citeshift_graph.europepmc.service import LARGEST_PAGE, Hit, Service
from citeshift_graph.progress import Progress

LONGEST_QUERY = 1400  # characters, which keeps the address within what web servers accept


def download(ids: list[str], path: Path, limit: int | None, progress: Progress) -> dict[str, int]:
    """`ids` has one PMID, PMCID or DOI an article. `limit` bounds how many are asked about."""
    with opened(path) as folder, closing(Service()) as service:
        done = folder.with_headings | folder.asked()
        lacking = [id_ for id_ in ids if id_ not in done]
        wanted = lacking[:limit]
        found: list[Hit] = []
        asked: list[str] = []

        def save() -> None:
            folder.add_headings(found)
            folder.note_asked(asked)
            found.clear()
            asked.clear()

        with progress.task("Fetching headings", len(wanted), "article") as advance:
            try:
                for batch in _batches(wanted):
                    found += _look_up(service, batch)
                    asked += batch
                    advance(len(batch))
                    if len(asked) >= LARGEST_PAGE:
                        save()
            finally:
                save()
        if len(wanted) == len(lacking):
            folder.forget_asked()
        return {
            "articles": len(ids),
            "asked": len(wanted),
            "with_headings": sum(id_ in folder.with_headings for id_ in ids),
        }


def _term(id_: str) -> str:
    if id_.isdigit():
        return f"EXT_ID:{id_}"
    if id_.startswith("PMC"):
        return f"PMCID:{id_}"
    return 'DOI:"' + id_.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _batches(ids: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for id_ in ids:
        size = len(_term(id_)) + len(" OR ")
        if batch and length + size > LONGEST_QUERY:
            yield batch
            batch, length = [], 0
        batch.append(id_)
        length += size
    if batch:
        yield batch


def _look_up(service: Service, ids: list[str]) -> list[Hit]:
    # EXT_ID is a PMID only within the source MED, which is also the only one with headings.
    query = f"({' OR '.join(map(_term, ids))}) AND SRC:MED"
    hits: list[Hit] = []
    for page in service.search(query):
        hits += page.hits
        if len(hits) >= page.total:
            break
    return [hit for hit in hits if not {hit.pmid, hit.pmcid, hit.doi}.isdisjoint(ids)]
