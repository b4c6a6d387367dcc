MATCH (:Run {name: $run})-[:HAS_PERIOD]->(p)
RETURN p.name AS period, p.first_year AS first_year, p.last_year AS last_year, p.articles AS articles,
       coalesce(p.partial, false) AS partial, coalesce(p.thin, false) AS thin
ORDER BY first_year
