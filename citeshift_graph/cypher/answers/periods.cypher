MATCH (:Run {name: $run})-[:HAS_PERIOD]->(p:Period)
RETURN p.first_year AS first_year, p.last_year AS last_year, coalesce(p.partial, false) AS partial,
       coalesce(p.thin, false) AS thin
ORDER BY first_year
