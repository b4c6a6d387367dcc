MATCH (p:Publication) WHERE size($pieces) > 0
WITH p, toLower(coalesce(p.title, '') + ' ' + p.label) AS shown
WITH p, size([piece IN $pieces WHERE shown CONTAINS piece]) AS shared
WHERE shared > 0
WITH p ORDER BY shared DESC, COUNT { (p)<-[:CITES]-() } DESC, p.id LIMIT 50
RETURN DISTINCT p.id AS id, p.label AS label, p.title AS title, COUNT { (p)<-[:CITES]-() } AS citers
