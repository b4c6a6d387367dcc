// The works that most papers cite.
// $limit (int = 20): the most rows
MATCH (w:Publication)
WITH w, COUNT { (w)<-[:CITES]-() } AS citers WHERE citers > 0
RETURN w.id AS id, w.label AS label, citers, w.title AS title
ORDER BY citers DESC, id
LIMIT $limit
