// The most cited works of a cluster.
// $cluster (int): its number
// $limit (int = 20): the most rows
MATCH (w:Publication {cluster: $cluster})
RETURN w.id AS id, w.label AS label, COUNT { (w)<-[:CITES]-() } AS citers, w.title AS title
ORDER BY citers DESC, id
LIMIT $limit
