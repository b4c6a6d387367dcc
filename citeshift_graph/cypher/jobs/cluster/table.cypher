MATCH (c:Cluster)
RETURN c.number AS cluster, c.label AS label, c.size AS size, c.citations AS citations,
       c.median_year AS median_year, c.most_cited AS most_cited,
       c.status AS status, c.joined AS joined, c.left AS left
ORDER BY cluster
