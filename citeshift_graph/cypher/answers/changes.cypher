// Every step that a run scored.
MATCH (:Run {name: $run})-[:HAS_PERIOD]->(period:Period)<-[c:CHANGED]-(w:Publication)
RETURN w.id AS id, period.name AS period, c.drift AS drift, c.drift_low AS drift_low,
       c.drift_high AS drift_high, c.p AS p, c.q AS q, c.score AS score,
       c.citers_before AS citers_before, c.citers_after AS citers_after,
       c.mentions_before AS mentions_before, c.mentions_after AS mentions_after,
       c.gained AS gained, c.lost AS lost, c.topic_change AS topic_change, c.topic_chance AS topic_chance,
       c.indexed_before AS indexed_before, c.indexed_after AS indexed_after
ORDER BY id, period
