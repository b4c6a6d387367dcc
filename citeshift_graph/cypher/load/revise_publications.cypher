UNWIND $rows AS row
MATCH (p) WHERE elementId(p) = row[0]
WITH p, row[1] AS facts, coalesce(p.year, 0) AS former_year
SET p += facts
WITH p WHERE coalesce(p.year, 0) <> former_year
MATCH (p)-[:HAS_CONTEXT]->(c)
SET c.year = p.year
