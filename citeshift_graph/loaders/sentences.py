"""Splits scientific prose into sentences. Each citation has been replaced by MARK beforehand."""

import re
from collections.abc import Sequence

MARK = "\x01"  # XML cannot hold this character.

_CITATIONS = rf" ?[\[(]? ?{MARK}(?:[][(),; –−-]{{0,4}}{MARK})*+(?: ?[\])])?\.?"
_AFTER_STOP = rf"[”’\"')\]]{{0,3}}+(?:[⁰¹²³⁴-⁹*†‡][⁰¹²³⁴-⁹⁻,]{{0,20}})?({_CITATIONS})?(?: |$)"
_ANY_STOP = re.compile("[.?!]" + _AFTER_STOP)
_FULL_STOP = re.compile(r"\." + _AFTER_STOP)  # A literal is found several times faster than a set.
_LOWER_CASE_NAME = re.compile(r"[^\W\d][a-z-]{0,8}[A-Z0-9]")  # mRNA, p53, lin-28
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.-?)+[A-Za-z]")
_WORD = re.compile(r"\w+")
_LONGEST_ABBREVIATION = 12
_LONGEST_ASIDE = 60


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words(
    "e.g i.e eg ie cf c.f vs v.s viz approx fig figs ref refs eq eqs eqn eqns suppl supp dr drs prof mr mrs "
    "incl excl syn subsp ssp cv cvs pv bv"
)
_BEFORE_NUMBER = _words(
    "no nos nr p pp ca c vol vols cat tab sect sec ch chap art ver v exp ed pl max min av avg ext acc op "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_SELDOM_LAST = _words(
    "al etc inc ltd co corp jr sr st mt sp spp var resp dept univ inst natl biol chem sci proc nov no nos ca"
)
_LETTERED = _words(
    "vitamin protein kinase type group class appendix figure table panel hepatitis influenza cytochrome "
    "cyclin phospholipase complex factor subunit chromosome site chain model rnase dnase photosystem phase"
)
_OPENERS = _words(
    "A After Additionally All Also Although Among An As At Because Both Briefly But By Consequently Despite "
    "During Each Finally First For From Further Furthermore Given Hence Here However If Importantly In "
    "Indeed Interestingly It Its Many Moreover Most Nevertheless Notably On One Other Our Overall Recently "
    "Several Similarly Since Some Such That The Their Then There Therefore These They This Those Thus To "
    "Two Using We When Whereas While With Yet"
)


def split(text: str, named: Sequence[bool] = ()) -> list[str]:
    """The sentences of a text with single spaces.

    A citation after a full stop goes with the sentence before, unless it is the next one's subject.
    `named[i]` says that the i-th citation prints authors' names.
    """
    sentences = []
    start = counted = marks = 0
    for stop in (_ANY_STOP if "?" in text or "!" in text else _FULL_STOP).finditer(text):
        at, after = stop.span()
        if after == len(text):
            break
        cited = stop[1]
        if cited and cited[0] == " " and cited[-1] != ".":
            marks += text.count(MARK, counted, at)
            counted = at
            if text[after].islower() or (cited[1] == MARK and marks < len(named) and named[marks]):
                after = stop.start(1) + 1
        elif cited and cited[-1] == ".":  # "Smith et al. [1]." ends at its second stop.
            at = after - 2
        if _ends_sentence(text, start, at, after) and not _inside_brackets(text, start, after):
            sentences.append(text[start : after - 1])
            start = after
    if start < len(text):
        sentences.append(text[start:])
    return sentences


def _ends_sentence(text: str, start: int, at: int, after: int) -> bool:
    """Whether the stop at `at` ends the sentence begun at `start`, so that the next begins at `after`."""
    following = text[after]
    if following in ",;:)]":
        return False
    if text[at] != ".":
        return not following.islower()
    if at > start and text[at - 1] in ")]\x01":
        return True
    earlier, _, word = text[max(start, at - 2 * _LONGEST_ABBREVIATION) : at].rpartition(" ")
    if not word.isalpha():
        word = word.rpartition("(")[2].lstrip("[‘“\"'~")
        if word.isdigit() and at - start < 3:  # "1. Mix the buffer."
            return False
        if "." in word and word.lower() not in _NEVER_LAST and _DOTTED.fullmatch(word):
            return _opens(text, after)
    folded = word.lower()
    if not word.isupper() or len(word) > 2:  # CV and CA are acronyms.
        if folded in _NEVER_LAST:
            return False
        if folded in _SELDOM_LAST:
            return _opens(text, after)
    if following.isdigit():
        return folded not in _BEFORE_NUMBER or word.isupper()
    if following.islower():
        if len(word) == 1 or word.endswith("."):  # "E. coli", or an ellipsis
            return False
        return (len(word) > 4 and not word.istitle()) or bool(_LOWER_CASE_NAME.match(text, after))
    if len(word) == 1 and word.isupper():  # "J. Smith", but "vitamin D." and "2 M."
        noun = earlier.rpartition(" ")[2].lower()
        return noun in _LETTERED or noun[-1:].isdigit() or _opens(text, after)
    return True


def _inside_brackets(text: str, start: int, at: int) -> bool:
    """Whether a bracket opened just before closes soon after, as in "(pers. comm. Smith)"."""
    close = text.find(")", at, at + _LONGEST_ASIDE)
    if close < 0 or text.find("(", at, close) >= 0:
        return False
    earliest = max(start, at - 2 * _LONGEST_ASIDE)
    return text.rfind("(", earliest, at) > text.rfind(")", earliest, at)


def _opens(text: str, at: int) -> bool:
    word = _WORD.match(text, at)
    return word is not None and word[0] in _OPENERS and not text.startswith(".", word.end())
