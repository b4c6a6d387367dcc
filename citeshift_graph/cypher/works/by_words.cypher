MATCH (p:Publication)
WITH p, toLower(coalesce(p.title, '') + ' ' + p.label) AS shown
WHERE all(piece IN $pieces WHERE shown CONTAINS piece)
RETURN DISTINCT p.id AS id, p.label AS label, p.title AS title, COUNT { (p)<-[:CITES]-() } AS citers
ORDER BY toLower(coalesce(title, label)) STARTS WITH $phrase DESC, citers DESC, id
LIMIT 2000
