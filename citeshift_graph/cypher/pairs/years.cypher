// Papers that have a record of their own, and works known only from reference lists, by year.
MATCH (p:Publication)
RETURN p.year AS year, count(p.loaded) AS papers,
       count(CASE WHEN COUNT { (p)-[:CITES]->() } > 0 THEN 1 END) AS with_references,
       count(*) - count(p.loaded) AS only_cited
ORDER BY year
