"""AMiner's citation networks of DBLP and ACM: the "#*" text format in its dialects, and JSON."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from citeshift_graph.loaders import fields, json_records, text
from citeshift_graph.loaders.cells import plain
from citeshift_graph.loaders.json_records import array, member, string
from citeshift_graph.loaders.names import from_given_first
from citeshift_graph.loaders.records import Document, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source

_FIRST_TAG = re.compile(r"^#(\*|index)", re.MULTILINE)
_FIRST_ID = re.compile(r"^#index *(\S*)", re.MULTILINE)
_COUNT_LINE = re.compile(r"\s*([0-9]{1,10}) *\n")
_YEAR_TAG = re.compile(r"^#year", re.MULTILINE)
_JSON_ID = re.compile(r'"_?id"\s*:\s*"?([\w-]+)')
_JSON_FIELD = re.compile(r'"(?:n_citation|indexed_abstract|fos|page_start|v12_id)"\s*:')
_JSON_PLAIN_FIELDS = tuple(f'"{key}"' for key in ("title", "year", "venue", "references"))
_GLOBAL_ID = re.compile(r"[0-9a-f]{24}|[0-9a-f-]{36}")
_NO_ID = "records skipped for lack of an id"
_ADVICE = "Download one of AMiner's citation networks whole: many single records cite nothing."

# A line's second character, and the whole tag that it stands for.
_SHORT_TAGS = {"*": "#*", "@": "#@", "t": "#t", "c": "#c", "i": "#index"}
_LONG_TAGS = {"*": "#*", "@": "#@", "y": "#year", "c": "#conf", "i": "#index"}


def recognises(source: Source) -> bool:
    if start := json_records.head(source):
        known = _JSON_FIELD.search(start) or all(key in start for key in _JSON_PLAIN_FIELDS)
        return bool(known and _JSON_ID.search(start))
    start = text.head_text(source.head, text.UNICODE)
    return bool(_FIRST_TAG.search(start[:500]) and _FIRST_ID.search(start) and "#*" in start)


def read(source: Source) -> Iterator[Document]:
    documents = _from_json(source) if json_records.head(source) else _from_text(source)
    return expecting_references(source, documents, _ADVICE)


def _text_dataset(start: str) -> str:
    """Each dump numbers its papers anew, so each needs a name of its own, which its start has to show."""
    first_id = found[1] if (found := _FIRST_ID.search(start)) else ""
    if _GLOBAL_ID.fullmatch(first_id):
        return "aminer"
    if count := _COUNT_LINE.match(start):
        return f"aminer-{count[1]}"
    if start.lstrip().startswith("#index"):
        return "aminer-papers"
    if _YEAR_TAG.search(start):
        return "aminer-dblp"
    # A whole dump counts from the start. The files by field are extracts of one dump and share its ids.
    return "aminer-dump" if first_id in ("0", "1") else "aminer-fields"


def _from_text(source: Source) -> Iterator[Document]:
    start = text.head_text(source.head, text.UNICODE)
    dataset = source.dataset or _text_dataset(start)
    prefix = dataset + ":"
    tags = _LONG_TAGS if _YEAR_TAG.search(start) else _SHORT_TAGS
    opener = found[0][1] if (found := _FIRST_TAG.search(start)) else "*"
    flaws: Counter[str] = Counter()
    count = 0
    for values, cited in _entries(text.lines(source, text.UNICODE), tags, opener):
        count += 1
        if not (own_id := fields.clean(values.get("i", ""))):
            flaws[_NO_ID] += 1
            continue
        authors = plain(values.get("@", ""))
        record = Record(
            source_id=prefix + own_id,
            title=plain(values.get("*", "")),
            authors=_authors(authors.split(";" if ";" in authors else ",")),
            year=fields.year(values.get("t") or values.get("y", "")),
            venue=plain(values.get("c", "")),
        )
        yield Document(Kind.AMINER, record, references=[Record(source_id=prefix + id_) for id_ in cited])
    tell_flaws(source, flaws)
    if (announced := _COUNT_LINE.match(start)) and count < int(announced[1]) and not source.dataset:
        source.remark(
            f"{source.name} announces {int(announced[1]):,} records and holds {count:,}. "
            f"If the rest are in other files, load those with --dataset {dataset}."
        )


def _entries(
    lines: Iterable[str], tags: dict[str, str], opener: str
) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Each record's values by the tag's letter, and the ids that it cites.

    Dumps differ in what they put between records, so a record ends where a tag comes again.
    """
    values: dict[str, str] = {}
    cited: list[str] = []
    for line in chain(lines, [tags[opener]]):
        letter = line[1:2]
        if letter == "%":
            if line[0] == "#" and (id_ := fields.clean(line[2:])):
                cited.append(id_)
        elif (tag := tags.get(letter)) and line.startswith(tag):
            if values and (letter == opener or letter in values):
                yield values, cited
                values, cited = {}, []
            values[letter] = line[len(tag) :]


def _authors(names: Iterable[str]) -> tuple[str, ...]:
    return tuple([name for name in map(from_given_first, names) if name and name not in ("Jr.", "II", "III")])


def _from_json(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    prefix = ""
    for paper in json_records.objects(source):
        if not (own_id := string(paper.get("id", paper.get("_id")))):
            flaws[_NO_ID] += 1
            continue
        # The numbers of v11 and v12 are Microsoft Academic's.
        prefix = (
            prefix or f"{source.dataset or ('aminer' if _GLOBAL_ID.fullmatch(own_id) else 'aminer-mag')}:"
        )
        record = Record(
            doi=fields.doi(string(paper.get("doi"))),
            source_id=prefix + own_id,
            title=string(paper.get("title")),
            authors=_authors(_name(author, "name") for author in array(paper.get("authors"))),
            year=fields.year(string(paper.get("year"))),
            venue=_name(paper.get("venue"), "raw", "name", "name_d"),
            volume=string(paper.get("volume")),
            page=fields.first_page(string(paper.get("page_start"))),
        )
        cited = filter(None, map(string, array(paper.get("references"))))
        yield Document(Kind.AMINER, record, references=[Record(source_id=prefix + id_) for id_ in cited])
    tell_flaws(source, flaws)


def _name(value: object, *keys: str) -> str:
    """Authors and venues are strings in v10 and objects later."""
    if isinstance(value, str):
        return string(value)
    return next(filter(None, (string(member(value, key)) for key in keys)), "")
