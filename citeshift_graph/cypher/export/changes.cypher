MATCH (:Run {name: $run})-[:HAS_PERIOD]->(period)<-[c:CHANGED]-(w)
RETURN w.id AS id, w.label AS label, w.title AS title, period.name AS period,
       c.score AS score, c.drift AS drift, c.drift_low AS drift_low, c.drift_high AS drift_high,
       c.p AS p, c.q AS q, c.topic_change AS topic_change, c.topic_chance AS topic_chance,
       c.citers_before AS citers_before, c.citers_after AS citers_after,
       c.mentions_before AS mentions_before, c.mentions_after AS mentions_after,
       c.indexed_before AS indexed_before, c.indexed_after AS indexed_after,
       c.gained AS gained, c.lost AS lost
ORDER BY p, drift_low IS NULL, drift_low DESC, drift DESC, id, period
