MATCH (:Run {name: $run})<-[t:TREND]-(w)
RETURN w.id AS id, w.label AS label, w.title AS title, t.p AS p, t.q AS q
ORDER BY p, id
