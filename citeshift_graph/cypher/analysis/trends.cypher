// The works whose role changed over their whole life, gradually or in a jump.
// $run (text = default): the run of `change`
// $limit (int = 20): the most rows
MATCH (:Run {name: $run})<-[t:TREND]-(w)
RETURN w.id AS id, w.label AS label, t.p AS p, t.q AS q, w.title AS title
ORDER BY p, id
LIMIT $limit
