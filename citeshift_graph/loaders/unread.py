"""Formats that analysts bring and citeshift does not read, each with what to export instead."""

import re

from citeshift_graph.loaders import corrections, safe_xml, table, text
from citeshift_graph.loaders.source import Source

_EXPORT = (
    "From the database, export Scopus CSV with references, Web of Science plain text with cited "
    "references, or OpenAlex JSON."
)
_PUBMED = 'In PubMed, choose Save and the format "PubMed", or download XML, which also has references.'
_MESH = "Load the descriptors: descYYYY.xml or mtreesYYYY.bin."
_OVID = f"an Ovid export. {_PUBMED}"
_WORKBOOK = "a spreadsheet workbook. Save the sheet as CSV UTF-8."
_ENDNOTE = f"an EndNote file, which has no reference lists. {_EXPORT}"
_SUPPLEMENT = f"MeSH's qualifiers or supplementary concepts, which are not in its tree. {_MESH}"

_BY_NAME = {
    r"\.(?:xls[xmb]?|ods|numbers)$": _WORKBOOK,
    r"\.enlx?$": _ENDNOTE,
    r"\.(?:parquet|feather|rds|rdata|rda|pkl|pickle|sav|dta)$": "a data frame's binary file. Save it as CSV.",
}
_BY_XML_ROOT = {
    "dblp": "DBLP's own XML, which has almost no citations. Load AMiner's DBLP citation network.",
    "xml": _ENDNOTE,
    "ovidresults": _OVID,
    "SupplementalRecordSet": _SUPPLEMENT,
    "QualifierRecordSet": _SUPPLEMENT,
    "eSummaryResult": "PubMed's summaries, which lack headings and references. Use efetch, not esummary.",
    "responseWrapper": "a Europe PMC search result. Get its articles with `citeshift fetch`.",
    "collection": "BioC, which does not link citations to references. Load the articles as JATS XML.",
    "Workbook": _WORKBOOK,
}
_BY_TEXT = {
    r"^TY  ?- ": f"RIS, which citeshift does not read. {_EXPORT}",
    r"^\s{0,9}@[A-Za-z]+ ?[{(][^\n]*,": f"BibTeX, which citeshift does not read. {_EXPORT}",
    r"^%0 \w": _ENDNOTE,
    r"^RT [A-Z][a-z]+.*\n[A-Z]\w ": f"a RefWorks file, which has no reference lists. {_EXPORT}",
    r"^(?:<\d+>\s*\n(?:VN|UI|AN|Accession Number|Unique Identifier)|Database: Ovid)": _OVID,
    r"^EXPORT DATE:": 'Scopus\'s plain text. Export again as CSV, with "Include references" ticked.',
    r"^RECTYPE = [CQ]": _SUPPLEMENT,
    r"\A<http://id\.nlm\.nih\.gov/mesh": f"MeSH as RDF. {_MESH}",
    r"\A\s*1[.:] (?s:.*)\bPMID: \d": f"PubMed's summary or abstract text. {_PUBMED}",
    r"\A(?:\s*\d{1,9} *(?:\n|\Z)){3}": "a list of numbers. If they are PMIDs, search PubMed for them. "
    + _PUBMED,
    r'"message-type"|"container-title"': "Crossref or CSL JSON. Get the same works from OpenAlex as JSON.",
    r'"paperId"|"corpusid"': "Semantic Scholar JSON. Save it as two tables, of papers and of citations.",
}
_TABLE_NAME = re.compile(r"\.(?:csv|tsv|tab)$", re.IGNORECASE)


def advice(source: Source) -> str:
    """A message that names the file's format and the remedy, or "" if the format is not known."""
    head = text.head_text(source.head)[:5000]
    what = (
        next((what for pattern, what in _BY_NAME.items() if re.search(pattern, source.name, re.I)), "")
        or _BY_XML_ROOT.get(safe_xml.root_name(source.head))
        or next((what for pattern, what in _BY_TEXT.items() if re.search(pattern, head, re.M)), "")
        or _table_advice(source, head)
    )
    return f"{source.name} is {what}" if what else ""


def _table_advice(source: Source, head: str) -> str:
    if table.header_of(source, corrections.is_header):
        return "a table of corrections. Give it to `citeshift load` with --corrections."
    if not head.strip() or not _TABLE_NAME.search(source.name):
        return ""
    first_line = head.strip().partition("\n")[0][:80]
    return (
        f"a table without the columns that citeshift knows: it begins {first_line!r}. Name them "
        "citing and cited (citations), id and title (papers), or pmid and descriptor (MeSH headings)."
    )
