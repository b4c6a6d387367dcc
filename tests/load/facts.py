"""The graph's facts as sets of tuples, read with plain Cypher."""

PUBLIC = {
    "publications": "MATCH (p:Publication) RETURN p.id, p.pmid, p.doi, p.title, p.year, p.loaded, p.retracted",
    "cites": "MATCH (a)-[c:CITES]->(w) RETURN a.id, w.id, c.mentions, c.refs",
    "contexts": "MATCH (c:Context) RETURN [(a)-[:HAS_CONTEXT]->(c) | a.id][0], c.position, c.text, c.year",
    "mentions": "MATCH (a)-[:HAS_CONTEXT]->(c)-[:MENTIONS]->(w) RETURN a.id, c.position, w.id",
    "sentences": "MATCH (s:Sentences) RETURN [(a)-[:HAS_SENTENCES]->(s) | a.id][0], coalesce(s.texts, [])",
    "headings": "MATCH (p)-[i:INDEXED_WITH]->(d) RETURN p.id, d.name, i.major",
}
WHOLE = {
    "nodes": "MATCH (n) WHERE NOT n:TableSet RETURN labels(n), properties(n)",
    "relationships": """
        MATCH (a)-[r]->(b)
        RETURN type(r), properties(r), coalesce(a.id, a.key, a.tree_number, a.text),
               coalesce(b.id, b.key, b.tree_number, b.text)""",
}


def _frozen(value):
    if isinstance(value, dict):
        return tuple(sorted((key, _frozen(item)) for key, item in value.items()))
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def read(desk, queries=PUBLIC):
    """Sorted lists, so that a duplicate shows."""
    with desk.workspace.db.session() as session:
        return {
            name: sorted((_frozen(list(row)) for row in session.run(query)), key=repr)
            for name, query in queries.items()
        }


def whole(desk):
    """Every node and relationship, the evidence included."""
    return read(desk, WHOLE)
