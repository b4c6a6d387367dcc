UNWIND $ids AS id
MATCH (p:Publication {id: id})
RETURN id, p.label AS label, p.doi AS doi, p.year AS year, coalesce(p.authors, []) AS authors,
       [(p)-[:INDEXED_WITH]->(d) WHERE (d)-[:HAS_CONCEPT]->() | d.name] AS headings,
       [(p)-[:CITES]->(other) | other.id] AS references
