// Each co-cited work with its strongest pair and its total link strength.
MATCH (w:Publication) WHERE COUNT { (w)-[:CO_CITED]-() } > 0
CALL (w) {
  MATCH (w)-[pair:CO_CITED]-(other) WHERE $relation IS NULL OR pair.relation = $relation
  WITH pair.count AS count, other.id AS partner ORDER BY count DESC, partner
  RETURN max(count) AS count, sum(count) AS total, collect(partner)[0] AS partner
}
WITH w, count, total, partner WHERE total > 0
RETURN w.id AS id, count, total, partner
