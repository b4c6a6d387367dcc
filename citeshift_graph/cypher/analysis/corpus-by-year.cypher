// The citing articles of each year, with their references and citing sentences.
MATCH (a:Publication {loaded: true}) WHERE EXISTS { (a)-[:CITES]->() }
RETURN a.year AS year, count(*) AS articles, sum(COUNT { (a)-[:CITES]->() }) AS citations,
       sum(COUNT { (a)-[:HAS_CONTEXT]->() }) AS contexts
ORDER BY year
