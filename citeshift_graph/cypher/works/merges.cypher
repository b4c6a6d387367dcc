MATCH (r:Record) WHERE r.work IS NOT NULL
WITH r.work AS id, count(*) AS descriptions,
     collect(DISTINCT r.joined_by) AS joined_by, collect(DISTINCT r.distrusted) AS distrusted
WHERE descriptions > 1 OR size(distrusted) > 0
MATCH (p:Publication {id: id})
RETURN id, p.label AS label, COUNT { (p)<-[:CITES]-() } AS citers, descriptions, joined_by, distrusted,
       p.title AS title
ORDER BY descriptions DESC, citers DESC, id
LIMIT $limit
