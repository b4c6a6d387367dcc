// The strongest pairs between two different clusters.
// $limit (int = 20): the most rows
MATCH (a)-[c:CO_CITED]->(b) WHERE a.cluster <> b.cluster
RETURN a.id AS id, a.label AS work, a.cluster AS cluster,
       b.id AS other_id, b.label AS other, b.cluster AS other_cluster, c.count AS count
ORDER BY count DESC, id, other_id
LIMIT $limit
