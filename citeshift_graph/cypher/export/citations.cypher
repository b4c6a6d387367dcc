MATCH (p:Publication) WHERE p.id IS NOT NULL
WITH p ORDER BY p.id
CALL (p) {
  MATCH (p)-[r:CITES]->(w)
  RETURN w.id AS cited, r.mentions AS mentions ORDER BY cited
}
RETURN p.id AS citing, cited, p.year AS year, mentions
