"""A small invented corpus in which a few works change their role. Nothing in it is real."""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

PERIODS = "2015-2018,2019-2022"
ARTICLES_A_YEAR = 40
_YEARS = range(2015, 2023)
_TURN = 2019
_WORKS_A_TOPIC = 12
_RETRACTED = 27  # the position of the retracted work


class Planted(NamedTuple):
    """A work whose role changes between the two periods."""

    id: str
    title: str
    before: str
    after: str


class _Topic(NamedTuple):
    name: str
    tree_number: str
    journal: str
    subjects: list[str]
    traits: list[str]
    causes: list[str]


def _topic(name: str, tree_number: str, journal: str, *nouns: str) -> _Topic:
    return _Topic(name, tree_number, f"Journal of Invented {journal}", *(group.split() for group in nouns))


_TOPICS = [
    _topic("Marine Life", "B01.100", "Oceans", "coral oyster whale plankton",
           "migration spawning diving bleaching", "salinity tide current"),
    _topic("Crops", "B01.200", "Farming", "wheat barley rice maize",
           "germination flowering yield ripening", "drought fertilizer frost"),
    _topic("Insects", "B01.300", "Insects", "bee ant beetle moth",
           "foraging swarming flight nesting", "pheromone pesticide pollen"),
    _topic("Nervous System", "A08.100", "Brains", "neuron synapse cortex retina",
           "firing plasticity signaling maturation", "sleep dopamine stress"),
    _topic("Immune System", "A15.100", "Immunity", "lymphocyte antibody spleen macrophage",
           "activation response memory exhaustion", "infection vaccine fever"),
    _topic("Skeleton", "A02.100", "Bones", "bone cartilage tendon muscle",
           "healing stiffness growth strength", "exercise calcium injury"),
]  # fmt: skip
_BRANCHES = {"Organisms": "B01", "Body Nerves": "A08", "Body Defences": "A15", "Body Frame": "A02"}
_INSTRUMENTS = ["microscope", "sensor", "camera", "probe", "stain", "filter", "scanner", "thermometer"]

# For each role, the section in which it is cited and the sentences that cite it.
_ROLES = {
    "finding": ("Introduction", [
        "Earlier studies showed that {cause} alters the {trait} of the {subject} {cite}.",
        "It is well known that {subject} {trait} depends on {cause} {cite}.",
        "The discovery that {cause} controls {trait} changed our view of the {subject} {cite}.",
        "Growing evidence suggests that {subject} {trait} declines with {cause} {cite}.",
    ]),
    "tool": ("Methods", [
        "Samples were measured with a calibrated {instrument} according to the standard protocol {cite}.",
        "We recorded each {subject} sample using the {instrument} procedure described previously {cite}.",
        "Readings from the {instrument} were normalized using the published protocol {cite}.",
        "The {instrument} was calibrated daily with default settings as described {cite}.",
    ]),
    "disputed claim": ("Discussion", [
        "Our data contradict the controversial claim about {trait}, which nobody could replicate {cite}.",
        "We failed to replicate the disputed effect of {cause}, probably an artifact {cite}.",
        "Serious doubts remain about the flawed and controversial {subject} experiment {cite}.",
    ]),
}  # fmt: skip
_FILLERS = {
    "Introduction": "Here we ask how {cause} shapes {subject} {trait}.",
    "Methods": "Each {subject} was observed for {number} days.",
    "Results": "Mean {trait} rose by {number}% under {cause} (Fig. 1).",
    "Discussion": "Future work should follow the {subject} for longer.",
}
_FINDING_TITLES = [
    "The effect of {cause} on {subject} {trait}",
    "{subject} {trait} in response to {cause}",
    "The role of {cause} in the {trait} of the {subject}",
]
_TOOL_TITLE = "A {instrument} method for the measurement of {subject} {trait}"
# The position of each planted work, with its later role and how many topics along it moves.
_CHANGES = {0: ("tool", 0), 13: ("tool", 0), 38: ("disputed claim", 0), 49: ("finding", 3)}
_SYLLABLES = "Al Bren Cor Dal Esk Fen Gal Hov Ist Jor Kel Lun Mar Nor Ol Pel Quil Ros Tes Vel"
_ENDINGS = "berg dane holm ith lane mark ova rin sky vath wick zen"


@dataclass
class _Work:
    pmid: int
    title: str
    authors: list[tuple[str, str]]
    year: int
    journal: str
    topic: _Topic
    role: str
    words: dict[str, str]

    @property
    def doi(self) -> str:
        return f"10.5555/invented.{self.pmid % 100_000}"

    @property
    def locator(self) -> str:
        return f"<volume>{self.year - 1990}</volume><fpage>{self.pmid % 100_000}</fpage>"


def write_corpus(folder: Path) -> list[Planted]:
    """Write JATS articles, a MeSH tree, headings and one retraction. The same files every time."""
    chance = random.Random(2015)
    people = [(first + last, chance.choice("ABCDEHJKLMNPRST")) for first in _SYLLABLES.split()
              for last in _ENDINGS.split()]  # fmt: skip
    chance.shuffle(people)
    earlier = [_cited_work(number, people, chance) for number in range(len(_TOPICS) * _WORKS_A_TOPIC)]
    later = [_later_self(work, *_CHANGES[i]) if i in _CHANGES else work for i, work in enumerate(earlier)]

    folder.mkdir(parents=True, exist_ok=True)
    articles: list[_Work] = []
    headings = ["pmid,descriptor,major"]
    for year in _YEARS:
        for _ in range(ARTICLES_A_YEAR):
            topic = _TOPICS[len(articles) % len(_TOPICS)]
            words = _draw_words(topic, chance)
            title = chance.choice(_FINDING_TITLES).format(**words).capitalize()
            title += f": evidence from {len(articles) + 12} samples"
            authors = chance.sample(people, chance.randint(1, 4))
            article = _Work(
                990_001_001 + len(articles), title, authors, year, topic.journal, topic, "finding", words
            )
            cited = _choose_references(article, earlier if year < _TURN else later, articles, chance)
            _write(folder / f"article-{year}-{len(articles):03}.xml", _jats(article, cited, chance))
            articles.append(article)
            headings += [f"{article.pmid},{words['subject'].title()},Y", f"{article.pmid},{topic.name},N"]
    _write(folder / "headings.csv", "\n".join(headings))
    _write(folder / "mtrees2022.bin", "\n".join(_tree()))
    _write(folder / "retraction.xml", _retraction(earlier[_RETRACTED]))
    return [
        Planted(f"pmid:{earlier[i].pmid}", earlier[i].title, _describe(earlier[i]), _describe(later[i]))
        for i in _CHANGES
    ]


def _write(path: Path, text: str) -> None:
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def _describe(work: _Work) -> str:
    return f"a {work.role} in papers on {work.topic.name.lower()}"


def _draw_words(topic: _Topic, chance: random.Random) -> dict[str, str]:
    pools = {"subject": topic.subjects, "trait": topic.traits, "cause": topic.causes}
    return {slot: chance.choice(pool) for slot, pool in (pools | {"instrument": _INSTRUMENTS}).items()}


def _cited_work(number: int, people: list[tuple[str, str]], chance: random.Random) -> _Work:
    topic, place = _TOPICS[number // _WORKS_A_TOPIC], number % _WORKS_A_TOPIC
    role = "disputed claim" if place == 11 else "tool" if place >= 7 else "finding"
    words = _draw_words(topic, chance)
    words |= {"subject": topic.subjects[place % 4], "trait": topic.traits[(place + place // 4) % 4]}
    title = (_TOOL_TITLE if role == "tool" else _FINDING_TITLES[number % 3]).format(**words).capitalize()
    authors = [people[number], *chance.sample(people[100:], chance.randint(0, 3))]
    return _Work(
        990_000_001 + number, title, authors, chance.randint(1996, 2013), topic.journal, topic, role, words
    )


def _later_self(work: _Work, role: str, steps: int) -> _Work:
    topic = _TOPICS[(_TOPICS.index(work.topic) + steps) % len(_TOPICS)]
    words = _draw_words(topic, random.Random(work.pmid)) if steps else work.words
    return replace(work, topic=topic, role=role, words=words)


def _choose_references(
    article: _Work, works: list[_Work], articles: list[_Work], chance: random.Random
) -> list[_Work]:
    """Mostly works of the article's own topic, which is what makes co-citation clusters."""
    near = [work for work in works if work.topic is article.topic]
    far = [work for work in works if work.topic is not article.topic]
    recent = [work for work in articles if work.topic is article.topic and work.year < article.year]
    cited = chance.sample(near, chance.randint(6, 9)) + chance.sample(far, 1)
    return cited + chance.sample(recent, min(len(recent), 1))


def _jats(article: _Work, cited: list[_Work], chance: random.Random) -> str:
    numeric = chance.random() < 0.6
    sections: dict[str, list[str]] = {name: [] for name in _FILLERS}
    for work in cited:
        section, templates = _ROLES[work.role]
        for template in chance.sample(templates, chance.randint(2, 3)):
            alike = [other for other in cited if other is not work and other.role == work.role]
            alike = [other for other in alike if other.topic is work.topic]
            together = [work, chance.choice(alike)] if alike and chance.random() < 0.15 else [work]
            sections[section].append(template.format(cite=_citation(together, cited, numeric), **work.words))
    body = ""
    for name, sentences in sections.items():
        chance.shuffle(sentences)
        sentences.append(_FILLERS[name].format(number=chance.randint(5, 60), **article.words))
        paragraphs = (" ".join(sentences[i : i + 4]) for i in range(0, len(sentences), 4))
        body += f"<sec><title>{name}</title>\n" + "".join(f"<p>{p}</p>\n" for p in paragraphs) + "</sec>\n"
    contributors = "".join(f'<contrib contrib-type="author">{_name(*a)}</contrib>' for a in article.authors)
    references = "\n".join(_reference(work, i, numeric, chance) for i, work in enumerate(cited, 1))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article"><front>
<journal-meta><journal-title>{article.journal}</journal-title></journal-meta>
<article-meta><article-id pub-id-type="pmid">{article.pmid}</article-id>
<article-id pub-id-type="doi">{article.doi}</article-id>
<title-group><article-title>{article.title}</article-title></title-group>
<contrib-group>{contributors}</contrib-group>
<pub-date pub-type="ppub"><year>{article.year}</year></pub-date>{article.locator}
</article-meta></front>
<body>
{body}</body>
<back><ref-list>
{references}
</ref-list></back></article>"""


def _citation(works: list[_Work], cited: list[_Work], numeric: bool) -> str:
    links = []
    for work in works:
        number = cited.index(work) + 1
        names = work.authors[0][0] + (" et al." if len(work.authors) > 1 else "")
        printed = number if numeric else f"{names}, {work.year}"
        links.append(f'<xref ref-type="bibr" rid="r{number}">{printed}</xref>')
    return f"[{','.join(links)}]" if numeric else f"({'; '.join(links)})"


def _name(surname: str, initial: str) -> str:
    return f"<name><surname>{surname}</surname><given-names>{initial}</given-names></name>"


def _reference(work: _Work, number: int, numeric: bool, chance: random.Random) -> str:
    """As in real lists, some entries lack one id or both."""
    ids = f'<pub-id pub-id-type="pmid">{work.pmid}</pub-id>' if chance.random() < 0.8 else ""
    ids += f'<pub-id pub-id-type="doi">{work.doi}</pub-id>' if chance.random() < 0.6 else ""
    return (
        f'<ref id="r{number}">{f"<label>{number}</label>" if numeric else ""}'
        f'<element-citation publication-type="journal"><person-group person-group-type="author">'
        f"{''.join(_name(*author) for author in work.authors)}</person-group>"
        f"<article-title>{work.title}</article-title><source>{work.journal}</source>"
        f"<year>{work.year}</year>{work.locator}{ids}</element-citation></ref>"
    )


def _tree() -> list[str]:
    lines = [f"{name};{number}" for name, number in _BRANCHES.items()]
    for topic in _TOPICS:
        lines.append(f"{topic.name};{topic.tree_number}")
        lines += [f"{noun.title()};{topic.tree_number}.{i}00" for i, noun in enumerate(topic.subjects, 1)]
    return sorted(lines, key=lambda line: line.partition(";")[2])


def _retraction(work: _Work) -> str:
    authors = "".join(
        f"<Author><LastName>{surname}</LastName><Initials>{initial}</Initials></Author>"
        for surname, initial in work.authors
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="1">{work.pmid}</PMID><Article>
<Journal><JournalIssue><Volume>{work.year - 1990}</Volume><PubDate><Year>{work.year}</Year></PubDate>
</JournalIssue><Title>{work.journal}</Title></Journal>
<ArticleTitle>{work.title}</ArticleTitle>
<Pagination><MedlinePgn>{work.pmid % 100_000}</MedlinePgn></Pagination>
<AuthorList>{authors}</AuthorList>
<PublicationTypeList><PublicationType UI="D016441">Retracted Publication</PublicationType>
</PublicationTypeList></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
