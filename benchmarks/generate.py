"""Invented corpora of any size, with the skew of real ones. One seed gives the same files every time.

python -m benchmarks.generate dblp FILE [--scale 1]
python -m benchmarks.generate jats FOLDER [--scale 10]
"""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from benchmarks import archives
from citeshift_graph.titles import wordnet

# The DBLP citation network of Hadj Taieb et al.
DBLP_PAPERS = 2_084_055
DBLP_CITATIONS = 2_244_018
_DBLP_REFERENCES = 2.7  # of a paper that lists any
_DBLP_FIELD = 150  # papers that mostly cite one another

# Measured on 4,805 eLife articles.
ARTICLES = {2012: 36, 2013: 176, 2014: 392, 2015: 551, 2016: 728, 2017: 865, 2018: 780, 2019: 858, 2020: 419}
_REFERENCES = 59.6
_SENTENCES_A_REFERENCE = 0.95
_MENTIONS_A_SENTENCE = 1.82
_WORDS_A_SENTENCE = 27.5
_BYTES_A_REFERENCE = 3070  # of the whole article
_DOI_SHARE, _PMID_SHARE, _FIRST_YEAR_WITH_PMIDS = 0.94, 0.77, 2016
# Fitted, so that the counts of words, of cited works and of co-cited pairs come near eLife's.
_WORDS, _WORKS, _TOPICS = 150_000, 1_000_000, 100
_CORE_SHARE = 0.155  # of references, to the few works at the heart of the article's topic

_SECTIONS = ("Introduction", "Results", "Discussion", "Materials and methods")
_LINKING = ("of", "in", "for", "and", "with", "the", "by")
_SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]


def _zipf(chance: np.random.Generator, size: int, ranks: int, exponent: float, shift: float) -> np.ndarray:
    """Ranks from 0, with probability in proportion to (rank + shift) ** -exponent."""
    power = 1 - exponent
    low, high = shift**power, (ranks + shift) ** power
    drawn = (low + chance.random(size) * (high - low)) ** (1 / power) - shift
    return np.clip(drawn.astype(np.int64), 0, ranks - 1)


def _coined(number: int) -> str:
    """A distinct pronounceable word for each number."""
    rest, last = divmod(number, len(_SYLLABLES))
    return (_coined(rest - 1) if rest else "") + _SYLLABLES[last]


class _Catalogue:
    """Titles of real nouns, and names, that depend only on the work's number."""

    def __init__(self, seed: int) -> None:
        chance = np.random.default_rng(seed)
        nouns = sorted(word for word in wordnet.lemmas("noun") if word.isalpha() and len(word) > 3)
        nouns.sort(key=lambda noun: -wordnet.weight(noun, "noun"))
        self._nouns = [nouns[rank] for rank in _zipf(chance, 1 << 17, 20_000, 1.01, 20)]
        self._surnames = [_coined(rank + 900).title() for rank in _zipf(chance, 1 << 17, 300_000, 0.8, 5)]

    def describe(self, work: int, topic: int, most_authors: int) -> tuple[str, list[str], int]:
        """Its title, its authors' surnames, and spare random bits."""
        bits = xxh3_64_intdigest(work.to_bytes(8, "little"))
        nouns = [self._nouns[(topic * 31 + bits % 5) % len(self._nouns)]]
        nouns += [self._nouns[(bits >> shift) % len(self._nouns)] for shift in range(4, 20 + bits % 13, 4)]
        for place in range(len(nouns) - 2, 0, -2):
            nouns.insert(place, _LINKING[(bits >> place) % len(_LINKING)])
        names = range(1 + (bits >> 40) % most_authors)
        authors = [self._surnames[(bits >> 3 * place) % len(self._surnames)] for place in names]
        return " ".join(nouns).capitalize(), authors, bits >> 20


def dblp_citations(papers: int, chance: np.random.Generator) -> np.ndarray:
    """Distinct (citing, cited) rows. Papers are numbered by date; field f holds f, f + fields, and so on."""
    wanted = round(papers * DBLP_CITATIONS / DBLP_PAPERS)
    fields = max(1, papers // _DBLP_FIELD)
    lengths = chance.geometric(1 / (_DBLP_REFERENCES + 0.3), wanted)
    citing = np.repeat(chance.permutation(papers)[:wanted], lengths[:papers])[: 2 * wanted]
    # Busy fields draw citations from outside, which is what makes a few pairs very frequent.
    home = np.where(citing % 3 == 0, _zipf(np.random.default_rng(1), papers, fields, 0.9, 5)[citing], citing)
    cited = home % fields + fields * _zipf(chance, len(citing), _DBLP_FIELD, 1.1, 1.5)
    rows = np.column_stack([citing, cited])[cited < citing]
    first = np.sort(np.unique(rows[:, 0] * papers + rows[:, 1], return_index=True)[1])[:wanted]
    return rows[first][np.argsort(rows[first, 0], kind="stable")]


def write_dblp(path: Path, scale: float = 1, seed: int = 1) -> Path:
    """AMiner's `#*` text format. At scale 1 it has as many papers and citations as the real network."""
    papers = max(2, round(DBLP_PAPERS * scale))
    chance, catalogue = np.random.default_rng(seed), _Catalogue(seed)
    rows = dblp_citations(papers, chance)
    starts, cited = np.searchsorted(rows[:, 0], np.arange(papers + 1)).tolist(), rows[:, 1].tolist()
    years = np.sort(2013 - np.minimum(chance.gamma(2, 4.5, papers).astype(int), 70)).tolist()
    fields = max(1, papers // _DBLP_FIELD)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{papers}\n")
        for paper in range(papers):
            title, authors, bits = catalogue.describe(paper, paper % fields, 4)
            names = ",".join(f"{_coined(100 + (bits >> i) % 900).title()} {n}" for i, n in enumerate(authors))
            references = "".join(f"#%{other}\n" for other in cited[starts[paper] : starts[paper + 1]])
            file.write(
                f"#*{title}.\n#@{names}\n#year{years[paper]}\n#conf{_coined(80 + bits % 6000).upper()}\n"
                f"#citation-1\n#index{paper}\n#arnetid{paper + 1}\n{references}\n"
            )
    return path


class Journal:
    """Writes articles that resemble eLife's in size, markup, sentences, references and ids."""

    def __init__(self, scale: float, seed: int) -> None:
        self._numbers = np.random.default_rng(seed)
        self._chance = random.Random(seed)
        self._catalogue = _Catalogue(seed)
        self._works = max(5000, round(_WORKS * scale))
        self._topics = max(1, round(_TOPICS * scale))
        coined = map(_coined, range(1000, 1000 + round(_WORDS * scale**0.5)))
        self._words = np.array([*reversed(_LINKING), *coined], dtype=object)
        self._filler = [self._uncited_block() for _ in range(2000)]
        self._count = 0

    def _sentences(self, count: int, topic: int) -> list[str]:
        lengths = 3 + self._numbers.gamma(5, (_WORDS_A_SENTENCE - 2.5) / 5, count).astype(int)
        ranks = _zipf(self._numbers, int(lengths.sum()), len(self._words), 1.25, 6)
        topical = (ranks > 50) & (self._numbers.random(len(ranks)) < 0.3)
        ranks[topical] = 50 + (topic * 37 + ranks[topical] % 200) % min(20_000, len(self._words) - 50)
        words, ends = self._words[ranks].tolist(), lengths.cumsum().tolist()
        return [" ".join(words[a:b]).capitalize() for a, b in zip([0, *ends], ends, strict=False)]

    def _uncited_block(self) -> str:
        first, second, *rest = self._sentences(5, 0)
        text = f'{first} (<xref ref-type="fig" rid="fig1">Figure 1</xref>). <italic>{second}</italic>. '
        cells = "".join(f"<td>{self._chance.random():.3f}</td>" for _ in range(self._chance.randrange(4)))
        table = f"<table-wrap><table><tr>{cells}</tr></table></table-wrap>" if cells else ""
        return f"<p>{text}{'. '.join(rest)}.</p>{table}"

    def cited_works(self, topic: int) -> list[int]:
        """Topic t holds the works t, t + topics, and so on."""
        count = 1 + int(self._numbers.gamma(4.5, (_REFERENCES - 0.2) / 4.5))
        ranks = _zipf(self._numbers, count, self._works, 0.6, 3)
        core = topic + self._topics * _zipf(self._numbers, count, 60, 0.9, 6)
        return list(dict.fromkeys(np.where(self._numbers.random(count) < _CORE_SHARE, core, ranks).tolist()))

    def _reference(self, number: int, work: int, year: int) -> tuple[str, str]:
        """The entry of the reference list, and the xref that cites it."""
        title, authors, bits = self._catalogue.describe(work, work % self._topics, 12)
        published = 2011 - bits % 29 * (bits % 7) // 6
        names = "".join(
            f"<name><surname>{a}</surname><given-names>{a[0]}</given-names></name>" for a in authors
        )
        ids = ""
        if self._chance.random() < _DOI_SHARE:
            ids += f'<pub-id pub-id-type="doi">10.5555/work.{work}</pub-id>'
        if year >= _FIRST_YEAR_WITH_PMIDS and self._chance.random() < _PMID_SHARE:
            ids += f'<pub-id pub-id-type="pmid">{500_000_000 + work}</pub-id>'
        return (
            f'<ref id="bib{number}"><element-citation publication-type="journal">'
            f'<person-group person-group-type="author">{names}</person-group><year>{published}</year>'
            f"<article-title>{title}</article-title><source>Journal of {_coined(500 + bits % 900).title()}"
            f"</source><volume>{1 + bits % 397}</volume><fpage>{1 + bits % 9973}</fpage>"
            f"<lpage>{9 + bits % 9973}</lpage>{ids}</element-citation></ref>",
            f'<xref ref-type="bibr" rid="bib{number}">{authors[0]} et al., {published}</xref>',
        )

    def _citing_paragraphs(self, links: list[str], topic: int) -> list[str]:
        """Every reference is cited, and some again."""
        sentences = self._sentences(max(1, round(len(links) * _SENTENCES_A_REFERENCE)), topic)
        again = self._chance.choices(links, k=round(len(sentences) * _MENTIONS_A_SENTENCE) - len(links))
        groups: list[list[str]] = [[] for _ in sentences]
        for i, link in enumerate(links + again):
            groups[i if i < len(groups) else int(len(groups) * self._chance.random() ** 2)].append(link)
        cited = [f"{text} ({'; '.join(group)})." for text, group in zip(sentences, groups, strict=True)]
        plain = self._sentences(len(cited), topic)
        mixed = [f"{text} {other}." for text, other in zip(cited, plain, strict=True)]
        return [f"<p>{' '.join(mixed[i : i + 2])}</p>" for i in range(0, len(mixed), 2)]

    def article(self, year: int, cited: Iterable[int] = ()) -> bytes:
        self._count += 1
        topic = self._chance.randrange(self._topics)
        works = list(cited) or self.cited_works(topic)
        entries = [self._reference(i, work, year) for i, work in enumerate(works, 1)]
        references = "".join(entry for entry, _ in entries)
        blocks = self._citing_paragraphs([link for _, link in entries], topic)
        room = len(entries) * _BYTES_A_REFERENCE - len(references) - sum(map(len, blocks))
        while room > 0:
            blocks.append(self._chance.choice(self._filler))
            room -= len(blocks[-1])
        self._chance.shuffle(blocks)
        body = "".join(
            f"<sec><title>{name}</title>{''.join(blocks[i :: len(_SECTIONS)])}</sec>"
            for i, name in enumerate(_SECTIONS)
        )
        title, authors, _ = self._catalogue.describe(self._works + self._count, topic, 12)
        people = "".join(
            f'<contrib contrib-type="author"><name><surname>{a}</surname></name></contrib>' for a in authors
        )
        text = (
            "<article><front><journal-meta><journal-title>Invented Life</journal-title></journal-meta>"
            f'<article-meta><article-id pub-id-type="doi">10.5555/article.{self._count}</article-id>'
            f"<title-group><article-title>{title}</article-title></title-group>"
            f"<contrib-group>{people}</contrib-group>"
            f'<pub-date pub-type="collection"><year>{year}</year></pub-date>'
            f"<volume>{year - 2011}</volume><elocation-id>e{self._count}</elocation-id></article-meta></front>"
            f"<body>{body}</body><back><ref-list>{references}</ref-list></back></article>"
        )
        return text.encode()


def write_jats(folder: Path, scale: float = 10, seed: int = 1) -> list[Path]:
    """One tar.gz a year, with `scale` times as many articles as the eLife sample."""
    journal = Journal(scale, seed)
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"articles-{year}.tar.gz" for year in ARTICLES]
    for path, (year, count) in zip(paths, ARTICLES.items(), strict=True):
        archives.write(path, (journal.article(year) for _ in range(max(1, round(count * scale)))))
    return paths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=["dblp", "jats"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--scale", type=float, default=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, default=1)
    options = vars(parser.parse_args())
    (write_dblp if options.pop("kind") == "dblp" else write_jats)(options.pop("path"), **options)
