// The changes of role with the strongest evidence.
// $run (text = default): the run of `change`
// $limit (int = 20): the most rows
MATCH (t:Period {run: $run})<-[c:CHANGED]-(w) WHERE c.p IS NOT NULL
RETURN w.id AS id, w.label AS label, t.name AS period, c.drift AS drift, c.q AS q, c.score AS score, w.title AS title
ORDER BY c.p, c.drift_low IS NULL, c.drift_low DESC, drift DESC, id, period
LIMIT $limit
