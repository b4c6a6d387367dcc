MATCH (p:Publication) WHERE p.id IN $ids
RETURN DISTINCT p.id AS id, p.label AS label, p.title AS title, COUNT { (p)<-[:CITES]-() } AS citers
