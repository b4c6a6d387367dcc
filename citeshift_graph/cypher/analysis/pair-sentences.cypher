// The sentences that cite two works at once.
// $work (work): the work; outside citeshift, its `id`
// $other (work): the other work
// $limit (int = 20): the most rows
MATCH (w:Publication {id: $work}), (other:Publication {id: $other})
MATCH (w)<-[:MENTIONS]-(c)-[:MENTIONS]->(other)
MATCH (a)-[:HAS_CONTEXT]->(c)
RETURN c.year AS year, a.id AS citing, a.label AS label, c.section AS section, c.text AS sentence
ORDER BY year, citing, c.position
LIMIT $limit
