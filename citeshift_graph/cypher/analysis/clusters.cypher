// The clusters of the co-citation graph.
MATCH (c:Cluster)
RETURN c.number AS cluster, c.label AS label, c.size AS size, c.median_year AS median_year, c.most_cited AS most_cited
ORDER BY cluster
