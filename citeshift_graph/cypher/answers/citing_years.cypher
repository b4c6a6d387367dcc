MATCH (p:Publication) WHERE p.year IS NOT NULL AND (p)-[:CITES]->()
RETURN p.year AS year, count(*) AS papers
ORDER BY year
