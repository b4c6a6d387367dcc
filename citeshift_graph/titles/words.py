"""The words of a title or a sentence."""

import re
import unicodedata
from collections.abc import Sequence

LONGEST_TEXT = 5_000  # Eq. 1 takes time by the square of the length.
# English function words, and what is left of "et al.", "vs." and contractions.
STOP_WORDS = frozenset(
    """
    about above across after again against al all along already also although always am amid among amongst an
    and another any are aren around as at be because been before behind being below beneath beside besides
    between beyond both but by can cannot could couldn despite did didn do does doesn doing don down during
    each eg either et etc even ever every few for from further had hadn has hasn have haven having he hence
    her here hers herself him himself his how however ie if in into is isn it its itself just ll many may me
    might more most much must my myself neither never no nor not now of off on once only onto or other our
    ours ourselves out over own per rather re same shall she should shouldn since so some such than that the
    their theirs them themselves then there thereby therefore these they this those though through throughout
    thus to too toward towards under unless unlike until up upon us ve versus very via vs was wasn we were
    weren what when where whereas whether which while who whom whose why will with within without would wouldn
    yet you your yours yourself
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W_]{2,}")
_ACCENT = re.compile("[\u0300-\u036f\u00ad]")  # and the soft hyphen


def tokens(text: str) -> list[str]:
    """Runs of two or more letters and digits, in lower case and without accents. Hyphens split words."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.lower())


def is_content(token: str) -> bool:
    return token not in STOP_WORDS and not token.isdigit()


def without_citations(text: str, starts: Sequence[int], ends: Sequence[int]) -> str:
    """Authors' names say nothing of a work. A semicolon takes their place, so that no phrase spans the gap."""
    return " ; ".join(text[end:start] for end, start in zip([0, *ends], [*starts, len(text)], strict=True))
