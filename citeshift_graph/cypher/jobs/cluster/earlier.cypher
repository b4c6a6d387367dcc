MATCH (c:Cluster|EarlierCluster)
RETURN c.number AS number, c.label AS label, c.size AS size
