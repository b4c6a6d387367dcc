MATCH (p:Publication) WHERE p.id IS NOT NULL
WITH p ORDER BY p.id
CALL (p) {
  MATCH (p)-[:HAS_CONTEXT]->(c)
  RETURN c ORDER BY c.position
}
RETURN p.id AS citing, c.year AS year, c.section AS section, c.paragraph AS paragraph, c.position AS position,
       c.text AS text, COLLECT { MATCH (c)-[:MENTIONS]->(w) RETURN w.id ORDER BY w.id } AS cites
