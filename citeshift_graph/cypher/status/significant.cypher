MATCH (:Period {run: $run})<-[c:CHANGED]-(p) WHERE c.q < $level
RETURN p.id AS id, p.label AS label, min(c.p) AS p ORDER BY p, id
