// The works with $least citing papers or more, and how many of those fall in two spans of years.
MATCH (w:Publication) WHERE COUNT { (w)<-[:CITES]-() } >= $least
MATCH (w)<-[:CITES]-(citer)
WITH w, count(*) AS citers,
     count(CASE WHEN $before[0] <= citer.year <= $before[1] THEN 1 END) AS citers_before,
     count(CASE WHEN $after[0] <= citer.year <= $after[1] THEN 1 END) AS citers_after
RETURN w.id AS id, citers, citers_before, citers_after,
       citers_before = 0 AND coalesce(w.year > $before[1], false) AS new
