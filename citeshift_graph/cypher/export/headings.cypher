MATCH (p:Publication) WHERE p.id IS NOT NULL
WITH p ORDER BY p.id
CALL (p) {
  MATCH (p)-[r:INDEXED_WITH]->(d)
  RETURN d.ui AS ui, d.name AS heading, r.major AS major ORDER BY heading, ui
}
RETURN p.id AS id, ui, heading, major
