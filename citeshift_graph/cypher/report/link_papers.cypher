// For each pair, some papers that cite both works: the latest of the first 50 found.
UNWIND $links AS link
MATCH (a:Publication {id: link[0]}), (b:Publication {id: link[1]})
WITH link, CASE WHEN COUNT { (a)<-[:CITES]-() } < COUNT { (b)<-[:CITES]-() } THEN [a, b] ELSE [b, a] END AS works
WITH link, works[0] AS rarer, works[1] AS other
RETURN link[0] AS first, link[1] AS second,
       COLLECT {
         MATCH (rarer)<-[:CITES]-(p) WHERE EXISTS { (p)-[:CITES]->(other) }
         WITH p LIMIT 50
         RETURN p.id ORDER BY coalesce(p.year, 0) DESC, p.id LIMIT $each
       } AS papers
