// The papers that cite both works, whether or not the pair reached the threshold.
MATCH (a:Publication {id: $first}), (b:Publication {id: $second})
WITH CASE WHEN COUNT { (a)<-[:CITES]-() } < COUNT { (b)<-[:CITES]-() } THEN [a, b] ELSE [b, a] END AS works
WITH works[0] AS rarer, works[1] AS other
MATCH (rarer)<-[:CITES]-(p) WHERE EXISTS { (p)-[:CITES]->(other) }
RETURN p.id AS id, coalesce(p.title, p.label) AS name, p.year AS year,
       COUNT { (p)-[:HAS_CONTEXT]->() } > 0 AS full_text,
       COLLECT {
         MATCH (p)-[:HAS_CONTEXT]->(c)-[:MENTIONS]->(w) WHERE w = rarer OR w = other
         WITH c, collect(w.id) AS works ORDER BY c.position
         RETURN c {.text, .section, .paragraph, works}
       } AS contexts
