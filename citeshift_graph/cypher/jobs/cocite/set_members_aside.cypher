MATCH (p:Publication) WHERE p.cluster IS NOT NULL
WITH p LIMIT 100000
SET p.earlier_cluster = p.cluster
REMOVE p.cluster
RETURN count(*) AS done
