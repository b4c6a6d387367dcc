// Two runs side by side, on the works and periods that both score.
// $run (text = default): the run of `change`
// $other_run (text): the run to compare it with
// $limit (int = 20): the most rows
MATCH (t:Period {run: $run})<-[c:CHANGED]-(w)
MATCH (w)-[d:CHANGED]->(:Period {run: $other_run, name: t.name})
RETURN w.id AS id, w.label AS label, t.name AS period, c.score AS score, d.score AS other_score,
       c.drift AS drift, d.drift AS other_drift, c.q AS q, d.q AS other_q
ORDER BY c.p, c.drift_low IS NULL, c.drift_low DESC, drift DESC, id, period
LIMIT $limit
