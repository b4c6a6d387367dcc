MATCH (p:Publication) WHERE (p)-[:INDEXED_WITH]->()
RETURN p.id AS id, [(p)-[:INDEXED_WITH]->(d) | d.key] AS descriptors
