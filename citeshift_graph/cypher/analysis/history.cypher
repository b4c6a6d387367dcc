// A work's score, drift and citations, period by period.
// $work (work): the work; outside citeshift, its `id`
// $run (text = default): the run of `change`
MATCH (:Publication {id: $work})-[c:CHANGED {run: $run}]->(t)
RETURN t.name AS period, c.score AS score, c.drift AS drift, c.p AS p, c.q AS q,
       c.citers_before AS citers_before, c.citers_after AS citers_after, c.gained AS gained, c.lost AS lost
ORDER BY t.first_year
