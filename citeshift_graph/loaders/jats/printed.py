"""What can be told reliably from a reference that is only a string."""

import re

from msgspec import structs

from citeshift_graph.loaders import fields
from citeshift_graph.loaders.records import Record

_LONGEST = 2000  # characters that are looked at, which bounds the time of the patterns

_PMID = re.compile(
    r"(?:\bPMID|\bPub[Mm]ed(?: ID)?:(?! \d{1,4}[ -][a-z])"  # not the title "PubMed: 20 years on"
    r"|pubmed(?:\.ncbi\.nlm\.nih\.gov)?/)\W{0,3}(\d{1,9})\b",
    re.I,
)
_PMCID = re.compile(r"\bPMC\d{4,9}\b")
_LABEL = re.compile(r"(?:\(?[a-z]\)|\[\d+\]|\d{1,3}\.|\d{1,3}(?= ?[A-Z][a-z]+[A-Z]{1,3}\b)) ?")
_TRAILER = re.compile(
    r"[(\[]?\b(?:https?:|www\.|doi\b|10\.\d{4,9}/|PMID|PubMed\b|PMCID|Epub\b|Available (?:from|at|online)"
    r"|(?:Last |Date )?accessed\b|Retrieved\b)",
    re.IGNORECASE,
)

_UPPER = "[A-ZÀ-ÖØ-ÞĀ-Ž]"
_WORD = rf"(?:d['’]|al-|el-)?{_UPPER}['’]?[^\W\d_]*[a-zß-öø-ž](?:['’‐-][^\W\d_]+)*+"
_PARTICLE = "(?:van|von|de|der|den|del|della|da|das|dos|do|di|du|le|la|ter|ten|el|al) "
_SURNAME = rf"(?:{_PARTICLE}){{0,3}}{_WORD}(?: (?:{_PARTICLE}){{0,2}}{_WORD}){{0,2}}"
_DOTTED = rf"{_UPPER}\.(?:[ ‐-]{{0,2}}{_UPPER}\.){{0,3}}"
_BARE = rf"{_UPPER}(?:[‐-]?{_UPPER}){{0,3}}(?![\w'’‐-])"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b)?"
_SURNAME_FIRST = rf"(?P<surname>{_SURNAME}),? (?P<initials>{_DOTTED}(?:{_UPPER}(?=[,;] ))?|{_BARE}){_SUFFIX}"
_INITIALS_FIRST = rf"(?P<initials>{_DOTTED}) ?(?P<surname>{_SURNAME}){_SUFFIX}"
_NAME_FORMS = re.compile(_SURNAME_FIRST), re.compile(_INITIALS_FIRST)
_BETWEEN_NAMES = re.compile(r"\.?(?:[,;]? (?:and|&) |[,;] ?(?:… ?|\.\.\. ?)?)")
_AFTER_NAMES = re.compile(
    r"(?:[.,;]? ?(?:et\.? al\b|and others))?(?:[.,]? \(?(?:[Ee]ds?|editors?)\b\.?\)?)?[.,:; ]*"
)
_GOES_ON = re.compile(r" (?!and |et al)[a-z]")
_GROUP = re.compile(rf"({_UPPER}[^.,:;()\d]{{1,80}}?)(?:\. |[.,]? (?=\(?(?:19|20)\d\d))")

_YEAR = r"(?:1[6-9]|20)\d\d"
_LEADING_YEAR = re.compile(rf"\(({_YEAR})[a-z]?(?:, [^)]{{1,20}})?\)[.,: ]*|({_YEAR})[a-z]?[.,:]? ")
_SET_OFF_YEAR = re.compile(
    rf"(?:\(|[.,;] )(?:[A-Z][a-z]{{2,8}}\.? |arXiv )?({_YEAR})[a-z]?(?=[).,;]| [A-Z]|$)"
    r"(?!\.\d{4})(?:; ?\d+ ?\(\d+\))?"  # not arXiv's "1611.01144", nor the issue of "2014;369(1648)"
)
_BRACKETED_YEAR = re.compile(rf" \(({_YEAR})\)")
_VOLUME = r"(?P<volume>\d{1,4})(?: ?\([^()]{1,20}\)|,? [Nn]o\. ?[\w–-]{1,8}| Suppl\.? ?\d*| \d{1,4}(?=:))?"
_PAGE = r"(?P<page>[A-Za-z]{0,7}\d+)(?![\d/]|, \d+[–-]\d)"
_MONTH = r"(?: (?:[A-Z][a-z]{2,8}\.?|\d\d?)(?: \d\d?)?)?"
_LOCATORS = [
    re.compile(rf"[ (](?P<year>{_YEAR})\)?{_MONTH}[;,] ?{_VOLUME} ?[:,] ?(?:pp?\. ?)?{_PAGE}"),
    re.compile(
        rf" (?<!\d, )(?:[Vv]ol\. ?)?{_VOLUME}(?: \((?P<year>{_YEAR})\))? ?[:,] ?(?:pp?\. ?)?{_PAGE}"
        r"(?= ?$|[^\w ]| [^a-z]| ?[a-z]\b)"
    ),
    re.compile(rf" {_VOLUME} \((?P<year>{_YEAR})\),? {_PAGE}"),
]
_DATE = re.compile(rf"\d\d?, {_YEAR}(?![–-])")
_QUOTED = re.compile(r"[“\"‘](.{8,}?)[.,]?[”\"’](?=[., ]|$)[., ]*")
_TITLE_END = re.compile(
    r"\.(?<!\b[A-Z]\.)(?<!\bvs\.)(?<!\bsp\.)(?<!\bspp\.) (?![a-z]+[ ,])|(?<=[?!]) (?=[A-Z][^.]{0,60}\.?$)"
)
_SECOND_SENTENCE = re.compile(r"(?!In\b)[^.]*?(?: [a-z][^ .]*){3}[^.]*\. (?=[A-Z])")
_GLUED_INITIALS = re.compile(r"(?<=[a-z])(?=[A-Z]{1,3}(?:[,.] | \())")
_IMPRINT = re.compile(rf"[;,]? ?\(?{_YEAR}\)?$| \(\d\w\w ed.*")
_PROSE = re.compile(r" [a-z]{2}")


def names_id(text: str) -> bool:
    """A quick test of whether `ids` might find a PMID."""
    return "PMID" in text or "pmid" in text or "ubMed" in text or "ubmed" in text


def ids(text: str) -> Record:
    pmid, pmcid = (
        _PMID.search(text) if names_id(text) else None,
        _PMCID.search(text) if "PMC" in text else None,
    )
    return Record(
        pmid=fields.pmid(pmid[1]) if pmid else "",
        doi=fields.find_doi(text),
        pmcid=fields.pmcid(pmcid[0]) if pmcid else "",
    )


def person(name: str, given_first: bool = False) -> str:
    """ "Surname, Initials" of a name written in one piece, or the name as it is."""
    for form in _NAME_FORMS:
        if found := form.fullmatch(name[:100]):
            return f"{found['surname']}, {found['initials']}"
    given, _, surname = name.rpartition(" ")
    return f"{surname}, {given}" if given_first and given else name


def parse(text: str) -> Record:
    """Authors, year, title, venue, volume and page, in the common styles. What is in doubt stays empty."""
    label = _LABEL.match(text)
    rest = text[label.end() if label else 0 : _LONGEST]
    if _GLUED_INITIALS.search(rest.partition(" ")[0] + " ("):  # "SmithAB, JonesC", where tags were stripped
        rest = _GLUED_INITIALS.sub(" ", rest)
    authors, rest = _authors(rest)
    if trailer := _TRAILER.search(rest):
        rest, trailing = rest[: trailer.start()], rest[trailer.start() :]
    else:
        trailing = ""
    year = None
    if leading := _LEADING_YEAR.match(rest):
        year, rest = leading[1] or leading[2], rest[leading.end() :]
    locator = _locator(rest, dated=bool(year or _BRACKETED_YEAR.search(rest)))
    if not year and locator:
        year = locator["year"]
    if not year:
        # Nature's style puts the year after the DOI.
        years = _SET_OFF_YEAR.findall(rest) or _BRACKETED_YEAR.findall(trailing)
        year = years[-1] if years else None
    title, venue = _title_and_venue(rest[: locator.start()] if locator else rest, bool(locator))
    if not (authors and (year or locator)):
        title = venue = ""
        authors = [name for name in authors if "," in name]  # What looked like a group may be a title.
    return structs.replace(
        ids(text),
        title=title,
        authors=tuple(authors),
        year=int(year) if year else None,
        venue=venue,
        volume=locator["volume"] if locator else "",
        page=locator["page"] if locator else "",
        text="" if title or venue else text[:_LONGEST],
    )


def _authors(text: str) -> tuple[list[str], str]:
    authors: list[str] = []
    start = end = 0
    while name := _NAME_FORMS[0].match(text, start) or _NAME_FORMS[1].match(text, start):
        initials, end = name["initials"], name.end()
        if not authors and len(initials) == 1 and _GOES_ON.match(text, end):
            break  # "Hepatitis B vaccines" is no author.
        authors.append(f"{name['surname']}, {initials}")
        between = _BETWEEN_NAMES.match(text, end)
        if not between:
            break
        start = between.end()
    if not authors:
        group = _GROUP.match(text)
        return ([group[1]], text[group.end() :]) if group else ([], text)
    after = _AFTER_NAMES.match(text, end)
    return authors, text[after.end() if after else end :]


def _locator(text: str, dated: bool) -> re.Match[str] | None:
    """The last "volume: page" of the first style that fits; a title may hold numbers too."""
    for pattern in _LOCATORS:
        for found in reversed(list(pattern.finditer(text))):
            volume_is_year = not dated and fields.year(found["volume"])
            if found["year"] or not (volume_is_year or _DATE.match(text, found.start("volume"))):
                return found
    return None


def _title_and_venue(text: str, located: bool) -> tuple[str, str]:
    text = text.strip(" .,;:(")
    if quoted := _QUOTED.match(text):
        title, venue = quoted[1], text[quoted.end() :]
    elif end := _TITLE_END.search(text):
        more = _SECOND_SENTENCE.match(text, end.end()) if located else None
        title, venue = (
            (text[: more.end() - 2], text[more.end() :]) if more else (text[: end.start()], text[end.end() :])
        )
        if not _PROSE.search(title) and title.count(" ") < 3:  # "Plant Physiol. Biochem."
            title, venue = "", text
    elif located:
        title, venue = "", text
    else:
        title, venue = text, ""
    if not located:
        title, venue = _IMPRINT.sub("", title), ""
    elif not title and venue.count(" ") > 7:  # A title and a venue with no stop between them.
        title, comma, venue = venue.rpartition(", ")
        if not comma or venue.count(" ") > 7:
            return "", ""
    return (title if " " in title else ""), _IMPRINT.sub("", venue).strip(" .,;:")
