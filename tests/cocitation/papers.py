"""Hand-made papers that cite works known by their PMIDs."""

from citeshift_graph.loaders.records import Context, Document, Kind, Record


def work(number, title=None):
    title = f"Work number {number}" if title is None else title
    return Record(pmid=str(number), title=title, authors=(f"Author{chr(97 + number % 26)}, A",), year=2000)


def paper(number, cited, paragraphs=(), title=None, year=2020):
    """`cited` are works or their numbers. A paragraph is a list of sentences, each a list of numbers."""
    references = [found if isinstance(found, Record) else work(found) for found in cited]
    places = {int(reference.pmid): place for place, reference in enumerate(references)}
    contexts = []
    for paragraph, sentences in enumerate(paragraphs):
        for numbers in sentences:
            text, starts, ends = f"Claim <b>{number}.{len(contexts)}</b>", [], []
            for cited_number in numbers:
                starts.append(len(text) + 1)
                text += f" [{cited_number}]"
                ends.append(len(text))
            refs = [places[cited_number] for cited_number in numbers]
            contexts.append(Context(text, "Results", paragraph, len(contexts), starts, ends, refs))
    record = Record(pmid=str(number), title=title or f"Paper number {number}", year=year)
    return Document(Kind.JATS if contexts else Kind.PUBMED, record, references=references, contexts=contexts)


def field(first_citer, works, title=None, citers=4):
    """Papers that each cite all of these works."""
    return [paper(first_citer + offset, works, title=title) for offset in range(citers)]
