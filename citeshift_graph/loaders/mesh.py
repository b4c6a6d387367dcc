"""MeSH: the tree file, NLM's tab table, descriptor XML and descriptor ASCII."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import safe_xml, table, text
from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.records import Descriptor, Thesaurus
from citeshift_graph.loaders.remarks import tell_flaws
from citeshift_graph.loaders.source import Source

_TREE_NUMBER = re.compile(r"[A-Z][0-9]{2}(?:\.[0-9]{3}){0,30}")
# "Heading;A01.111", or that row as a spreadsheet saves it again.
_TREE_LINE = re.compile(rf'(?i) *"?(.{{1,300}}?)"?[;,\t] *"?({_TREE_NUMBER.pattern})"?[;,\t ]*')
_ASCII_START = re.compile(r"^\*NEWRECORD\s+RECTYPE = D\b", re.MULTILINE)
_ENTRY_DETAILS = re.compile(r"\||:T\d{3}")  # The files of the 1990s use colons.
_YEAR_IN_NAME = re.compile(r"(?:mtrees|desc|mesh|\bd)[ _-]?((?:19|20)\d\d)|((?:19|20)\d\d)[ _-]?mesh", re.I)

Reader = Callable[[Source], Iterable[Descriptor]]


def recognises(source: Source) -> bool:
    return _reader(source) is not None


def read(source: Source) -> Iterator[Thesaurus]:
    reader = _reader(source)
    flaws: Counter[str] = Counter()
    descriptors = _merged(reader(source), flaws) if reader else []
    if not any(descriptor.tree_numbers for descriptor in descriptors):
        raise InputError(f"{source.name} holds no MeSH tree numbers. Download it again from NLM.")
    tell_flaws(source, flaws)
    year = _YEAR_IN_NAME.search(source.name.rpartition("/")[2])
    yield Thesaurus(descriptors, int(year[1] or year[2]) if year else None)


def _reader(source: Source) -> Reader | None:
    if root := safe_xml.root_name(source.head):
        return _from_xml if root in ("DescriptorRecordSet", "DescriptorRecord") else None
    head = text.head_text(source.head)[:4000]
    if _ASCII_START.search(head):
        return _from_ascii
    if table.header_of(source, _is_header):
        return _from_table
    lines = [line for line in head.split("\n")[:30] if line.strip(";,\t ")]
    return _from_tree if 2 * sum(bool(_TREE_LINE.fullmatch(line)) for line in lines) > len(lines) else None


def _merged(parts: Iterable[Descriptor], flaws: Counter[str]) -> list[Descriptor]:
    """One descriptor a name: the tree files give a line to each of its places."""
    merged: dict[str, Descriptor] = {}
    places: dict[str, set[str]] = {}
    for part in parts:
        if part.name and all(map(_TREE_NUMBER.fullmatch, part.tree_numbers)):
            merged.setdefault(part.name, part)
            places.setdefault(part.name, set()).update(part.tree_numbers)
        else:
            flaws["entries skipped for lack of a heading or a valid tree number"] += 1
    return [
        Descriptor(
            name, first.ui, tuple(sorted(places[name])), tuple(sorted({*first.entry_terms} - {name, ""}))
        )
        for name, first in sorted(merged.items())
    ]


def _from_tree(source: Source) -> Iterator[Descriptor]:
    for line in text.lines(source):
        if found := _TREE_LINE.fullmatch(line):
            yield Descriptor(clean(found[1]), tree_numbers=(found[2].upper(),))
        elif line.strip(";,\t "):
            yield Descriptor("")


def _is_header(columns: Collection[str]) -> bool:
    return "treenumber" in columns and "term" in columns


def _from_table(source: Source) -> Iterator[Descriptor]:
    for row in table.Table(source, _is_header, "Tree Number and Term").named():
        yield Descriptor(clean(row["term"]), clean(row.get("descui", "")), (row["treenumber"],))


def _from_xml(source: Source) -> Iterator[Descriptor]:
    for record in safe_xml.elements(source.stream, ["DescriptorRecord"]):
        # Paths start at the record, because its cross-references hold other descriptors' names and ids.
        yield Descriptor(
            clean(record.findtext("DescriptorName/String") or ""),
            clean(record.findtext("DescriptorUI") or ""),
            _texts(record, "TreeNumberList/TreeNumber"),
            _texts(record, "ConceptList/Concept/TermList/Term/String"),
        )


def _texts(element: safe_xml.Element, path: str) -> tuple[str, ...]:
    return tuple(clean(found.text or "") for found in element.iterfind(path))


def _from_ascii(source: Source) -> Iterator[Descriptor]:
    values: dict[str, list[str]] = {}
    for line in chain(text.lines(source), ["*NEWRECORD"]):
        key, separator, value = line.strip().partition(" = ")
        if separator:
            values.setdefault(key, []).append(clean(value))
        elif key == "*NEWRECORD" and values:
            entries = values.get("ENTRY", []) + values.get("PRINT ENTRY", [])
            yield Descriptor(
                values.get("MH", [""])[0],
                values.get("UI", [""])[0],
                tuple(values.get("MN", ())),
                tuple(_ENTRY_DETAILS.split(entry)[0] for entry in entries),
            )
            values = {}
