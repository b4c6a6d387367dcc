MATCH (:Run {name: $run})<-[t:TREND]-(w)
RETURN w.id AS id, w.label AS label, w.title AS title, t.p AS p, t.q AS q,
       t.first_year AS first_year, t.last_year AS last_year
ORDER BY p, id
