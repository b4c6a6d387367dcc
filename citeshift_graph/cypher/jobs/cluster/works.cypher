// One row for each co-cited work, with the pairs that start at it.
MATCH (w:Publication) WHERE COUNT { (w)-[:CO_CITED]-() } > 0
RETURN id(w) AS node, w.id AS id, w.title AS title, w.label AS label, w.year AS year,
       COUNT { (w)<-[:CITES]-() } AS citations,
       coalesce(w.cluster, w.earlier_cluster) AS earlier,
       [(w)-[pair:CO_CITED]->(other) | [id(other), pair.count]] AS pairs
