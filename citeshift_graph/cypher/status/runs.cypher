MATCH (r:Run)-[:HAS_PERIOD]->(p)
WITH r, p ORDER BY p.first_year
RETURN r.name AS run,
       collect(p.name + CASE WHEN p.partial THEN ' (not yet full)' WHEN p.thin THEN ' (too thin)' ELSE '' END) AS periods,
       sum(COUNT { (p)<-[:CHANGED]-() }) AS scores
